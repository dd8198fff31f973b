"""The pygame parts that own no game: sprites, audio, camera, board view, panel and widgets."""
