"""Systems that go from frames to an age through a convolutional network."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, cast

import numpy as np
from sklearn.model_selection import ParameterGrid

from modeling.embeddings.compensation import COMPENSATIONS
from modeling.embeddings.types import Floats
from modeling.neural import require_extra
from modeling.pipeline.bench import Bench
from modeling.pipeline.frames import FrameModel, Frames
from modeling.pipeline.systems import Candidate, Fitted, Setting, System
from modeling.pipeline.teaching import taught
from modeling.pipeline.validation import labels_of
from modeling.pipeline.voices import Lesson, Voice

if TYPE_CHECKING:
    from modeling.neural.cnn import ConvolutionalAge

CNNS: dict[str, dict[str, Any]] = {
    f"cnn-{axes}d{suffix}": {"axes": axes, **options}
    for axes in (1, 2)
    for suffix, options in (
        ("", {}),
        ("-residual", {"residual": True}),
        ("-multi", {"multi_output": True}),
    )
}
DEFAULTS: Candidate = {"epochs": 30, "learning_rate": 2e-3, "test_crops": 1}


@dataclass(frozen=True)
class ConvolutionalSystem(System):
    def __post_init__(self) -> None:
        require_extra("A convolutional network")
        if type(self.embedding) is not Frames or self.compensation in COMPENSATIONS:
            raise ValueError(
                f'{self.predictor} takes an embedding of kind "frames", and no compensation'
            )

    def defaults(self) -> Mapping[str, Setting]:
        return DEFAULTS

    def candidates(self) -> list[Candidate]:
        return [DEFAULTS | point for point in ParameterGrid(dict(self.grid))]

    def fit(self, lesson: Lesson, candidate: Candidate, bench: Bench) -> "FittedNetwork":
        # Imported here, since checking a recipe needs no PyTorch.
        from modeling.neural.cnn import ConvolutionalAge

        frames = cast("Frames", self.embedding)
        utterances, voices, key = frames.material(lesson.train, lesson, bench)
        ages = labels_of("age", voices)
        parameters: dict[str, Any] = CNNS[self.predictor] | candidate
        network = taught(
            ConvolutionalAge(**parameters, random_state=lesson.seed),
            (key, ages),
            lambda new, monitor: new.fit(utterances, ages, monitor=monitor),
            bench,
            "network",
        )
        bounds = float(ages.min()), float(ages.max())
        return FittedNetwork(FrameModel(frames.features.at(bench.rate)), network, bounds)


@dataclass
class FittedNetwork(Fitted):
    """`ages` are the lowest and highest in training, which bound its answers."""

    extractor: FrameModel
    network: "ConvolutionalAge"
    ages: tuple[float, float]

    def predict(self, voices: Sequence[Voice], bench: Bench) -> Floats:
        frames = self.extractor.frames(voices, bench)
        with bench.stage("network") as progress:
            return np.clip(self.network.predict(frames, progress=progress), *self.ages)

    def facts(self) -> dict[str, Any]:
        return self.extractor.facts() | {"losses": self.network.losses_.round(4).tolist()}
