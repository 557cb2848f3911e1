"""Cached results, named by all that they depend on. A file appears whole or not at all."""

import hashlib
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import numpy as np
import orjson

from modeling.embeddings.learned import Estimator, learned_arrays, restore

# Raise it whenever a cached stage changes what it computes.
VERSION = 1


def digest(*parts: object) -> str:
    """Of anything that JSON can hold, and of dataclasses and arrays."""
    options = orjson.OPT_SORT_KEYS | orjson.OPT_SERIALIZE_NUMPY
    return hashlib.sha256(orjson.dumps([VERSION, *parts], option=options)).hexdigest()[:32]


class Store:
    """Shares its folder with `FeatureCache`, and with any number of other processes."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @contextmanager
    def writing(self, path: Path) -> Iterator[BinaryIO]:
        partial = self.folder / "partial" / uuid.uuid4().hex
        for folder in (partial.parent, path.parent):
            folder.mkdir(parents=True, exist_ok=True)
        try:
            with partial.open("wb") as file:
                yield file
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)

    def fitted(
        self, estimator: Estimator, data: object, fit: Callable[[Estimator], object]
    ) -> Estimator:
        """Calls `fit` only if no estimator with these parameters was ever fitted on `data`."""
        key = digest(type(estimator).__name__, estimator.get_params(), data)
        pointer = self._model(key).with_suffix(".txt")
        with suppress(FileNotFoundError):
            return self.load(estimator, pointer.read_text())
        fit(estimator)
        with self.writing(pointer) as file:
            file.write(self.keep(estimator).encode())
        return estimator

    def keep(self, estimator: Estimator) -> str:
        """Stores a fitted estimator under its content, for shards in other processes to `load`."""
        arrays = learned_arrays(estimator)
        key = digest({name: hashlib.sha256(a.tobytes()).hexdigest() for name, a in arrays.items()})
        if not self._model(key).exists():
            with self.writing(self._model(key)) as file:
                np.savez(file, allow_pickle=False, **arrays)
        return key

    def load(self, estimator: Estimator, key: str) -> Estimator:
        with np.load(self._model(key)) as arrays:
            return restore(estimator, arrays)

    def _model(self, key: str) -> Path:
        return self.folder / "models" / f"{key}.npz"
