"""Freezing, downloading and comparing releases."""

from collections.abc import Sequence
from dataclasses import fields
from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST

from curation.errors import UserError
from curation.ledger import statistics
from curation.models import Corpus
from curation.policy import POLICIES
from curation.releases import compare, comparisons, exclusions
from curation.releases.citation import citation
from curation.releases.crosscheck import crosscheck
from curation.releases.export import zipped
from curation.releases.formats import ALWAYS, FORMATS
from curation.releases.freeze import job_for
from curation.releases.options import DEFAULTS, PRIVATE, Options
from curation.views.common import in_corpus, reporting, start, user_of
from curation.views.paging import PAGE_SIZE


class FreezeForm(forms.Form):
    """Only reads the types. `job_for` and `Options` hold the rules."""

    version = forms.CharField()
    policy = forms.CharField(required=False)
    titles = forms.BooleanField(required=False)
    annotators = forms.BooleanField(required=False)
    birth_dates = forms.BooleanField(required=False)
    seed = forms.IntegerField(required=False)
    test_share = forms.FloatField(required=False)
    authors = forms.CharField(required=False)
    licence = forms.CharField(required=False)

    def request(self) -> tuple[str, str, Options]:
        for name, errors in self.errors.items():
            raise UserError(f"{self[name].label}: {errors[0]}")
        said = self.cleaned_data
        given = {f.name: said[f.name] for f in fields(Options) if said[f.name] is not None}
        return said["version"], said["policy"] or "default", Options(**given)


def _page(request: HttpRequest, rows: Sequence[Any]) -> Page[Any]:
    return Paginator(rows, PAGE_SIZE).get_page(request.GET.get("page"))


@in_corpus
def releases(request: HttpRequest, corpus: Corpus) -> HttpResponse:
    if request.method == "POST":
        with reporting(request):
            kind, title, params = job_for(corpus, *FreezeForm(request.POST).request())
            return start(request, kind, title, **params)
    withheld = statistics.withheld([corpus])
    context = {
        "corpus": corpus,
        "releases": corpus.releases.order_by("-pk"),
        "coverage": statistics.coverage([corpus]),
        "withheld": withheld,
        "total": statistics.total_withheld(withheld),
        "policies": list(POLICIES),
        "private": PRIVATE,
        "defaults": DEFAULTS,
        "said": request.POST,
        "exclusions": exclusions.standing(corpus),
    }
    return render(request, "releases/list.html", context)


@in_corpus
def release(request: HttpRequest, corpus: Corpus, version: str) -> HttpResponse:
    release = get_object_or_404(corpus.releases, version=version)
    manifest = release.manifest
    context = {
        "corpus": corpus,
        "release": release,
        "earlier": comparisons.predecessor(release),
        "formats": [(name, f.summary, f.lack(manifest["has"])) for name, f in FORMATS.items()],
        "always": ALWAYS,
        "files": sorted(manifest["files"].items()),
        "citation": citation(manifest),
    }
    return render(request, "releases/release.html", context)


@in_corpus
def download(request: HttpRequest, corpus: Corpus, version: str) -> HttpResponse:
    release = get_object_or_404(corpus.releases, version=version)
    with reporting(request):
        archive = zipped(release, request.GET.getlist("format"))
        disposition = content_disposition_header(True, f"{release}.zip")
        return HttpResponse(
            archive, content_type="application/zip", headers={"Content-Disposition": disposition}
        )
    return redirect(release)


@in_corpus
def changes(request: HttpRequest, corpus: Corpus) -> HttpResponse:
    """The last two releases that people froze, unless `old` and `new` name others."""
    versions = list(corpus.releases.order_by("pk").values_list("version", flat=True))
    chosen = list(comparisons.chosen(corpus).values_list("version", flat=True))
    last_two = (chosen if len(chosen) > 1 else versions)[-2:]
    context: dict[str, Any] = {"corpus": corpus, "versions": versions}
    if len(versions) > 1:
        old, new = (
            get_object_or_404(corpus.releases, version=request.GET.get(name) or version)
            for name, version in zip(("old", "new"), last_two, strict=True)
        )
        found = comparisons.changes(old, new)
        shown = compare.narrowed(found, request.GET.get("label", ""), request.GET.get("change", ""))
        context |= {"old": old, "new": new, "counts": compare.tally(found)}
        context |= {"kinds": compare.CHANGES, "page": _page(request, shown)}
    return render(request, "releases/changes.html", context)


@in_corpus
def other_ages(request: HttpRequest, corpus: Corpus) -> HttpResponse:
    sources, pairs = crosscheck(corpus)
    page = _page(request, [pair for pair in pairs if pair.difference])
    context = {"corpus": corpus, "sources": sources, "page": page}
    return render(request, "releases/crosscheck.html", context)


@require_POST
@in_corpus
def exclusion(request: HttpRequest, corpus: Corpus, code: str) -> HttpResponse:
    speaker, username = get_object_or_404(corpus.speakers, code=code), user_of(request).username
    with reporting(request):
        if "undo" in request.POST:
            codes, fate = exclusions.include(speaker, username), "hold"
        else:
            reason = request.POST.get("reason", "").strip()
            codes, fate = exclusions.exclude(speaker, reason, username), "leave out"
        messages.success(request, f"Future releases will {fate} {', '.join(codes)}.")
    return redirect(speaker)


urlpatterns = [
    path("releases/", releases, name="releases"),
    path("releases/<version>/", release, name="release"),
    path("releases/<version>/download/", download, name="release_download"),
    path("changes/", changes, name="release_changes"),
    path("crosscheck/", other_ages, name="crosscheck"),
    path("speakers/<code>/exclusion/", exclusion, name="exclusion"),
]
