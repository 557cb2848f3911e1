"""Systems that turn a clip into one vector, and that into an age or a gender."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from sklearn.model_selection import ParameterGrid
from sklearn.utils.validation import has_fit_parameter

from modeling.embeddings.compensation import COMPENSATIONS, Compensation
from modeling.embeddings.labels import class_similarity
from modeling.embeddings.types import Floats, Progress
from modeling.pipeline.bench import Bench
from modeling.pipeline.embedding import Extractor
from modeling.pipeline.systems import Candidate, Fitted, Setting, System
from modeling.pipeline.voices import Lesson, Voice
from modeling.predictors.base import GenderPredictor, Predictor
from modeling.predictors.table import PREDICTORS, Choices


@dataclass
class BackEnd:
    """`ages` are the lowest and highest in training, which bound its answers."""

    compensation: Compensation | None
    predictor: Predictor
    ages: tuple[float, float] | None

    def predict(self, vectors: Floats) -> Floats:
        if self.compensation:
            vectors = self.compensation.transform(vectors)
        if isinstance(self.predictor, GenderPredictor):
            return self.predictor.predict_proba(vectors)[:, 1]
        years: Floats = np.clip(self.predictor.predict(vectors), *(self.ages or (0, None)))
        return years


@dataclass
class FittedVectors(Fitted):
    extractor: Extractor
    back_end: BackEnd
    similarity: dict[str, Any] | None = field(default=None, compare=False)

    def predict(self, voices: Sequence[Voice], bench: Bench) -> Floats:
        return self.back_end.predict(self.extractor.embed(voices, bench))

    def facts(self) -> dict[str, Any]:
        return self.extractor.facts() | ({"similarity": self.similarity} if self.similarity else {})


class VectorSystem(System):
    @property
    def _choices(self) -> Choices:
        return PREDICTORS[self.task][self.predictor]

    def defaults(self) -> Mapping[str, Setting]:
        parameters = self._choices.template.get_params()
        return {name: value for name, value in parameters.items() if name != "random_state"}

    def candidates(self) -> list[Candidate]:
        return list(ParameterGrid({**self._choices.grid, **self.grid}))

    def fit(self, lesson: Lesson, candidate: Candidate, bench: Bench) -> FittedVectors:
        extractor = self.embedding.fit(lesson, bench)
        vectors = extractor.embed(lesson.train, bench)
        with bench.stage("predictors") as progress:
            [back_end] = self._back_ends(lesson, vectors, [candidate], progress)
        similarity = _similarity(vectors, lesson.train) if self.task == "age" else None
        return FittedVectors(extractor, back_end, similarity)

    def try_each(
        self, lesson: Lesson, candidates: list[Candidate], voices: list[Voice], bench: Bench
    ) -> list[Floats]:
        vectors = self.embedding.fit(lesson, bench).embed([*lesson.train, *voices], bench)
        known, new = np.split(vectors, [len(lesson.train)])
        with bench.stage("predictors") as progress:
            return [
                end.predict(new) for end in self._back_ends(lesson, known, candidates, progress)
            ]

    def _back_ends(
        self, lesson: Lesson, vectors: Floats, candidates: list[Candidate], progress: Progress
    ) -> list[BackEnd]:
        labels = np.array([voice.label(self.task) for voice in lesson.train])
        ages = (float(labels.min()), float(labels.max())) if self.task == "age" else None
        compensation = None
        if self.compensation in COMPENSATIONS:
            compensation = COMPENSATIONS[self.compensation]().fit(vectors, labels)
            vectors = compensation.transform(vectors)
        back_ends, persons = [], [voice.person for voice in lesson.train]
        for done, candidate in enumerate(candidates):
            progress(done, len(candidates))
            predictor = self._choices.predictor(candidate, lesson.seed)
            given = {"persons": persons} if has_fit_parameter(predictor, "persons") else {}
            predictor.fit(vectors, labels, progress=progress, **given)
            back_ends.append(BackEnd(compensation, predictor, ages))
        return back_ends


def _similarity(vectors: Floats, voices: list[Voice]) -> dict[str, Any]:
    years = np.array([voice.age for voice in voices], float)
    ages, rows = class_similarity(vectors, years, [voice.person for voice in voices])
    return {"ages": ages.tolist(), "rows": rows.round(3).tolist()}
