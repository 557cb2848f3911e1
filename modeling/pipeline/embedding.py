"""What an embedding is to the pipeline, and the table of those that a recipe can name."""

import pkgutil
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import PlainValidator, ValidationInfo

from modeling.embeddings.types import Floats
from modeling.pipeline.bench import Bench
from modeling.pipeline.voices import Lesson, Voice
from modeling.recipes.fields import Spec

EMBEDDINGS = {
    "ivector": "modeling.pipeline.ivector:IVectors",
    "xvector": "modeling.pipeline.xvector:XVectors",
    "encoder": "modeling.pipeline.encoder:PretrainedEncoder",
    "frames": "modeling.pipeline.frames:Frames",
    "imported": "modeling.pipeline.imported:Imported",
    "joined": "modeling.pipeline.joined:Joined",
}
"""By path, so that a recipe imports only what it uses."""


class Extractor(ABC):
    """A fitted embedding. It holds all that it learned, so any bench will do for new clips."""

    @abstractmethod
    def prepare(self, voices: Sequence[Voice], bench: Bench) -> dict[str, str]:
        """As `Embedding.prepare`, for clips that were in no corpus."""

    @abstractmethod
    def embed(self, voices: Sequence[Voice], bench: Bench) -> Floats:
        """(voices, dimensions). It reads no label."""

    def facts(self) -> dict[str, Any]:
        """For the report, as JSON: numbers and texts by name, and `label_curves`, if any."""
        return {}


class Embedding(Spec, ABC):
    """One `[embeddings.NAME]` of a recipe. A subclass's fields are that section's keys."""

    kind: str

    def notes(self) -> list[str]:
        """What a reader of the report must know about it."""
        return []

    @abstractmethod
    def prepare(self, voices: Sequence[Voice], bench: Bench) -> dict[str, str]:
        """Does what needs no training. Returns why each unusable voice is so, by its id."""

    @abstractmethod
    def fit(self, lesson: Lesson, bench: Bench) -> Extractor:
        """Called for every fold of every system, so it keeps what is costly in `bench.store`."""


def _by_kind(section: object, info: ValidationInfo) -> Embedding:
    kind = section.get("kind") if isinstance(section, dict) else None
    if not isinstance(kind, str) or kind not in EMBEDDINGS:
        raise ValueError(f"must be a section whose kind is one of {', '.join(EMBEDDINGS)}")
    found: type[Embedding] = pkgutil.resolve_name(EMBEDDINGS[kind])
    return found.model_validate(section, context=info.context)


AnyEmbedding = Annotated[Embedding, PlainValidator(_by_kind)]
