"""A release's own files, where they are imported again. Its speakers and ages are plain tables."""

from collections.abc import Iterator

from curation.entries import Entry, Side
from curation.importers.files import InputFile
from curation.importers.reading import Options, Progress, Reading
from curation.importers.rows import RowReader, SkipRowError
from curation.importers.tables import skipped
from curation.importers.voxceleb import corpus_of

_SPLITS = ("split", "speaker_id", "side")
_COMMENTARY = (
    "table,column,dtype,meaning",
    "speaker_id,video_id,label,value,source,record,",
    "speaker_id,video_id,kind",
    "speaker_id,utterances,reason",
    "speaker_id,name,corpus_gender,written_gender,",
)


def release_file(file: InputFile, options: Options) -> Reading | None:
    header = file.first_lines[0] if file.first_lines else ""
    if header == ",".join(_SPLITS):
        rows = RowReader(file.table, {name: n for n, name in enumerate(_SPLITS)}, "")
        corpus = corpus_of(file.table.samples(1))
        return Reading("table of splits", rows.entries(_side), rows.progress, corpus=corpus)
    if any(header == each or (each[-1] == "," and header.startswith(each)) for each in _COMMENTARY):
        progress = Progress()
        problem = skipped(1, header, "this file describes a release's labels, and claims nothing")
        return Reading(
            "part of a release", progress.over([problem]), progress, names_speakers=False
        )
    return None


def _side(row: RowReader) -> Iterator[Entry]:
    for field in ("split", "side"):
        if field not in row.cells:
            raise SkipRowError(field, f"the {field} is missing")
    yield Side(row.short("split"), row.id("speaker_id"), row.short("side"))
