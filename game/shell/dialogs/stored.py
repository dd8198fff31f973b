"""What the dialogs that show stored games share: they read them again after a change of file."""

from ...storage.database import Database
from ...ui.widgets.dialog import Dialog


class StoredGamesDialog(Dialog):
    def follow(self, database: Database) -> None:
        """Call it before the first read."""
        self._database, self._read_from = database, database.generation

    def reload(self) -> None:
        raise NotImplementedError

    def refresh(self) -> bool:
        before = self._read_from
        self.follow(self._database)
        if self._read_from != before:
            self.reload()
        return self._read_from != before
