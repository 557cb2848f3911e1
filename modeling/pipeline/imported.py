"""Embeddings made elsewhere, in a recipe. They need no audio."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import PrivateAttr
from sklearn.preprocessing import normalize

from curation.errors import UserError
from curation.releases.formats.utterances import MARKS, key
from modeling.embeddings.imported import read_embeddings
from modeling.embeddings.shards import Place, Shards
from modeling.embeddings.types import Floats
from modeling.pipeline.bench import Bench
from modeling.pipeline.embedding import Embedding, Extractor
from modeling.pipeline.store import digest
from modeling.pipeline.voices import Lesson, Voice
from modeling.recipes.fields import LocalPath

_ENDING = re.compile(r"\.(wav|flac|mp3|opus|m4a|ogg)$", re.IGNORECASE)
_SEPARATORS = str.maketrans("/\\", "--")


class Imported(Embedding):
    path: LocalPath
    unit_length: bool = False
    _places: dict[str, Place] = PrivateAttr(default_factory=dict)

    def prepare(self, voices: Sequence[Voice], bench: Bench) -> dict[str, str]:
        """Copies the file into shards, so that any of its rows can be read without the others."""
        owners = _owners(voices)
        self._places = {}
        with bench.stage("imported embeddings") as progress:
            for ids, vectors in read_embeddings(self.path):
                path = bench.store.folder / "imported" / f"{digest(vectors)}.npy"
                with bench.store.writing(path) as file:
                    np.save(file, vectors)
                for row, name in enumerate(ids):
                    if owner := owners.get(_ENDING.sub("", name).translate(_SEPARATORS)):
                        self._places[owner] = path, row
                progress(len(self._places), len(voices))
        name = Path(self.path).name
        if not self._places:
            example = voices[0].id.partition("/")[2]
            raise UserError(f"No id in {name} names an utterance. Ids look like {example}.")
        return {v.id: f"no vector in {name}" for v in voices if v.id not in self._places}

    def fit(self, lesson: Lesson, bench: Bench) -> "Lookup":
        return Lookup(Path(self.path).name, self._places, self.unit_length)


@dataclass
class Lookup(Extractor):
    name: str
    places: dict[str, Place]
    unit_length: bool

    def prepare(self, voices: Sequence[Voice], bench: Bench) -> dict[str, str]:
        raise UserError(f"The embeddings of {self.name} cannot be computed for new audio.")

    def embed(self, voices: Sequence[Voice], bench: Bench) -> Floats:
        if any(voice.id not in self.places for voice in voices):
            self.prepare(voices, bench)
        vectors = Shards.at([self.places[voice.id] for voice in voices]).read()
        return normalize(vectors) if self.unit_length else vectors

    def facts(self) -> dict[str, Any]:
        return {"file": self.name}


def _owners(voices: Sequence[Voice]) -> dict[str, str]:
    """Voices' ids by every way to write them. A spelling that fits two voices names neither."""
    owners: dict[str, str] = {}
    for voice in voices:
        corpus, speaker, video, clip = voice.id.split("/")
        short = f"{speaker}-{video}-{clip}"
        exported = (mark.join(map(key, (speaker, video, clip))) for mark in MARKS)
        for spelling in {f"{corpus}-{short}", short, f"{speaker}-{clip}", clip, *exported}:
            owners[spelling] = "" if spelling in owners else voice.id
    return owners
