"""A window that prints the name of each key pressed in it, and the text that the key types."""

import pygame

from game.ui.system.input import Translator

if __name__ == "__main__":
    pygame.display.init()
    window, translator = pygame.Window(), Translator()
    window.get_surface()
    window.flip()  # on Wayland a window with no picture gets no focus
    while pygame.event.wait().type != pygame.WINDOWFOCUSGAINED:
        pass
    print("ready", flush=True)
    while (event := pygame.event.wait()).type != pygame.QUIT:
        if (made := translator.translate(event, 0, 1)) and (made.key or made.text):
            print(made.key or f"text:{made.text}", flush=True)
