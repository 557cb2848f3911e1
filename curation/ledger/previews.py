"""How uploaded files would be read, before they are imported."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from curation.entries import CorpusSpec, SourceSpec
from curation.errors import UserError
from curation.importers import FIELDS, Column, Unreadable
from curation.ledger import uploads
from curation.ledger.ingest import Request


@dataclass(frozen=True)
class Choices:
    """What the user says of one file. `columns` gives fields by name, or all of them in order."""

    corpus: str = ""
    source: str = ""
    dates: str = ""
    columns: Mapping[str, str] | Sequence[str] = ()
    replace: bool = False
    left_out: bool = False


@dataclass
class Preview:
    """How one file reads under the settings in `request`."""

    name: str
    request: Request
    kind: str = ""
    columns: list[Column] = field(default_factory=list)
    editable: bool = True
    corpus: CorpusSpec | None = None
    source: SourceSpec | None = None
    error: str = ""
    left_out: bool = False


def of_upload(token: str, choices: Mapping[str, Choices]) -> list[Preview]:
    """`choices` are by the file's name."""
    paths = uploads.waiting(token)
    if unknown := sorted({*choices} - {path.name for path in paths}):
        raise UserError(f"This upload has no file “{unknown[0][:80]}”.")
    return [_preview(path, choices.get(path.name, Choices())) for path in paths]


def _preview(path: Path, said: Choices) -> Preview:
    request = Request(str(path), said.corpus, said.source, dates=said.dates, replace=said.replace)
    preview, chosen = _read(path.name, request), said.columns
    if isinstance(chosen, Mapping):
        if unknown := sorted({*chosen} - {column.name for column in preview.columns}):
            preview.error = preview.error or f"It has no column “{unknown[0][:80]}”."
        chosen = [] if unknown else [chosen.get(c.name, c.field) for c in preview.columns]
    if len(chosen) == len(preview.columns):
        preview = _corrected(preview, chosen)
    return replace(preview, left_out=said.left_out)


def _corrected(preview: Preview, chosen: Sequence[str]) -> Preview:
    corrected = [c._replace(field=new) for c, new in zip(preview.columns, chosen, strict=True)]
    changes = [(a, b) for a, b in zip(preview.columns, corrected, strict=True) if a != b]
    mapping = {old.field: "" for old, _ in changes if old.field}
    mapping |= {new.field: new.name for _, new in changes if new.field}
    if twice := [new.field for _, new in changes if new.field and chosen.count(new.field) > 1]:
        error = f"Only one column can be read as {FIELDS.get(twice[0], twice[0])}."
        return replace(preview, columns=corrected, error=error)
    if mapping:
        preview = _read(preview.name, replace(preview.request, mapping=mapping))
        preview.columns = corrected if preview.error else preview.columns
    return preview


def _read(name: str, request: Request) -> Preview:
    preview = Preview(name, request)
    try:
        reading = request.open()
        preview.kind, preview.columns = reading.kind, reading.columns
        preview.editable = reading.editable
        preview.corpus, preview.source = request.place(reading)
    except UserError as error:
        preview.error = str(error)
        preview.columns = error.columns if isinstance(error, Unreadable) else preview.columns
    return preview
