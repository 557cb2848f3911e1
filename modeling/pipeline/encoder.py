"""A pretrained speech encoder in a recipe. Its pooled layers are cached for each clip."""

import re
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Annotated, Any, Self

import numpy as np
from pydantic import AfterValidator, Field, PrivateAttr, ValidationInfo, model_validator
from sklearn.preprocessing import normalize

from curation.errors import UserError
from modeling.audio import FeatureSettings, decode
from modeling.embeddings.types import Floats
from modeling.neural import require_extra
from modeling.neural.pretrained import Pretrained, find
from modeling.neural.windows import RATE, windows
from modeling.pipeline.bench import Bench
from modeling.pipeline.embedding import Embedding, Extractor
from modeling.pipeline.orders import Shard
from modeling.pipeline.voices import Lesson, Voice
from modeling.recipes.fields import Origin, local_path

if TYPE_CHECKING:
    from modeling.neural.encoders import Encoder

# A job can be cancelled only between shards.
SHARD_CLIPS = 16
CLIPS_FOR_SCALING = 2000
_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*", re.ASCII)
# Threads share the loaded encoder, and it serves one at a time.
_in_use = threading.Lock()


def _name_or_folder(text: str, info: ValidationInfo) -> str:
    folder = Origin(*info.context).folder if info.context else None
    is_name = _HUB_NAME.fullmatch(text) and not (folder and (folder / text).exists())
    return text if is_name else local_path(text, info)


class PretrainedEncoder(Embedding):
    """`layers` are the first and the last in use, from 1. By default, the middle three."""

    model: Annotated[str, Field(max_length=255), AfterValidator(_name_or_folder)]
    layers: list[Annotated[int, Field(ge=1)]] | None = Field(
        default=None, min_length=2, max_length=2
    )
    rate: int | None = Field(default=None, ge=4_000, le=RATE)
    unit_length: bool = False
    _source: Pretrained = PrivateAttr()

    @model_validator(mode="after")
    def _possible(self) -> Self:
        require_extra("A pretrained encoder")
        if self.layers and self.layers[0] > self.layers[1]:
            raise ValueError("layers are the first and the last in use, such as [11, 13]")
        return self

    def prepare(self, voices: Sequence[Voice], bench: Bench) -> dict[str, str]:
        self._source = find(self.model)
        if self.layers and self.layers[1] > self._source.layers:
            raise UserError(f"{self.model} has only {self._source.layers} layers.")
        return bench.listen(voices, FeatureSettings(rate=self.rate or bench.rate))

    def fit(self, lesson: Lesson, bench: Bench) -> "EncoderModel":
        middle = self._source.layers // 2
        first, last = self.layers or (max(1, middle - 1), middle + 1)
        pooling = Pooling(self._source, first, last, self.rate or bench.rate)
        some = pooling.vectors(lesson.train[:: -(-len(lesson.train) // CLIPS_FOR_SCALING)], bench)
        deviations = some.std(axis=0)
        scale = np.where(deviations > 0, deviations, 1)
        return EncoderModel(pooling, some.mean(axis=0), scale, self.unit_length)


@dataclass(frozen=True)
class Pooling:
    """Audio is first cut down to `rate`, so that new clips sound like the training ones."""

    source: Pretrained
    first: int
    last: int
    rate: int

    def vectors(self, voices: Sequence[Voice], bench: Bench) -> Floats:
        settings = {
            "encoder": [list(self.source), self.first, self.last, bench.exact],
            "rate": self.rate,
        }
        return bench.compute("encoder", encode, settings, voices, shard_clips=SHARD_CLIPS).read()


@dataclass
class EncoderModel(Extractor):
    """Each dimension is standardised, since a few of an encoder's dwarf all the others."""

    pooling: Pooling
    mean: Floats
    scale: Floats
    unit_length: bool

    def prepare(self, voices: Sequence[Voice], bench: Bench) -> dict[str, str]:
        return bench.listen(voices, FeatureSettings(rate=self.pooling.rate))

    def embed(self, voices: Sequence[Voice], bench: Bench) -> Floats:
        vectors = (self.pooling.vectors(voices, bench) - self.mean) / self.scale
        return normalize(vectors) if self.unit_length else vectors

    def facts(self) -> dict[str, Any]:
        source = self.pooling.source
        return {
            "model": source.title,
            "revision": source.revision[:12],
            "layers": f"{self.pooling.first} to {self.pooling.last}",
            "rate": self.pooling.rate,
            "dimensions": len(self.mean),
        }


def encode(shard: Shard) -> Floats:
    (source, first, last, exact), rate = shard.settings["encoder"], shard.settings["rate"]
    clips = [windows(decode(path, rate, start, end), rate) for path, start, end in shard.clips]
    with _in_use:
        pooled = _loaded(Pretrained(*source), first, last, exact).embed(clips)
    return pooled.reshape(len(clips), -1)


@lru_cache(maxsize=1)
def _loaded(source: Pretrained, first: int, last: int, exact: bool) -> "Encoder":
    # Imported here, since checking a recipe or reading the cache needs no PyTorch.
    from modeling.neural.encoders import Encoder

    return Encoder(source, first, last, exact=exact)
