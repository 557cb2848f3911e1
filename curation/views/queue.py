"""The queue of conflicts, and deciding a filtered part of it as one."""

from collections import Counter

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse

from curation.facts import REQUESTED, Kind
from curation.filters import STATES
from curation.ledger.statistics import subsets
from curation.models import Conflict, Corpus, Decision
from curation.review import bulk
from curation.review.queue import AWAITING, QueueFilter, conflicts_of
from curation.team.roles import CURATORS, needs
from curation.views.common import filtered, in_corpus, reporting, user_of
from curation.views.paging import PAGE_SIZE, page_of


def filters_of(request: HttpRequest) -> dict[str, str]:
    """They travel with the user from one conflict to the next."""
    names = (name for name in QueueFilter.base_filters if name != "state")
    return {name: value for name in names if (value := request.GET.get(name))}


def open_part(request: HttpRequest, corpus: Corpus) -> QuerySet[Conflict]:
    """The part of the queue that the user is working through."""
    if filters := filters_of(request):
        return filtered(request, QueueFilter(filters, conflicts_of(corpus)))
    return conflicts_of(corpus).filter(state=Conflict.State.OPEN)


def go_to(request: HttpRequest, corpus: Corpus, pk: int | None) -> HttpResponse:
    name, args = ("review", [corpus.name, pk]) if pk else ("queue", [corpus.name])
    return redirect(reverse(name, args=args, query=filters_of(request)))


def last_answer(request: HttpRequest, corpus: Corpus) -> Decision | None:
    own = Decision.answers().filter(user=user_of(request), corpus=corpus)
    return own.select_related("conflict__speaker").last()


@in_corpus
def queue(request: HttpRequest, corpus: Corpus) -> HttpResponse:
    asked = QueueFilter(request.GET, conflicts_of(corpus))
    rows = filtered(request, asked)
    of_any_kind = QueueFilter(request.GET.dict() | {"kind": ""}, conflicts_of(corpus)).qs
    counts = dict(of_any_kind.order_by().values_list("kind").annotate(Count("pk")))
    filters = filters_of(request)
    total = sum(counts.values())
    shown = counts.get(filters["kind"], 0) if "kind" in filters else total
    context = {
        "corpus": corpus,
        "page": page_of(
            request, rows.select_related("speaker"), 0 if rows.query.is_empty() else shown
        ),
        "kinds": [(k, counts.get(k, 0)) for k in Kind if k in counts or k not in REQUESTED],
        "subsets": subsets(corpus),
        "states": STATES,
        "awaiting": AWAITING,
        "state": request.GET.get("state") or Conflict.State.OPEN,
        "total": total,
        "filters": filters,
        "form": asked.form,
        "undoable": last_answer(request, corpus),
    }
    return render(request, "review/queue.html", context)


@needs(CURATORS)
@in_corpus
def decide_all(request: HttpRequest, corpus: Corpus) -> HttpResponse:
    user, part = user_of(request), open_part(request, corpus)
    answer, note = request.GET.get("answer", bulk.SUGGESTED), request.POST.get("note", "")
    if request.method == "POST":
        with reporting(request):
            saved = bulk.decide(user, part, answer, request.POST.get("token", ""), note)
            waiting = sum(not each.binding for each in saved)
            rest = f" {waiting:,} of them await somebody else’s answer." * bool(waiting)
            messages.success(request, f"Saved for {len(saved):,} conflicts.{rest}")
            return go_to(request, corpus, None)
    preview = bulk.Preview([], 0, "")
    with reporting(request):
        preview = bulk.preview(user, part, answer)
    context = {
        "corpus": corpus,
        "filters": filters_of(request),
        "answers": bulk.ANSWERS,
        "answer": answer,
        "note": note,
        "preview": preview,
        "tally": Counter(each.summary for each in preview.decisions).most_common(4),
        "page": Paginator(preview.decisions, PAGE_SIZE).get_page(request.GET.get("page")),
    }
    return render(request, "review/bulk.html", context)


urlpatterns = [
    path("conflicts/", queue, name="queue"),
    path("conflicts/bulk/", decide_all, name="bulk"),
]
