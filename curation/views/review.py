"""The queue, and the screen on which one conflict is decided."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from curation.errors import UserError
from curation.facts import Action, Kind
from curation.fetching.access import connect
from curation.fetching.lookup import SEARCHED
from curation.filters import STATES, ConflictFilter
from curation.ledger.statistics import subsets
from curation.models import Conflict, Corpus, Decision
from curation.review import decisions
from curation.review.screen import screen_for
from curation.values.names import display_name
from curation.views.common import filtered, in_corpus, page_of, start, user_of

_FILTERS = ("kind", "q", "subset")


class ReplyForm(forms.Form):
    version = forms.IntegerField()
    action = forms.ChoiceField(choices=[(each.value, each) for each in Action], required=False)
    option = forms.CharField(required=False)
    subject = forms.CharField(required=False)
    value = forms.CharField(required=False)
    citation = forms.CharField(required=False)
    note = forms.CharField(required=False)


def _conflicts(corpus: Corpus) -> QuerySet[Conflict]:
    return Conflict.objects.filter(speaker__corpus=corpus).order_by("pk")


def _filters(request: HttpRequest) -> dict[str, str]:
    return {name: value for name in _FILTERS if (value := request.GET.get(name))}


def _open(request: HttpRequest, corpus: Corpus) -> QuerySet[Conflict]:
    """The part of the queue that the user is working through."""
    return filtered(request, ConflictFilter(_filters(request), _conflicts(corpus)))


def _go_to(request: HttpRequest, corpus: Corpus, pk: int | None) -> HttpResponse:
    name, args = ("review", [corpus.name, pk]) if pk else ("queue", [corpus.name])
    return redirect(reverse(name, args=args, query=_filters(request)))


def _after(pk: int, queue: QuerySet[Conflict]) -> int | None:
    """Wraps round, so that skipped conflicts come up again."""
    pks = queue.values_list("pk", flat=True)
    return pks.filter(pk__gt=pk).first() or pks.exclude(pk=pk).first()


def _undoable(request: HttpRequest, corpus: Corpus) -> Decision | None:
    own = Decision.standing().filter(user=user_of(request), conflict__speaker__corpus=corpus)
    return own.select_related("conflict__speaker").last()


@in_corpus
def queue(request: HttpRequest, corpus: Corpus) -> HttpResponse:
    rows = _conflicts(corpus).select_related("speaker", "video")
    of_any_kind = ConflictFilter(request.GET.dict() | {"kind": ""}, _conflicts(corpus)).qs
    counts = dict(of_any_kind.order_by().values_list("kind").annotate(Count("pk")))
    context = {
        "corpus": corpus,
        "page": page_of(request, filtered(request, ConflictFilter(request.GET, rows))),
        "kinds": [(kind, counts.get(kind, 0)) for kind in Kind],
        "subsets": subsets(corpus),
        "states": STATES,
        "state": request.GET.get("state") or Conflict.State.OPEN,
        "total": sum(counts.values()),
        "filters": _filters(request),
        "undoable": _undoable(request, corpus),
    }
    return render(request, "review/queue.html", context)


@in_corpus
def next_conflict(request: HttpRequest, corpus: Corpus, after: int = 0) -> HttpResponse:
    return _go_to(request, corpus, _after(after, _open(request, corpus)))


@in_corpus
def review(request: HttpRequest, corpus: Corpus, pk: int) -> HttpResponse:
    related = _conflicts(corpus).select_related("speaker__corpus", "other", "video")
    conflict = get_object_or_404(related, pk=pk)
    status = 200
    if request.method == "POST":
        try:
            return _answer(request, corpus, conflict)
        except UserError as error:
            messages.error(request, str(error))
            status = 409 if isinstance(error, decisions.StalePage) else 400
            conflict = related.get(pk=pk)
    screen = screen_for(conflict)
    context: dict[str, Any] = {
        "corpus": corpus,
        "conflict": conflict,
        "screen": screen,
        "left": _open(request, corpus).count(),
        "filters": _filters(request),
        "undoable": screen.standing
        if conflict.state == Conflict.State.DECIDED and screen.standing
        else _undoable(request, corpus),
        "typed": request.POST,
    }
    return render(request, "review/conflict.html", context, status=status)


def _answer(request: HttpRequest, corpus: Corpus, conflict: Conflict) -> HttpResponse:
    form = ReplyForm(request.POST)
    if not form.is_valid():
        raise UserError("That answer could not be read. Nothing was saved.")
    said = form.cleaned_data
    version, action = said.pop("version"), Action(said.pop("action") or Action.CHOOSE)
    if action == Action.NOTE:
        decisions.add_note(conflict, user_of(request), said["note"])
        messages.success(request, "Note saved.")
        return _go_to(request, corpus, conflict.pk)
    reply = decisions.Reply(action, records=tuple(request.POST.getlist("records")), **said)
    decision = decisions.decide(conflict, user_of(request), version, reply)
    messages.success(request, f"Saved for {conflict.speaker}: {decision.summary}.")
    conflict.refresh_from_db(fields=["state"])
    if conflict.state == Conflict.State.OPEN:
        messages.info(request, "The remaining sources still disagree.")
        return _go_to(request, corpus, conflict.pk)
    return _go_to(request, corpus, _after(conflict.pk, _open(request, corpus)))


@require_POST
@in_corpus
def undo(request: HttpRequest, corpus: Corpus, pk: int) -> HttpResponse:
    decision = get_object_or_404(Decision, pk=pk, conflict__speaker__corpus=corpus)
    try:
        entry = decisions.undo(decision, user_of(request))
        messages.success(request, f"{entry.summary} for {decision.conflict.speaker}.")
    except UserError as error:
        messages.error(request, str(error))
    return _go_to(request, corpus, decision.conflict_id)


@require_POST
@in_corpus
def lookup(request: HttpRequest, corpus: Corpus, pk: int) -> HttpResponse:
    conflict = get_object_or_404(_conflicts(corpus), pk=pk, kind=Kind.IDENTITY)
    text = display_name(request.POST.get("text", ""))[:200] or conflict.speaker.name
    back = _go_to(request, corpus, pk)
    if missing := connect(SEARCHED).missing:
        messages.error(request, missing)
        return back
    return start(
        request, "lookup", f"Look up {text}", conflict=pk, text=text, back=back["Location"]
    )
