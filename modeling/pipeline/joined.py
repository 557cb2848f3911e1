"""Several embeddings as one: each clip's vectors, end to end."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from pydantic import Field

from modeling.embeddings.types import Floats
from modeling.pipeline.bench import Bench
from modeling.pipeline.embedding import AnyEmbedding, Embedding, Extractor
from modeling.pipeline.voices import Lesson, Voice


class Joined(Embedding):
    """Parts count by their lengths, so give each `unit_length` for an equal say."""

    parts: list[AnyEmbedding] = Field(min_length=1, max_length=8)

    def prepare(self, voices: Sequence[Voice], bench: Bench) -> dict[str, str]:
        return _prepared(self.parts, voices, bench)

    def notes(self) -> list[str]:
        return [note for part in self.parts for note in part.notes()]

    def fit(self, lesson: Lesson, bench: Bench) -> "JoinedModel":
        return JoinedModel([part.fit(lesson, bench) for part in self.parts])


@dataclass
class JoinedModel(Extractor):
    parts: list[Extractor]

    def prepare(self, voices: Sequence[Voice], bench: Bench) -> dict[str, str]:
        return _prepared(self.parts, voices, bench)

    def embed(self, voices: Sequence[Voice], bench: Bench) -> Floats:
        return np.hstack([part.embed(voices, bench) for part in self.parts])

    def facts(self) -> dict[str, Any]:
        each = [part.facts() for part in self.parts]
        names = {name for facts in each for name in facts if name not in ("label_curves", "losses")}
        return {name: " + ".join(str(f[name]) for f in each if name in f) for name in names}


def _prepared(
    parts: Sequence[Embedding | Extractor], voices: Sequence[Voice], bench: Bench
) -> dict[str, str]:
    found = (part.prepare(voices, bench) for part in parts)
    return {name: reason for unusable in found for name, reason in unusable.items()}
