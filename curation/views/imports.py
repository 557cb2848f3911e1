from django.conf import settings
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from curation.ledger import starting
from curation.ledger.folders import import_from_server
from curation.ledger.ingest import Request
from curation.models import Corpus, Import
from curation.views.common import reporting, user_of
from curation.views.paging import PAGE_SIZE, page_of


def imports(request: HttpRequest) -> HttpResponse:
    context = {
        "page": page_of(request, Import.written().order_by("-pk")),
        "has_sample": Corpus.objects.filter(is_sample=True).exists(),
        "data_folders": settings.DATA_FOLDERS,
    }
    return render(request, "imports/list.html", context)


def one_import(request: HttpRequest, pk: int) -> HttpResponse:
    imported = get_object_or_404(Import.written(), pk=pk)
    if request.method == "POST":
        restore = "restore" in request.POST
        return redirect(starting.withdraw(imported, user_of(request).username, restore=restore))
    report = imported.report
    rows = report["changes"]["rows"] if "changes" in report else report.get("problems", [])
    page = Paginator(rows, PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "imports/import.html", {"imported": imported, "page": page})


@require_POST
def download(request: HttpRequest) -> HttpResponse:
    return redirect(starting.download(user_of(request).username))


@require_POST
def from_server(request: HttpRequest) -> HttpResponse:
    path, corpus = (request.POST.get(name, "").strip() for name in ("path", "corpus"))
    wanted = Request(path, corpus, replace="replace" in request.POST)
    with reporting(request):
        return redirect(import_from_server(wanted, user_of(request).username))
    return redirect("imports")


@require_POST
def sample(request: HttpRequest) -> HttpResponse:
    start = starting.remove_sample if "remove" in request.POST else starting.load_sample
    return redirect(start(user_of(request).username))
