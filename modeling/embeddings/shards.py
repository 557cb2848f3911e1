"""Arrays saved shard by shard, read back as one sequence without being held in memory."""

import copy
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from modeling.embeddings.types import Floats

Place = tuple[Path, int]
"""A file, and a row of it."""


class Shards:
    """The rows of several .npy files, such as `np.save(path, ubm.transform(shard))` writes."""

    def __init__(self, paths: Iterable[Path]) -> None:
        self._paths = list(paths)
        self._starts = np.cumsum([0, *(len(np.load(path, mmap_mode="r")) for path in self._paths)])
        self._rows = np.arange(self._starts[-1])
        # One file at a time: a large corpus has more shards than a process may open.
        self._open: tuple[Path | None, Floats] = (None, np.empty(0))

    @classmethod
    def at(cls, places: Sequence[Place]) -> Self:
        files = {path: n for n, path in enumerate(dict.fromkeys(path for path, _ in places))}
        shards = cls(files)
        shards._rows = np.array([shards._starts[files[path]] + row for path, row in places], int)
        return shards

    def place(self, index: int) -> Place:
        row = self._rows[index]
        shard = int(np.searchsorted(self._starts, row, side="right")) - 1
        return self._paths[shard], int(row - self._starts[shard])

    def read(self) -> Floats:
        """All the rows in one array, opening each file once."""
        rows = np.empty((len(self), *self[0].shape), self[0].dtype)
        for index in np.argsort(self._rows):
            rows[index] = self[index]
        return rows

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, index: int, /) -> Floats:
        path, row = self.place(index)
        opened, rows = self._open
        if opened is not path:
            rows = np.load(path, mmap_mode="r")
            self._open = path, rows
        return np.array(rows[row])

    def select(self, rows: ArrayLike) -> Self:
        """Some rows, by position or by mask, still unread. Ascending order reads fastest."""
        selected = copy.copy(self)
        selected._rows = self._rows[np.asarray(rows)]
        return selected
