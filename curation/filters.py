"""The filters that pages and the API share. They live in the URL."""

from typing import Any

import django_filters as filters
from django.db.models import Exists, OuterRef, Q, QuerySet

from curation.facts import Kind
from curation.models import AgeLabel, Appearance, Conflict, Speaker, Utterance, Vote
from curation.policy.agreement import VERDICTS
from curation.policy.outcome import Tier
from curation.values.names import words

TIERS = [(tier.value, tier.replace("_", " ")) for tier in Tier]
GENDERS = [(each, each) for each in ("female", "male", "non-binary")]
STATES = [*Conflict.State.choices, ("all", "In any state")]
LABELS = {
    "gender": ~Q(label__gender=""),
    "birth_year": Q(label__birth_year__isnull=False),
    "nationality": ~Q(label__nationality=""),
    "age": Q(label__ages__gt=0),
}
_LABEL_CHOICES = [(name, name.replace("_", " ")) for name in LABELS]


class Search(filters.CharFilter):
    """Every word must be in the speaker's name or id, whatever its accents and case."""

    def filter(self, qs: QuerySet[Any], value: str) -> QuerySet[Any]:
        for word in words(value or "")[:10]:
            qs = qs.filter(**{f"{self.field_name}__contains": word})
        return qs


class Subset(filters.CharFilter):
    """`-` stands for the speakers who are in none."""

    def filter(self, qs: QuerySet[Any], value: str) -> QuerySet[Any]:
        return qs.filter(**{self.field_name: "" if value == "-" else value}) if value else qs


class SpeakerFilter(filters.FilterSet):
    q = Search("search_text", label="Search")
    corpus = filters.CharFilter("corpus__name")
    subset = Subset()
    gender = filters.ChoiceFilter("label__gender", choices=GENDERS)
    gender_tier = filters.ChoiceFilter("label__gender_tier", choices=TIERS)
    birth_year_tier = filters.ChoiceFilter("label__birth_year_tier", choices=TIERS)
    has = filters.ChoiceFilter(choices=_LABEL_CHOICES, method="with_label")
    lacks = filters.ChoiceFilter(choices=_LABEL_CHOICES, method="with_label")
    source = filters.CharFilter(method="with_vote")
    field = filters.ChoiceFilter(choices=_LABEL_CHOICES[:2], method="narrows_vote")
    verdict = filters.ChoiceFilter(
        choices=[(each, each) for each in VERDICTS], method="narrows_vote"
    )

    def with_label(self, speakers: QuerySet[Speaker], name: str, label: str) -> QuerySet[Speaker]:
        return speakers.filter(LABELS[label] if name == "has" else ~LABELS[label])

    def with_vote(self, speakers: QuerySet[Speaker], name: str, source: str) -> QuerySet[Speaker]:
        asked = {key: self.form.cleaned_data.get(key) for key in ("source", "field", "verdict")}
        votes = Vote.objects.filter(**{key: value for key, value in asked.items() if value})
        return speakers.filter(pk__in=votes.values("speaker"))

    def narrows_vote(self, speakers: QuerySet[Speaker], name: str, value: str) -> QuerySet[Speaker]:
        return speakers


class ConflictFilter(filters.FilterSet):
    q = Search("speaker__search_text", label="Search")
    corpus = filters.CharFilter("speaker__corpus__name")
    subset = Subset("speaker__subset")
    kind = filters.ChoiceFilter(choices=[(kind.value, kind.heading) for kind in Kind])
    state = filters.ChoiceFilter(choices=STATES, method="in_state")

    def __init__(self, data: Any = None, *args: Any, **kwargs: Any) -> None:
        asked = dict(data.items()) if data else {}
        super().__init__(asked | {"state": asked.get("state") or "open"}, *args, **kwargs)

    def in_state(self, conflicts: QuerySet[Conflict], name: str, state: str) -> QuerySet[Conflict]:
        return conflicts if state == "all" else conflicts.filter(state=state)


class AgeFilter(filters.FilterSet):
    q = Search("speaker__search_text", label="Search")
    over = filters.NumberFilter(method="older")
    up_to = filters.NumberFilter("age", "lte")
    tier = filters.ChoiceFilter(choices=TIERS)

    def older(self, ages: QuerySet[AgeLabel], name: str, years: float) -> QuerySet[AgeLabel]:
        """The first band of the age table takes in newborns."""
        return ages.filter(age__gt=years) if years else ages


class AppearanceFilter(filters.FilterSet):
    q = Search("speaker__search_text", label="Search")
    video = filters.CharFilter("video__key")
    has = filters.ChoiceFilter(choices=[("utterances", "utterances")], method="with_utterances")

    def with_utterances(
        self, rows: QuerySet[Appearance], name: str, value: str
    ) -> QuerySet[Appearance]:
        return rows.filter(
            Exists(Utterance.objects.filter(appearance=OuterRef("pk"), imported__state="active"))
        )
