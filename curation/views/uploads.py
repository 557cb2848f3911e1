"""Uploading files, and correcting how they are read before they are imported."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from curation.errors import UserError
from curation.importers import FIELDS
from curation.ledger import previews, starting, uploads
from curation.team.roles import CURATORS, needs
from curation.views.common import reporting, user_of


def _choices(number: int, form: QueryDict) -> previews.Choices:
    corpus, source, dates = (
        form.get(f"{number}-{name}", "").strip() for name in ("corpus", "source", "dates")
    )
    replace, left_out = (f"{number}-{name}" in form for name in ("replace", "leave-out"))
    columns = form.getlist(f"{number}-field")
    return previews.Choices(corpus, source, dates, columns, replace, left_out)


@require_POST
def upload(request: HttpRequest) -> HttpResponse:
    try:
        return redirect("preview", uploads.keep(request.FILES.getlist("files")))
    except UserError as error:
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
    choices = {path.name: _choices(number, request.POST) for number, path in enumerate(paths)}
    shown = previews.of_upload(token, choices)
    if "import" in request.POST:
        with reporting(request):
            return redirect(starting.upload(token, shown, user_of(request).username))
    return render(request, "imports/preview.html", {"previews": shown, "fields": FIELDS})
