"""VoxCeleb's lists of speakers: plain tables, whose records go by the speakers' VGGFace ids."""

from collections.abc import Iterator
from dataclasses import replace

from curation.entries import Entry, Person
from curation.importers import generic, limits
from curation.importers.cells import clean, filled
from curation.importers.files import InputFile
from curation.importers.reading import Options, Reading
from curation.importers.tables import Table


def speaker_list(file: InputFile, options: Options) -> Reading | None:
    """A release can write the lists again only if it knows these ids."""
    for part in "12":
        keys = f"voxceleb{part}id", f"vggface{part}id"
        if file.table.has(" ".join(keys)):
            reading = generic.any_table(file, options)
            return replace(reading, entries=_keyed(reading.entries, file.table, *keys))
    return None


def _keyed(entries: Iterator[Entry], table: Table, speaker: str, face: str) -> Iterator[Entry]:
    ours, theirs = table.keys.index(speaker), table.keys.index(face)
    longest = limits.MAX_NAME_CHARACTERS
    faces = {clean(row[ours]): filled(row[theirs])[:longest] for row in table.cells()}
    for entry in entries:
        if isinstance(entry, Person):
            entry.key = faces.get(entry.speaker) or entry.key
        yield entry
