"""A question before something that cannot be undone."""

from collections.abc import Callable

from ...ui.widgets.controls import Button, Label
from ...ui.widgets.dialog import Dialog


class ConfirmDialog(Dialog):
    def __init__(self, question: str, verb: str, action: Callable[[], object]) -> None:
        def confirm() -> None:
            self.close()
            action()

        cancel = Button("Cancel", self.close)
        super().__init__(verb, [Label(question)], [Button(verb, confirm), cancel], 220)
        self.default = self.form.focus = cancel  # so that one Enter too many does no harm
