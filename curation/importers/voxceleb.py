"""What makes a file VoxCeleb's."""

import re
from collections.abc import Collection

from curation.entries import CorpusSpec, SourceKind, SourceSpec

VOXCELEB = CorpusSpec("voxceleb", (2005, 2018), all_youtube=True)
VOXCELEB_SOURCE = SourceSpec("voxceleb", SourceKind.CORPUS, licence="CC BY-SA 4.0")

_SPEAKER_ID = re.compile(r"id\d{5}")


def corpus_of(speakers: Collection[str]) -> CorpusSpec | None:
    """VoxCeleb if most ids are its own: a footer or a bad row does not change the corpus."""
    ours = sum(1 for speaker in speakers if _SPEAKER_ID.fullmatch(speaker))
    return VOXCELEB if ours * 2 > len(speakers) else None


def source_of(corpus: CorpusSpec | None) -> SourceSpec | None:
    """Lists of videos, utterances and trials make no claims, and need no source of their own."""
    return VOXCELEB_SOURCE if corpus else None
