from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import path
from django.utils.http import content_disposition_header

from curation.errors import UserError
from curation.ledger import statistics
from curation.models import Corpus, ReleaseContent
from curation.policy import POLICIES
from curation.releases.freeze import check_request
from curation.views.common import in_corpus, start


@in_corpus
def releases(request: HttpRequest, corpus: Corpus) -> HttpResponse:
    version, policy = request.POST.get("version", "").strip(), request.POST.get("policy", "default")
    if request.method == "POST":
        try:
            check_request(corpus, version, policy)
        except UserError as error:
            messages.error(request, str(error))
        else:
            title = f"Release {corpus.name} {version}"
            return start(
                request, "release", title, corpus=corpus.pk, version=version, policy=policy
            )
    withheld = statistics.withheld([corpus])
    context = {
        "corpus": corpus,
        "releases": corpus.releases.order_by("-pk"),
        "coverage": statistics.coverage([corpus]),
        "withheld": withheld,
        "total": statistics.total_withheld(withheld),
        "policies": list(POLICIES),
        "version": version,
        "policy": policy,
    }
    return render(request, "releases/list.html", context)


@in_corpus
def release(request: HttpRequest, corpus: Corpus, version: str) -> HttpResponse:
    release = get_object_or_404(corpus.releases, version=version)
    return render(request, "releases/release.html", {"corpus": corpus, "release": release})


@in_corpus
def download(request: HttpRequest, corpus: Corpus, version: str) -> HttpResponse:
    release = get_object_or_404(corpus.releases, version=version)
    archive = ReleaseContent.objects.values_list("archive", flat=True).get(release=release)
    response = HttpResponse(bytes(archive), content_type="application/zip")
    response["Content-Disposition"] = content_disposition_header(True, f"{release}.zip") or ""
    return response


urlpatterns = [
    path("releases/", releases, name="releases"),
    path("releases/<version>/", release, name="release"),
    path("releases/<version>/download/", download, name="release_download"),
]
