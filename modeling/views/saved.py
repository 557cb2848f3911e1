"""Saved models: making one, hearing dropped audio with it, and scoring a corpus."""

import tempfile
import zipfile
from typing import Any

from django.http import FileResponse, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST

from curation.errors import UserError
from curation.jobs import queue
from curation.models import Corpus, Job
from curation.team.roles import ANYONE, needs
from curation.views.common import in_corpus, reporting, user_of
from curation.views.paging import page_of
from modeling.experiments import dropped
from modeling.experiments.following import start_saving, start_scoring
from modeling.models import SavedModel, Scoring
from modeling.reports.scores import scores_csv
from modeling.saved import card


@in_corpus
def models(request: HttpRequest, corpus: Corpus) -> HttpResponse:
    saved = SavedModel.objects.select_related("job", "experiment__corpus").order_by("-pk")
    context = {
        "corpus": corpus,
        "page": page_of(request, saved),
        "scorings": corpus.scorings.select_related("job").order_by("-pk"),
    }
    return render(request, "modeling/models.html", context)


@require_POST
@in_corpus
def save(request: HttpRequest, corpus: Corpus, pk: int) -> HttpResponse:
    experiment = get_object_or_404(corpus.experiments, pk=pk)
    wanted = request.POST.getlist("run")
    with reporting(request):
        runs = [run for run in experiment.runs.defer("details") if str(run.pk) in wanted]
        return redirect(queue.announce(start_saving(runs, user_of(request).username).job))
    return redirect(experiment)


@needs(ANYONE)
@in_corpus
def model(request: HttpRequest, corpus: Corpus, pk: int) -> HttpResponse:
    saved = _ready(corpus, pk)
    context: dict[str, Any] = {
        "corpus": corpus,
        "saved": saved,
        "sections": card.sections(saved.about),
        "cautions": card.cautions(saved.about),
        "most": dropped.MOST_FILES,
        "megabytes": dropped.MOST_MEGABYTES,
        "corpora": [each for each in Corpus.in_use() if each.inventory.get("utterances")],
    }
    if request.method == "POST":
        try:
            context["answers"] = dropped.answers_for(saved, request.FILES.getlist("audio"))
        except UserError as error:
            context["error"] = str(error)
    return render(request, "modeling/model.html", context)


@in_corpus
def download(request: HttpRequest, corpus: Corpus, pk: int) -> FileResponse:
    folder, name = _ready(corpus, pk).folder, f"{corpus.name}-model-{pk}"
    file = tempfile.TemporaryFile()  # noqa: SIM115  The response closes it.
    with zipfile.ZipFile(file, "w") as archive:
        for path in sorted(folder.rglob("*")):
            archive.write(path, name / path.relative_to(folder))
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=f"{name}.zip")


@require_POST
@in_corpus
def score(request: HttpRequest, corpus: Corpus, pk: int) -> HttpResponse:
    saved = _ready(corpus, pk)
    with reporting(request):
        scored = Corpus.named(request.POST.get("corpus", ""))
        return redirect(queue.announce(start_scoring(saved, scored, user_of(request).username).job))
    return redirect(saved)


@in_corpus
def scoring(request: HttpRequest, corpus: Corpus, pk: int) -> HttpResponse:
    found = _scored(corpus, pk)
    appearance = "utterance__appearance__"
    rows = found.scores.select_related(f"{appearance}speaker", f"{appearance}video")
    context = {
        "corpus": corpus,
        "scoring": found,
        "page": page_of(request, rows.order_by("utterance")),
    }
    return render(request, "modeling/scoring.html", context)


@in_corpus
def scores(request: HttpRequest, corpus: Corpus, pk: int) -> StreamingHttpResponse:
    disposition = content_disposition_header(True, f"{corpus.name}-predictions-{pk}.csv")
    return StreamingHttpResponse(
        (text.encode() for text in scores_csv(_scored(corpus, pk))),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": disposition},
    )


def _ready(corpus: Corpus, pk: int) -> SavedModel:
    return get_object_or_404(SavedModel.ready(), experiment__corpus=corpus, pk=pk)


def _scored(corpus: Corpus, pk: int) -> Scoring:
    return get_object_or_404(corpus.scorings, pk=pk, job__state=Job.State.DONE)
