"""Which corpus and which source a file belongs to, where the user has not said."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from pathlib import Path

from django.utils.text import slugify

from curation.entries import CorpusSpec, Entry, SourceKind, SourceSpec
from curation.errors import UserError
from curation.importers import Reading
from curation.models import Corpus, Source
from curation.sources import SERVICES

SAMPLE = "sample"
_NAME = re.compile(r"\w[\w.+-]{0,63}")
_OWN_TABLES = frozenset({"speakers", "speaker", "meta", "metadata", "speaker-info", "speaker_info"})
_PLAIN_FOLDERS = frozenset({"aac", "audio", "clips", "data", "flac", "wav", "wavs"})
_IDS_COMPARED = 2000


def checked_name(name: str, what: str) -> str:
    """Names stand in URLs and file names, so they are plain."""
    if not _NAME.fullmatch(name):
        raise UserError(
            f"{name[:80]!r} cannot name a {what}. Use up to 64 letters, digits, dots and dashes, "
            "starting with a letter or digit."
        )
    return name


def _slug(text: str, otherwise: str) -> str:
    return slugify(text, allow_unicode=True)[:64] or otherwise


def corpus_of(
    reading: Reading, path: Path, named: str, entries: Iterable[Entry]
) -> CorpusSpec | None:
    """None for people and videos that serve every corpus. `entries` is a second reading."""
    if named:
        if named == SAMPLE:
            raise UserError(f"The name {SAMPLE!r} is kept for the sample. Choose another corpus.")
        return replace(reading.corpus or CorpusSpec(""), name=checked_name(named, "corpus"))
    if reading.corpus or not reading.names_speakers:
        return reading.corpus
    folders = [path, *path.parents] if path.is_dir() else path.parents
    folder = next((f.name for f in folders if f.name.lower() not in _PLAIN_FOLDERS), "")
    name = _slug(folder, "corpus")
    name = f"{name}-corpus" if name == SAMPLE else name
    if Corpus.objects.filter(name=name).exists():
        return CorpusSpec(name)
    # Ids such as 0001 recur between corpora, so a partial overlap proves nothing either way.
    codes = {getattr(entry, "speaker", "") for entry in islice(entries, _IDS_COMPARED)} - {""}
    overlap = {
        corpus.name: shared
        for corpus in Corpus.objects.filter(is_sample=False)
        if (shared := corpus.speakers.filter(code__among=codes, listed=True).count())
    }
    if not overlap:
        return CorpusSpec(name)
    if list(overlap.values()) == [len(codes)]:
        return CorpusSpec(next(iter(overlap)))
    raise UserError(
        f"{path.name} shares some speaker ids with {' and '.join(overlap)}. "
        "Name the corpus that it belongs to (--corpus NAME)."
    )


def source_of(reading: Reading, path: Path, named: str, corpus: CorpusSpec | None) -> SourceSpec:
    """A known file keeps its origins under any name, so that a copy stays a copy."""
    preset = reading.source
    if preset and not named:
        return preset
    name = checked_name(named, "source") if named else _slug(path.name.partition(".")[0], "table")
    if preset:
        return replace(preset, name=name, origins=preset.origins or (preset.name,))
    own = reading.names_speakers and not named and (name in _OWN_TABLES or path.is_dir())
    if corpus and (own or name == corpus.name):
        return SourceSpec(corpus.name, SourceKind.CORPUS)
    if name in SERVICES:
        return SourceSpec(f"{name}-table", origins=SERVICES[name].source.origins or (name,))
    if not named and Source.objects.filter(name=name, kind=SourceKind.CORPUS).exists():
        name += "-table"
    return SourceSpec(name)
