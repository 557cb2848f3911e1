"""X-vectors in a recipe. The network sees no age and no gender, so all folds share it."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any, Self

from pydantic import Field, model_validator
from sklearn.preprocessing import normalize

from modeling.audio import FeatureCache, FeatureSettings
from modeling.embeddings.types import Floats
from modeling.neural import require_extra
from modeling.pipeline.bench import Bench
from modeling.pipeline.frames import FrameModel, Frames
from modeling.pipeline.orders import Shard
from modeling.pipeline.teaching import taught
from modeling.pipeline.voices import Lesson, Voice

if TYPE_CHECKING:
    from modeling.neural.xvectors import XVectorExtractor

# With `scale`, a corpus gets no more channels than it has frames for, in steps of the fewest.
FRAMES_A_CHANNEL = 8_000
FEWEST_CHANNELS = 32
EXTRACTED_AT_ONCE = 256


class XVectors(Frames):
    dimensions: int = Field(default=512, ge=1, le=1024)
    channels: int = Field(default=512, ge=1, le=1024)
    scale: bool = True
    epochs: int = Field(default=40, ge=1, le=1000)
    learning_rate: float = Field(default=2e-3, gt=0, le=1)
    unit_length: bool = False

    @model_validator(mode="after")
    def _installed(self) -> Self:
        require_extra("An x-vector embedding")
        return self

    def fit(self, lesson: Lesson, bench: Bench) -> "XVectorModel":
        settings, channels = self.features.at(bench.rate), self.channels
        if self.scale:
            steps = bench.frames(lesson.pool, settings) // (FRAMES_A_CHANNEL * FEWEST_CHANNELS)
            channels = min(channels, FEWEST_CHANNELS * max(1, steps))
        utterances, voices, key = self.material(lesson.pool, lesson, bench)
        persons = [voice.person for voice in voices]
        extractor = _extractor(
            dimensions=self.dimensions,
            channels=channels,
            epochs=self.epochs,
            learning_rate=self.learning_rate,
            random_state=lesson.seed,
        )
        taught(
            extractor,
            (key, persons),
            lambda new, monitor: new.fit(utterances, persons, monitor=monitor),
            bench,
            "x-vector network",
        )
        return XVectorModel(settings, extractor, self.unit_length)


@dataclass
class XVectorModel(FrameModel):
    extractor: "XVectorExtractor"
    unit_length: bool

    def embed(self, voices: Sequence[Voice], bench: Bench) -> Floats:
        settings = {
            "features": asdict(self.settings),
            "extractor": bench.store.keep(self.extractor),
            "parameters": self.extractor.get_params(),
        }
        rows = bench.compute("x-vectors", extract, settings, voices, shard_clips=EXTRACTED_AT_ONCE)
        return normalize(rows.read()) if self.unit_length else rows.read()

    def facts(self) -> dict[str, Any]:
        return super().facts() | {
            "channels": self.extractor.channels,
            "dimensions": self.extractor.dimensions,
            "losses": self.extractor.losses_.round(4).tolist(),
        }


def extract(shard: Shard) -> Floats:
    cache = FeatureCache(shard.store.folder, FeatureSettings(**shard.settings["features"]))
    extractor = _extractor(**shard.settings["parameters"])
    shard.store.load(extractor, shard.settings["extractor"])
    return extractor.transform(cache.sequence(shard.clips))


def _extractor(**parameters: Any) -> "XVectorExtractor":
    # Imported here, since checking a recipe needs no PyTorch.
    from modeling.neural.xvectors import XVectorExtractor

    return XVectorExtractor(**parameters)
