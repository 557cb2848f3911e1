from django.http import HttpRequest, HttpResponse

from curation.models import Corpus
from curation.views.common import in_corpus
from modeling.models import Run
from modeling.reports.comparison import MOST_RUNS, side_by_side
from modeling.views.plots import with_plots


@in_corpus
def comparison(request: HttpRequest, corpus: Corpus) -> HttpResponse:
    asked = [int(pk) for pk in request.GET.getlist("run") if pk.isdecimal() and len(pk) < 18]
    found = Run.objects.select_related("experiment__corpus", "experiment__release")
    by_pk = found.defer("experiment__unusable").in_bulk(asked[: 2 * MOST_RUNS])
    runs = [by_pk[pk] for pk in dict.fromkeys(asked) if pk in by_pk]
    by_task = {task: [run for run in runs if run.task == task] for task in Run.Task}
    context = {
        "corpus": corpus,
        "groups": [side_by_side(own[:MOST_RUNS]) for own in by_task.values() if own],
        "most": MOST_RUNS,
        "cut": max(map(len, by_task.values())) > MOST_RUNS or len(asked) > 2 * MOST_RUNS,
    }
    return with_plots(request, "modeling/comparison.html", context)
