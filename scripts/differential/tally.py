"""Counts how often irvet and a reference agree, and keeps the smallest example of each kind of disagreement."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

Case = TypeVar("Case")


@dataclass(frozen=True)
class Answer:
    valid: bool | None  # None: the program crashed or hung
    kind: str = ""
    message: str = "valid"


class Tally(Generic[Case]):
    def __init__(self, size: Callable[[Case], int]) -> None:
        self.size = size
        self.compared = self.valid = self.unanswered = 0
        self.counts: Counter[str] = Counter()
        self.smallest: dict[str, tuple[Case, Answer, Answer]] = {}

    def add(self, case: Case, ours: Answer, theirs: Answer) -> None:
        if theirs.valid is None and ours.valid is not None:
            self.unanswered += 1
            return
        self.compared += 1
        self.valid += bool(theirs.valid)
        if ours.valid is not None and ours.valid == theirs.valid:
            return
        kind = "CRASHED" if ours.valid is None else f"MISSED {theirs.kind}" if ours.valid else f"REFUSED {ours.kind}"
        self.counts[kind] += 1
        if kind not in self.smallest or self.size(case) < self.size(self.smallest[kind][0]):
            self.smallest[kind] = case, ours, theirs

    def agreement(self) -> float:
        return 100 - 100 * sum(self.counts.values()) / max(self.compared, 1)

    def report(self, folder: Path, save: Callable[[Path, Case, Answer, Answer], None]) -> None:
        """`save` writes one example, to a path that has no suffix yet."""
        folder.mkdir(parents=True, exist_ok=True)
        for number, kind in enumerate(sorted(self.counts, key=lambda k: (-self.counts[k], k))):
            save(folder / f"{number:03}", *self.smallest[kind])
            print(f"{number:03} {self.counts[kind]:5}  {kind}")
        print(f"{self.agreement():.2f}% agree on {self.compared} mutants, of which the reference takes {self.valid}; "
              f"it failed on {self.unanswered} more. Examples are in {folder}")
