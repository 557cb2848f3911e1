"""A system is one cell of a results table: something to fit on a lesson, then to ask."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from modeling.embeddings.types import Floats
from modeling.evaluation import Task
from modeling.pipeline.bench import Bench
from modeling.pipeline.embedding import Embedding, Extractor
from modeling.pipeline.voices import Lesson, Voice

Setting = bool | int | float | str
Candidate = dict[str, Setting]
"""Values for all that cross-validation chooses."""


class Fitted(ABC):
    """It holds all that it learned. For new clips, pass `Voice.of(clip)` and any bench."""

    extractor: Extractor

    @abstractmethod
    def predict(self, voices: Sequence[Voice], bench: Bench) -> Floats:
        """(voices,): years for age; for gender, the probability of `male`."""

    def facts(self) -> dict[str, Any]:
        """For the report, as JSON: numbers and texts by name, `similarity` and `label_curves`."""
        return {}


@dataclass(frozen=True)
class System(ABC):
    """`grid` is the recipe's part of what cross-validation chooses from."""

    task: Task
    embedding: Embedding
    predictor: str
    compensation: str
    grid: Mapping[str, Sequence[Setting]]

    @abstractmethod
    def defaults(self) -> Mapping[str, Setting]:
        """The parameters that a grid may name, each with a value of the type that it takes."""

    @abstractmethod
    def candidates(self) -> list[Candidate]: ...

    @abstractmethod
    def fit(self, lesson: Lesson, candidate: Candidate, bench: Bench) -> Fitted: ...

    def try_each(
        self, lesson: Lesson, candidates: list[Candidate], voices: list[Voice], bench: Bench
    ) -> list[Floats]:
        """One fold's predictions under each candidate. Override it to share work between them."""
        return [self.fit(lesson, each, bench).predict(voices, bench) for each in candidates]
