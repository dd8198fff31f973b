"""What an import, or a part of one, has come to."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Refusal(NamedTuple):
    path: str
    cause: str


@dataclass
class Totals:
    added: int = 0
    duplicates: int = 0
    refused: list[Refusal] = field(default_factory=list)
    ended_by: Exception | None = None  # before it was done

    def include(self, other: "Totals") -> None:
        self.added += other.added
        self.duplicates += other.duplicates
        self.refused += other.refused
