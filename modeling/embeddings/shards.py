"""Arrays saved shard by shard, read back as one sequence without being held in memory."""

import copy
from collections.abc import Iterable
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from modeling.embeddings.types import Floats


class Shards:
    """The rows of several .npy files, such as `np.save(path, ubm.transform(shard))` writes."""

    def __init__(self, paths: Iterable[Path]) -> None:
        self._paths = list(paths)
        self._starts = np.cumsum([0, *(len(np.load(path, mmap_mode="r")) for path in self._paths)])
        self._rows = np.arange(self._starts[-1])
        # One file at a time: a large corpus has more shards than a process may open.
        self._open: tuple[int, Floats] = (-1, np.empty(0))

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, index: int, /) -> Floats:
        row = self._rows[index]
        wanted = int(np.searchsorted(self._starts, row, side="right")) - 1
        shard, rows = self._open
        if shard != wanted:
            rows = np.load(self._paths[wanted], mmap_mode="r")
            self._open = wanted, rows
        return np.array(rows[row - self._starts[wanted]])

    def select(self, rows: ArrayLike) -> Self:
        """Some rows, by position or by mask, still unread. Ascending order reads fastest."""
        selected = copy.copy(self)
        selected._rows = self._rows[np.asarray(rows)]
        return selected
