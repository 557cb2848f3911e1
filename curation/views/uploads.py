"""Uploading files, and correcting how they are read before they are imported."""

from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from curation.entries import CorpusSpec, SourceSpec
from curation.errors import UserError
from curation.importers import FIELDS, Column, Unreadable
from curation.ledger import uploads
from curation.ledger.ingest import Request
from curation.team.roles import CURATORS, needs
from curation.views.common import start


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


def _preview(number: int, path: Path, form: QueryDict) -> Preview:
    said = {
        name: form.get(f"{number}-{name}", "").strip() for name in ("corpus", "source", "dates")
    }
    request = Request(str(path), replace=f"{number}-replace" in form)
    request = replace(request, corpus=said["corpus"], source=said["source"], dates=said["dates"])
    preview = _read(path.name, request)
    chosen = form.getlist(f"{number}-field")
    if len(chosen) == len(preview.columns):
        corrected = [c._replace(field=new) for c, new in zip(preview.columns, chosen, strict=True)]
        changes = [
            (old, new) for old, new in zip(preview.columns, corrected, strict=True) if old != new
        ]
        mapping = {old.field: "" for old, _ in changes if old.field}
        mapping |= {new.field: new.name for _, new in changes if new.field}
        if twice := [new.field for _, new in changes if new.field and chosen.count(new.field) > 1]:
            error = f"Only one column can be read as {FIELDS.get(twice[0], twice[0])}."
            preview = replace(preview, columns=corrected, error=error)
        elif mapping:
            preview = _read(path.name, replace(request, mapping=mapping))
            preview.columns = corrected if preview.error else preview.columns
    preview.left_out = f"{number}-leave-out" in form
    return preview


@require_POST
def upload(request: HttpRequest) -> HttpResponse:
    try:
        return redirect("preview", uploads.keep(request.FILES.getlist("files")))
    except (UserError, OSError) as error:
        messages.error(request, str(error))
        return redirect("imports")


@needs(CURATORS)
def preview(request: HttpRequest, token: str) -> HttpResponse:
    paths = uploads.waiting(token)
    if not paths:
        raise Http404
    if "discard" in request.POST:
        uploads.drop(token)
        return redirect("imports")
    previews = [_preview(number, path, request.POST) for number, path in enumerate(paths)]
    wanted = [each for each in previews if not each.left_out]
    if "import" in request.POST:
        if wanted and not any(each.error for each in wanted):
            title = f"Import {wanted[0].name if len(wanted) == 1 else f'{len(wanted)} files'}"
            return start(
                request, "upload", title, token=token, files=[asdict(p.request) for p in wanted]
            )
        messages.error(
            request, "Nothing was imported. Correct the marked files, or leave them out."
        )
    return render(request, "imports/preview.html", {"previews": previews, "fields": FIELDS})
