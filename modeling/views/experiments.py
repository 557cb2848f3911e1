"""Starting an experiment, watching it, and reading its report."""

from collections import defaultdict
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django_htmx.http import HttpResponseClientRefresh

from curation.errors import UserError
from curation.models import Corpus, Job
from curation.views.common import in_corpus, user_of
from curation.views.paging import page_of
from modeling.experiments.starting import CUSTOM, INPUTS, start_from_web
from modeling.models import Run
from modeling.recipes.texts import built_in
from modeling.reports import results
from modeling.reports.downloads import DOWNLOADS
from modeling.reports.figures import loss_line
from modeling.reports.report import report
from modeling.reports.tables import score, tables
from modeling.views.plots import with_plots


@in_corpus
def experiments(request: HttpRequest, corpus: Corpus) -> HttpResponse:
    form = {"recipe": "quick", "text": built_in()["quick"].text, "release": ""}
    if request.method == "POST":
        form = {name: request.POST.get(name, "") for name in form}
        text = form["text"].replace("\r\n", "\n") if form["recipe"] == CUSTOM else ""
        try:
            return redirect(
                start_from_web(corpus, **form | {"text": text}, username=user_of(request).username)
            )
        except UserError as error:
            form["error"] = str(error)
    elif (again := request.GET.get("from", "")).isdecimal() and len(again) < 18:
        form |= {"recipe": CUSTOM, "text": get_object_or_404(corpus.experiments, pk=again).text}
    listed = corpus.experiments.select_related("job", "release").order_by("-pk")
    page = page_of(request, listed)
    runs = defaultdict(list)
    for run in Run.objects.filter(experiment__in=list(page)).defer("details"):
        runs[run.experiment_id].append(run)
    context = {
        "corpus": corpus,
        "form": form,
        "recipes": built_in().values(),
        "inputs": INPUTS,
        "versions": corpus.releases.order_by("-pk").values_list("version", flat=True),
        "page": page,
        "rows": [(each, _best_scores(runs[each.pk])) for each in page],
    }
    return render(request, "modeling/experiments.html", context)


def _best_scores(runs: list[Run]) -> list[Any]:
    best = results.best(runs)
    return [
        score(best[task], metrics[0])._replace(run=best[task]) if task in best else None
        for task, metrics in results.METRICS.items()
    ]


@in_corpus
def experiment(request: HttpRequest, corpus: Corpus, pk: int) -> HttpResponse:
    found = get_object_or_404(corpus.experiments.select_related("job", "release"), pk=pk)
    is_poll = bool(request.headers.get("HX-Request"))
    if is_poll and found.job.finished:
        return HttpResponseClientRefresh()
    if found.job.state == Job.State.DONE:
        context = report(found, request.GET.getlist("run")) | {"downloads": DOWNLOADS}
        context["flagging"] = Job.objects.filter(pk=found.job.result.get("flagging")).first()
        return with_plots(request, "modeling/report.html", context)
    so_far = tables(found, results.runs_of(found))
    context = {"corpus": corpus, "experiment": found, "job": found.job, "tables": so_far}
    if losses := found.curve.get("losses"):
        context["loss_line"] = loss_line(losses)
    return render(request, f"modeling/{'progress' if is_poll else 'running'}.html", context)


@in_corpus
def download(request: HttpRequest, corpus: Corpus, pk: int, name: str) -> StreamingHttpResponse:
    found = get_object_or_404(corpus.experiments, pk=pk, job__state=Job.State.DONE)
    if name not in DOWNLOADS:
        raise Http404
    _, media_type, write = DOWNLOADS[name]
    disposition = content_disposition_header(True, f"{corpus.name}-experiment-{pk}-{name}")
    return StreamingHttpResponse(
        (text.encode() for text in write(found)),
        content_type=f"{media_type}; charset=utf-8",
        headers={"Content-Disposition": disposition},
    )
