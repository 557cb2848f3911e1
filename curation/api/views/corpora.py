"""Corpora, their rules, and the figures of their dashboards."""

from collections.abc import Callable
from typing import Any

from rest_framework import mixins
from rest_framework.response import Response

from curation.api.base import Listed, Shape, beside, operation, route
from curation.api.serializers import corpora as shapes
from curation.api.serializers.imports import JobSerializer
from curation.api.serializers.releases import OtherAge, OtherTeam
from curation.ledger import leakage, mislabels, starting, statistics
from curation.models import Corpus, Job
from curation.releases.crosscheck import crosscheck
from curation.review import audit, progress, rules

Rows = list[dict[str, Any]]


class Corpora(mixins.RetrieveModelMixin, Listed):
    """Corpora, with their sizes and their rules for annotators."""

    queryset = Corpus.objects.all()
    serializer_class = shapes.CorpusSerializer
    lookup_field = "name"
    lookup_url_kwarg = "corpus"
    lookup_value_regex = "[^/]+"

    def get_queryset(self) -> Any:
        return super().get_queryset() if self.detail else Corpus.in_use()

    @operation(shapes.CorpusSerializer, takes=shapes.Rules)
    def partial_update(self, **changes: Any) -> Corpus:
        """Changes the rules for annotators."""
        corpus: Corpus = self.get_object()
        now = {name: getattr(corpus, name) for name in ("second_opinion", "guidelines")}
        rules.set_rules(corpus, self.user, **now | changes)
        return corpus

    @route("post")
    @operation(JobSerializer, 202, takes=shapes.Years)
    def years(self, first: int | None, last: int | None) -> Job:
        """Sets the corpus's years, and relabels it."""
        return starting.change_years(self.get_object(), first, last, self.user.username)

    @route("get")
    @operation(dict)
    def figures(self) -> dict[str, Any]:
        """What `voxledger status` prints, with the overview's tables and what is `withheld`."""
        corpus = self.get_object()
        withheld = [row._asdict() for row in statistics.withheld([corpus])]
        return statistics.status([corpus]) | statistics.overview(corpus) | {"withheld": withheld}

    @route("get")
    @operation(dict)
    def mislabels(self) -> dict[str, Any]:
        """The dashboard: `gender`, `between_sources`, `against_review` and `funnel`."""
        return mislabels.figures(self.get_object())

    @route("get")
    @operation(dict)
    def leakage(self) -> dict[str, Any]:
        """The `groups` of speakers, and the `leaks` between two of them."""
        return leakage.figures(self.get_object())

    @route("get", "leakage/people")
    @operation(shapes.CrossingPerson, asks=shapes.TwoGroups, paged=True)
    def leaked_people(self, **two: str) -> Response:
        """The people who have an id in each of two groups, likeliest first."""
        return self._crossing("people", leakage.describe_people, shapes.CrossingPerson, **two)

    @route("get", "leakage/videos")
    @operation(shapes.CrossingVideo, asks=shapes.TwoGroups, paged=True)
    def leaked_videos(self, **two: str) -> Response:
        """The videos that have a speaker in each of two groups."""
        return self._crossing("videos", leakage.describe_videos, shapes.CrossingVideo, **two)

    def _crossing(
        self, name: str, describe: Callable[..., Rows], shape: Shape, first: str, second: str
    ) -> Response:
        corpus = self.get_object()
        page = self.paginate_queryset(leakage.between(corpus, first, second)[name])
        described = describe(corpus, page, (first, second))
        return self.get_paginated_response(shape(described, many=True).data)

    @route("get")
    @operation(shapes.Annotator, paged=True)
    def progress(self) -> Rows:
        """How much each annotator has done."""
        return progress.by_annotator(self.get_object())

    @route("get")
    @operation(shapes.Agreement, paged=True)
    def agreement(self) -> Rows:
        """How first and blind second opinions compare."""
        return progress.agreement(self.get_object())

    @route("get")
    @operation(shapes.Audit, paged=True)
    def audits(self) -> Rows:
        """The measured error rate of each audited field."""
        return audit.results(self.get_object())

    @beside(audits, "post")
    @operation(shapes.Drawn, 201, takes=shapes.NewAudit)
    def draw_audit(self, field: str, size: int) -> dict[str, int]:
        """Puts a random sample of automatic labels in the queue."""
        return {"drawn": audit.draw(self.get_object(), self.user, field, size)}

    @route("get")
    @operation(OtherTeam, paged=True)
    def crosscheck(self) -> Rows:
        """How other teams' ages compare with the present labels."""
        return crosscheck(self.get_object())[0]

    @route("get", "crosscheck/ages")
    @operation(OtherAge, paged=True)
    def other_ages(self) -> Any:
        """The ages that another team has too, furthest apart first."""
        return crosscheck(self.get_object())[1]
