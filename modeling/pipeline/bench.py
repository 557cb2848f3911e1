"""Where stages do their work: the cache, shards for any process to take, progress and timings."""

import shutil
import time
import uuid
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from modeling.audio import Clip, FeatureCache, FeatureSettings
from modeling.embeddings.shards import Place, Shards
from modeling.embeddings.types import Progress
from modeling.pipeline.listening import WIDE, hear, hear_shard
from modeling.pipeline.orders import Work, carry_out, place_order
from modeling.pipeline.store import Store, digest
from modeling.pipeline.voices import Voice

SHARD_CLIPS = 64
LISTENING_SHARDS = 50
"""A small corpus is cut finer, or one worker would idle while another ends a long shard."""

Spread = Callable[[Store, Sequence[str], Progress], int]
"""Sees that each named order is carried out. Returns how many of them other processes did."""


def alone(store: Store, orders: Sequence[str], progress: Progress) -> int:
    for done, name in enumerate(orders, 1):
        carry_out(store, name)
        progress(done, len(orders))
    return 0


class Bench:
    """`watch(done, title, detail)` hears of progress from 0 to 1, and may raise to cancel."""

    def __init__(
        self,
        folder: Path,
        watch: Callable[[float, str, str], object] = lambda *_: None,
        spread: Spread = alone,
    ) -> None:
        self.store = Store(folder)
        self.rate = WIDE
        """The highest sampling rate that all the corpora at hand fill."""
        self.exact = False
        """Whether to give up quicker arithmetic for answers that are alike on every machine."""
        self.watch_losses: Callable[[str, list[float]], object] = lambda *_: None
        self.timings: defaultdict[str, float] = defaultdict(float)
        self.helped = 0
        """How many shards other processes did."""
        self._watch = watch
        self._spread = spread
        self._part = ("", "", 0.0, 0.0)
        self._keys: dict[Clip, str] = {}
        self._frames: defaultdict[FeatureSettings, dict[Clip, int]] = defaultdict(dict)

    def begin(self, title: str, start: float, share: float = 0, step: str = "") -> None:
        """Stages report under this title from now on, each filling `share` of the whole."""
        self._part = title, step, start, share
        self._watch(start, title, step and f"({step})")

    def show_losses(self, losses: list[float]) -> None:
        """Each epoch's so far, of the network in training."""
        self.watch_losses(self._part[0], losses)

    @contextmanager
    def stage(self, name: str) -> Iterator[Progress]:
        """Adds the time inside to `timings`. Stages do not nest."""
        title, step, start, share = self._part
        detail, began = f"{step}, {name}" if step else name, time.monotonic()

        def progress(done: int, total: int) -> None:
            self._watch(start + share * done / total, title, f"({detail}: {done:,} of {total:,})")

        yield progress
        self.timings[name] += time.monotonic() - began

    def features(self, settings: FeatureSettings) -> FeatureCache:
        return FeatureCache(self.store.folder, settings)

    def listen(self, voices: Sequence[Voice], settings: FeatureSettings) -> dict[str, str]:
        """Computes features in shards. Returns why each unusable voice is so, by its id."""
        frames, cache = self._frames[settings], self.features(settings)
        new = list(dict.fromkeys(v.clip for v in voices if v.clip.path and v.clip not in frames))
        size = min(max(SHARD_CLIPS // 4, len(new) // LISTENING_SHARDS), SHARD_CLIPS)
        batches = [new[at : at + size] for at in range(0, len(new), size)]
        # Files may change between runs, so what they hold is asked anew each time.
        folder = self.store.folder / "listening" / uuid.uuid4().hex
        reasons = {}
        with self.stage("features") as progress:
            try:
                orders = [
                    place_order(self.store, folder / f"{n}.npy", hear_shard, asdict(settings), some)
                    for n, some in enumerate(batches)
                ]
                self.helped += self._spread(self.store, orders, progress)
                for name, clips in zip(orders, batches, strict=True):
                    heard = np.load(self.store.folder / name).tolist()
                    for clip, (key, count) in zip(clips, heard, strict=True):
                        if not key:
                            # Asked again here, since the worker's machine may lack the file.
                            key, count, reasons[clip] = hear(cache, clip)
                        if key:
                            self._keys[clip], frames[clip] = key, count
            finally:
                shutil.rmtree(folder, ignore_errors=True)
        return {
            voice.id: reasons.get(voice.clip, "no audio file")
            for voice in voices
            if voice.clip not in frames
        }

    def frames(self, voices: Sequence[Voice], settings: FeatureSettings) -> int:
        """How many these voices have in all, once `listen` has accepted them."""
        return sum(self._frames[settings][voice.clip] for voice in voices)

    def has_heard(self, voice: Voice) -> bool:
        return voice.clip in self._keys

    def keys(self, voices: Sequence[Voice]) -> list[str]:
        """Names for the voices' audio, by its content."""
        cache = self.features(FeatureSettings())
        return [self._keys.get(voice.clip) or cache.content_key(voice.clip) for voice in voices]

    def compute(
        self,
        stage: str,
        work: Work,
        settings: Mapping[str, Any],
        voices: Sequence[Voice],
        *,
        given: Shards | None = None,
        shard_clips: int = SHARD_CLIPS,
    ) -> Shards:
        """`work`'s row for each voice, unread. It is computed once for any audio and `settings`.

        `settings` is JSON, and must name all else that the rows depend on.
        """
        folder = self.store.folder / "rows" / digest(work.__module__, work.__name__, settings)
        keys = self.keys(voices)
        with self.stage(stage) as progress:
            places = _places(folder, set(keys))
            missing = list({key: n for n, key in enumerate(keys) if key not in places}.values())
            orders = []
            for at in range(0, len(missing), shard_clips):
                rows = missing[at : at + shard_clips]
                own = [keys[row] for row in rows]
                result = folder / f"{digest(own)}.npy"
                with self.store.writing(result.with_suffix(".keys")) as file:
                    file.write("\n".join(own).encode())
                clips = [voices[row].clip for row in rows]
                earlier = [given.place(row) for row in rows] if given else []
                orders.append(place_order(self.store, result, work, settings, clips, earlier))
                places |= {key: (result, row) for row, key in enumerate(own)}
            self.helped += self._spread(self.store, orders, progress)
            return Shards.at([places[key] for key in keys])


def _places(folder: Path, wanted: set[str]) -> dict[str, Place]:
    return {
        key: (path, row)
        for path in sorted(folder.glob("*.npy"))
        for row, key in enumerate(path.with_suffix(".keys").read_text().split())
        if key in wanted
    }
