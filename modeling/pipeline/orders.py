"""A shard's work, written down so that any process that sees the cache can do it."""

import pkgutil
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import orjson
from numpy.typing import NDArray

from modeling.audio import Clip
from modeling.embeddings.shards import Place, Shards
from modeling.pipeline.store import Store


class Shard(NamedTuple):
    store: Store
    settings: Mapping[str, Any]
    clips: list[Clip]
    given: Shards
    """An earlier stage's rows for the same clips, if the order has any."""


Work = Callable[[Shard], NDArray[Any]]
"""A module's function that returns one row for each clip."""


def place_order(
    store: Store,
    result: Path,
    work: Work,
    settings: Mapping[str, Any],
    clips: Sequence[Clip],
    given: Sequence[Place] = (),
) -> str:
    """Returns the order's name: its result's path in the store, wherever that is mounted."""
    order = {
        "work": f"{work.__module__}:{work.__name__}",
        "settings": settings,
        "clips": [(str(path), start, end) for path, start, end in clips],
        "given": [(str(path.relative_to(store.folder)), row) for path, row in given],
    }
    with store.writing(result.with_suffix(".order")) as file:
        file.write(orjson.dumps(order))
    return str(result.relative_to(store.folder))


def carry_out(store: Store, name: str) -> None:
    """Harmless to repeat, even at the same time."""
    result = store.folder / name
    try:
        order = orjson.loads(result.with_suffix(".order").read_bytes())
    except FileNotFoundError:
        if result.exists():
            return
        raise
    clips = [Clip(*clip) for clip in order["clips"]]
    given = Shards.at([(store.folder / path, row) for path, row in order["given"]])
    rows = pkgutil.resolve_name(order["work"])(Shard(store, order["settings"], clips, given))
    with store.writing(result) as file:
        np.save(file, rows, allow_pickle=False)
    result.with_suffix(".order").unlink(missing_ok=True)
