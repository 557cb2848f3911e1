"""Conflicts, the queue, and the history of answers."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import mixins

from curation.api import filters
from curation.api.base import InCorpus, Listed, Resource, beside, operation, route
from curation.api.serializers import review as shapes
from curation.api.serializers.imports import JobSerializer
from curation.facts import Action
from curation.fetching.lookup import lookup_job_for
from curation.jobs.queue import announce
from curation.models import Conflict, Decision, Job
from curation.review import bulk, decisions, opinions, queue
from curation.review.replies import Reply
from curation.review.screen import screen_for
from curation.team.roles import ANNOTATORS, CURATORS

_CONFLICTS = Conflict.objects.select_related("speaker__corpus", "other", "video")


def _with_screen(view: Resource, conflict: Conflict) -> Conflict:
    screen = vars(conflict)["screen"] = screen_for(conflict, view.user)
    for entry in screen.history:
        entry.conflict = conflict
    return conflict


def _saved(entries: Sequence[Decision]) -> dict[str, Any]:
    return {"batch": entries[0].batch, "decisions": [entry.pk for entry in entries]}


class Conflicts(Listed):
    """The open conflicts, unless `state` asks for others. `order=queue` is the annotators'."""

    queryset = _CONFLICTS
    serializer_class = shapes.ConflictSerializer
    filterset_class = filters.Conflicts

    @operation(shapes.OneConflictSerializer)
    def retrieve(self) -> Conflict:
        """A conflict with its evidence, options and history. Reading it holds nothing."""
        return _with_screen(self, self.get_object())

    @route("post", needs=ANNOTATORS)
    @operation(shapes.DecisionSerializer, 201, takes=shapes.Answer)
    def decide(self, version: int, action: str, records: list[str], **said: str) -> Decision:
        """Answers it. The answer is not `binding` while it awaits a second opinion."""
        reply = Reply(Action(action), records=tuple(records), **said)
        return decisions.decide(self.get_object(), self.user, version, reply)

    @route("post", needs=ANNOTATORS)
    @operation(shapes.DecisionSerializer, 201, takes=shapes.Note)
    def note(self, note: str) -> Decision:
        """Adds a note, which everyone can read."""
        return decisions.add_note(self.get_object(), self.user, note)

    @route("post")
    @operation(shapes.Saved, 201, takes=shapes.Reopening)
    def reopen(self, version: int, note: str) -> dict[str, Any]:
        """Takes back every answer and opinion."""
        return _saved(decisions.reopen(self.get_object(), self.user, version, note))

    @route("post", needs=ANNOTATORS)
    @operation(JobSerializer, 202, takes=shapes.LookUp)
    def lookup(self, text: str) -> Job:
        """Asks Wikidata for more candidates for an identity."""
        return announce(lookup_job_for(self.get_object(), text, self.user.username))


@extend_schema(filters=True)
class Queue(InCorpus):
    """Works through the part of a corpus's queue that the query's filters leave."""

    queryset = _CONFLICTS

    def _part(self) -> QuerySet[Conflict]:
        part = self.filter_queryset(queue.conflicts_of(self.corpus))
        return part.filter(state=Conflict.State.OPEN)

    @route("post", detail=False, needs=ANNOTATORS, filterset_class=queue.QueueFilter)
    @extend_schema(responses={200: shapes.OneConflictSerializer, 204: None})
    @operation(shapes.OneConflictSerializer, takes=shapes.Skipping)
    def next(self, after: int | None = None) -> Conflict | None:
        """Hands out the next free conflict and holds it for ten minutes; 204 if there is none."""
        own = queue.conflicts_of(self.corpus)
        current = None if after is None else get_object_or_404(own, pk=after)
        pk = queue.hand_out(self.user, self._part(), current)
        return _with_screen(self, _CONFLICTS.get(pk=pk)) if pk else None

    @route("get", detail=False, needs=CURATORS, filterset_class=queue.QueueFilter)
    @operation(shapes.BulkPreview, asks=shapes.BulkQuestion)
    def bulk(self, answer: str) -> bulk.Preview:
        """What one answer for all of these conflicts would save."""
        return bulk.preview(self.user, self._part(), answer)

    @beside(bulk, "post")
    @operation(shapes.Saved, 201, takes=shapes.BulkAnswer)
    def decide_all(self, answer: str, token: str, note: str) -> dict[str, Any]:
        """Saves what the preview with the same filters showed, or nothing."""
        return _saved(bulk.decide(self.user, self._part(), answer, token, note))


class Decisions(mixins.RetrieveModelMixin, Listed):
    """Answers, notes and undos, newest first, less others' opinions that must stay blind."""

    queryset = Decision.objects.none()
    serializer_class = shapes.DecisionSerializer
    filterset_class = filters.Decisions

    def get_queryset(self) -> QuerySet[Decision]:
        visible = opinions.visible_to(self.user).defer("seen").order_by("-pk")
        return visible.select_related("conflict__speaker__corpus", "undone_by")

    @route("post", needs=ANNOTATORS)
    @operation(shapes.DecisionSerializer, 201)
    def undo(self) -> Decision:
        """Takes back your own answer or, as a curator, anyone's."""
        return decisions.undo(self.get_object(), self.user)


class Batches(Resource):
    queryset = Decision.objects.none()
    lookup_field = "batch"
    lookup_value_regex = "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"

    @route("post")
    @operation(shapes.Saved, 201)
    def undo(self) -> dict[str, Any]:
        """Takes back those of a bulk decision's answers that still stand."""
        batch = UUID(self.kwargs["batch"])
        get_object_or_404(Decision.objects.filter(batch=batch)[:1])
        return _saved(bulk.undo(batch, self.user))
