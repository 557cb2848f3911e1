"""The screen on which one conflict is decided."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from curation.db import writing
from curation.errors import UserError
from curation.facts import Action, Kind
from curation.fetching.lookup import lookup_job_for
from curation.jobs.queue import announce
from curation.models import Conflict, Corpus, Decision
from curation.review import decisions, queue
from curation.review.screen import screen_for
from curation.team.roles import ANNOTATORS, needs
from curation.views.common import in_corpus, reporting, user_of
from curation.views.queue import filters_of, go_to, last_answer, open_part
from curation.views.replies import read_reply

PRELOADED = "X-Preloaded"
"""The header in which the browser names the conflict, and its version, that it has ready."""


def _conflict(corpus: Corpus, pk: int) -> Conflict:
    related = queue.conflicts_of(corpus).select_related("speaker__corpus", "other", "video")
    return get_object_or_404(related, pk=pk)


def _case(request: HttpRequest, corpus: Corpus, conflict: Conflict) -> dict[str, Any]:
    screen = screen_for(conflict, user_of(request))
    return {
        "corpus": corpus,
        "conflict": conflict,
        "screen": screen,
        "filters": filters_of(request),
    }


def _strip(
    request: HttpRequest, corpus: Corpus, conflict: Conflict, undoable: Decision | None = None
) -> dict[str, Any]:
    return {
        "corpus": corpus,
        "conflict": conflict,
        "filters": filters_of(request),
        "part": open_part(request, corpus),
        "undoable": undoable or last_answer(request, corpus),
    }


@never_cache
@in_corpus
def next_conflict(request: HttpRequest, corpus: Corpus, after: int = 0) -> HttpResponse:
    current = _conflict(corpus, after) if after else None
    pk = queue.hand_out(user_of(request), open_part(request, corpus), current)
    if pk is None and open_part(request, corpus).exclude(pk=after).exists():
        messages.info(request, "The rest are with other people for now.")
    return go_to(request, corpus, pk)


@never_cache
@in_corpus
def preload(request: HttpRequest, corpus: Corpus, after: int) -> HttpResponse:
    current = _conflict(corpus, after)
    if pk := queue.hand_out(user_of(request), open_part(request, corpus), current, ahead=True):
        return render(request, "review/case.html", _case(request, corpus, _conflict(corpus, pk)))
    return HttpResponse(status=204)


@needs(ANNOTATORS)
@never_cache
@in_corpus
def review(request: HttpRequest, corpus: Corpus, pk: int) -> HttpResponse:
    status = 200
    if request.method == "POST":
        try:
            return _onward(request, corpus, _save(request, corpus, _conflict(corpus, pk)))
        except UserError as error:
            messages.error(request, str(error))
            status = error.status
    conflict = _conflict(corpus, pk)
    context = _case(request, corpus, conflict)
    screen = context["screen"]
    holder = None if screen.barred else queue.hold(user_of(request), conflict)
    context |= _strip(request, corpus, conflict, screen.undoable)
    context |= {"typed": request.POST, "holder": holder}
    return render(request, "review/conflict.html", context, status=status)


def _save(request: HttpRequest, corpus: Corpus, conflict: Conflict) -> int | None:
    """Returns the conflict to show next."""
    user = user_of(request)
    version, reply = read_reply(request.POST)
    if reply.action == Action.NOTE:
        decisions.add_note(conflict, user, reply.note)
        messages.success(request, "Note saved.")
        return conflict.pk
    # As one, so that a request that fails has saved nothing, and waits for an import only once.
    with writing():
        decision = decisions.decide(conflict, user, version, reply)
        conflict.refresh_from_db(fields=["state"])
        stays = decision.binding and conflict.state == Conflict.State.OPEN
        pk = conflict.pk if stays else queue.hand_out(user, open_part(request, corpus), conflict)
    saved = "Saved" if decision.binding else "Your opinion is saved"
    messages.success(request, f"{saved} for {conflict.speaker}: {decision.summary}.")
    if stays:
        messages.info(request, "The remaining sources still disagree.")
    return pk


def _onward(request: HttpRequest, corpus: Corpus, pk: int | None) -> HttpResponse:
    """Where the browser has the next conflict ready, it needs only the confirmation."""
    response = go_to(request, corpus, pk)
    if ready := request.headers.get(PRELOADED):
        conflict = _conflict(corpus, pk) if pk else None
        if conflict and ready == f"{conflict.pk}:{conflict.version}":
            return render(request, "review/strip.html", _strip(request, corpus, conflict))
        # Following the redirect in the background would use up its messages unseen.
        response.status_code = 204
    return response


@require_POST
@in_corpus
def reopen(request: HttpRequest, corpus: Corpus, pk: int) -> HttpResponse:
    conflict = _conflict(corpus, pk)
    with reporting(request):
        version, reply = read_reply(request.POST)
        decisions.reopen(conflict, user_of(request), version, reply.note)
        messages.success(request, f"Took back the answers on {conflict.speaker}.")
    return go_to(request, corpus, pk)


@needs(ANNOTATORS)
@require_POST
@in_corpus
def lookup(request: HttpRequest, corpus: Corpus, pk: int) -> HttpResponse:
    conflict = get_object_or_404(queue.conflicts_of(corpus), pk=pk, kind=Kind.IDENTITY)
    text, back = request.POST.get("text", ""), go_to(request, corpus, pk)
    with reporting(request):
        job = lookup_job_for(conflict, text, user_of(request).username, back["Location"])
        return redirect(announce(job))
    return back


urlpatterns = [
    path("conflicts/next/", next_conflict, name="next"),
    path("conflicts/<int:pk>/", review, name="review"),
    path("conflicts/<int:after>/next/", next_conflict, name="skip"),
    path("conflicts/<int:after>/preload/", preload, name="preload"),
    path("conflicts/<int:pk>/reopen/", reopen, name="reopen"),
    path("conflicts/<int:pk>/lookup/", lookup, name="lookup"),
]
