"""I-vectors in a recipe: features, UBM, statistics and extractor, each cached and shared."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Annotated, Any

import numpy as np
from pydantic import Field
from sklearn.preprocessing import normalize

from modeling.audio import FeatureCache, FeatureSettings
from modeling.embeddings.ivectors import IVectorExtractor
from modeling.embeddings.labels import LABEL_DESIGNS
from modeling.embeddings.scaling import PAPER_SIZES, Sizes, scaled
from modeling.embeddings.shards import Shards
from modeling.embeddings.types import Floats
from modeling.embeddings.ubm import UBM
from modeling.pipeline.bench import Bench
from modeling.pipeline.embedding import Embedding, Extractor
from modeling.pipeline.orders import Shard
from modeling.pipeline.voices import Lesson, Voice
from modeling.recipes.features import Features
from modeling.recipes.fields import one_of

# Extraction is one matrix product for a whole shard, and each shard loads the extractor.
EXTRACTED_AT_ONCE = 1024


class IVectors(Embedding):
    features: Features = Features()
    gaussians: int = Field(default=PAPER_SIZES.gaussians, ge=2, le=4096)
    dimensions: int = Field(default=PAPER_SIZES.dimensions, ge=1, le=1000)
    scale: bool = True
    by_gender: bool = False
    ubm_iterations: int = Field(default=10, ge=1, le=100)
    iterations: int = Field(default=5, ge=1, le=100)
    simplified: bool = False
    labels: Annotated[str, one_of(LABEL_DESIGNS)] | None = None
    unit_length: bool = False
    refit: bool = True

    def prepare(self, voices: Sequence[Voice], bench: Bench) -> dict[str, str]:
        return bench.listen(voices, self.features.at(bench.rate))

    def fit(self, lesson: Lesson, bench: Bench) -> "IVectorModel":
        settings = self.features.at(bench.rate)
        sizes = Sizes(self.gaussians, self.dimensions)
        if self.scale:
            frames = bench.frames(lesson.pool, settings)
            sizes = scaled(frames, len(lesson.pool), settings.dims, sizes)
        unseen = lesson.unseen_pool()
        heard = unseen if self.by_gender else lesson.pool
        ubm = self._ubm(heard, settings, max(2, sizes.gaussians), lesson.seed, bench)

        voices = unseen if self.labels or self.refit else lesson.pool
        statistics = _statistics(ubm, settings, voices, bench)
        ages = np.array([voice.age for voice in voices], float) if self.labels else None
        persons = [voice.person for voice in voices] if self.labels else None
        extractor = IVectorExtractor(
            sizes.dimensions,
            simplified=self.simplified,
            labels=self.labels,
            iterations=self.iterations,
            random_state=lesson.seed,
        )
        with bench.stage("extractor") as progress:
            bench.store.fitted(
                extractor,
                (bench.store.keep(ubm), bench.keys(voices), ages, persons),
                lambda new: new.fit(statistics, ages, persons, progress=progress),
            )
        return IVectorModel(settings, ubm, extractor, self.unit_length)

    def _ubm(
        self, voices: list[Voice], settings: FeatureSettings, size: int, seed: int, bench: Bench
    ) -> UBM:
        cache = bench.features(settings)
        frames = cache.sequence([voice.clip for voice in voices])
        genders = [voice.gender or "" for voice in voices] if self.by_gender else None
        ubm = UBM(size, iterations=self.ubm_iterations, by_gender=self.by_gender, random_state=seed)
        with bench.stage("UBM") as progress:
            return bench.store.fitted(
                ubm,
                (cache.settings_key, bench.keys(voices), genders),
                lambda new: new.fit(frames, genders, progress=progress),
            )


@dataclass
class IVectorModel(Extractor):
    settings: FeatureSettings
    ubm: UBM
    extractor: IVectorExtractor
    unit_length: bool

    def prepare(self, voices: Sequence[Voice], bench: Bench) -> dict[str, str]:
        return bench.listen(voices, self.settings)

    def embed(self, voices: Sequence[Voice], bench: Bench) -> Floats:
        settings = {
            "ubm": bench.store.keep(self.ubm),
            "extractor": bench.store.keep(self.extractor),
            "simplified": self.extractor.simplified,
        }
        statistics = _statistics(self.ubm, self.settings, voices, bench)
        vectors = bench.compute(
            "i-vectors", extract, settings, voices, given=statistics, shard_clips=EXTRACTED_AT_ONCE
        ).read()
        return normalize(vectors) if self.unit_length else vectors

    def facts(self) -> dict[str, Any]:
        gaussians, _, dimensions = self.extractor.loadings_.shape
        facts = {"rate": self.settings.rate, "gaussians": gaussians, "dimensions": dimensions}
        if not self.extractor.labels:
            return facts
        ages, curves = self.extractor.class_ages_, self.extractor.labels_
        return facts | {"label_curves": {"ages": ages.tolist(), "rows": curves.round(3).tolist()}}


def _statistics(
    ubm: UBM, settings: FeatureSettings, voices: Sequence[Voice], bench: Bench
) -> Shards:
    about = {"ubm": bench.store.keep(ubm), "features": asdict(settings)}
    return bench.compute("statistics", accumulate, about, voices)


def accumulate(shard: Shard) -> Floats:
    cache = FeatureCache(shard.store.folder, FeatureSettings(**shard.settings["features"]))
    return shard.store.load(UBM(), shard.settings["ubm"]).transform(cache.sequence(shard.clips))


def extract(shard: Shard) -> Floats:
    extractor = IVectorExtractor(simplified=shard.settings["simplified"])
    return shard.store.load(extractor, shard.settings["extractor"]).transform(shard.given)
