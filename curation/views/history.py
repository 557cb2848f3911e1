"""Who did what, and taking it back."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import path
from django.views.decorators.http import require_POST

from curation.models import Corpus, Decision, Event
from curation.review import bulk, decisions, opinions
from curation.review.history import ACTIONS, DecisionFilter
from curation.team.roles import ANNOTATORS, needs
from curation.views.common import filtered, in_corpus, reporting, user_of
from curation.views.paging import page_of
from curation.views.queue import go_to


@in_corpus
def history(request: HttpRequest, corpus: Corpus) -> HttpResponse:
    entries = opinions.visible_to(user_of(request)).filter(corpus=corpus)
    related = entries.select_related("conflict__speaker", "undone_by").order_by("-pk")
    page = page_of(request, filtered(request, DecisionFilter(request.GET, related)))
    context = {"corpus": corpus, "page": page, "actions": ACTIONS}
    return render(request, "review/history.html", context)


def events(request: HttpRequest) -> HttpResponse:
    page = page_of(request, Event.objects.order_by("-pk"))
    return render(request, "accounts/events.html", {"page": page})


@needs(ANNOTATORS)
@require_POST
@in_corpus
def undo(request: HttpRequest, corpus: Corpus, pk: int) -> HttpResponse:
    visible = opinions.visible_to(user_of(request))
    decision = get_object_or_404(visible, pk=pk, corpus=corpus)
    with reporting(request):
        entry = decisions.undo(decision, user_of(request))
        messages.success(request, f"{entry.summary} for {decision.conflict.speaker}.")
    return go_to(request, corpus, decision.conflict_id)


@require_POST
@in_corpus
def undo_batch(request: HttpRequest, corpus: Corpus, batch: UUID) -> HttpResponse:
    get_object_or_404(Decision.objects.filter(batch=batch, corpus=corpus)[:1])
    with reporting(request):
        messages.success(request, f"Undid {len(bulk.undo(batch, user_of(request))):,} answers.")
    return go_to(request, corpus, None)


urlpatterns = [
    path("history/", history, name="history"),
    path("decisions/<int:pk>/undo/", undo, name="undo"),
    path("batches/<uuid:batch>/undo/", undo_batch, name="undo_batch"),
]
