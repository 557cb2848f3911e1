"""Types shared by the embeddings and the predictors."""

from collections.abc import Callable
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.floating[Any]]
Integers: TypeAlias = NDArray[np.integer[Any]]

# Called as progress(done, total) between batches, on the caller's thread. It may raise to cancel.
Progress: TypeAlias = Callable[[int, int], object]


class Utterances(Protocol):
    """One array an utterance: a list, a stacked array, or anything that reads them on demand."""

    def __len__(self) -> int: ...

    def __getitem__(self, index: int, /) -> Floats: ...


class Steps:
    """Counts the steps of a long fit for its optional progress callback."""

    def __init__(self, progress: Progress | None, total: int) -> None:
        self._progress = progress
        self._total = total
        self._done = 0

    def advance(self) -> None:
        self._done += 1
        if self._progress is not None:
            self._progress(self._done, self._total)
