"""The filters that pages and the API share. They live in the URL."""

from collections.abc import Iterable
from typing import Any

import django_filters as filters
from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery

from curation.facts import Kind
from curation.ledger.mislabels import funnel
from curation.models import (
    AgeLabel,
    Appearance,
    Conflict,
    Corpus,
    GroupMember,
    Import,
    Speaker,
    SpeakerListing,
    Utterance,
    Vote,
)
from curation.policy.outcome import Tier
from curation.policy.scrutiny import DISPUTED, REVIEWS, STAGES, VERDICTS, Gap
from curation.values.names import words

TIERS = [(tier.value, tier.replace("_", " ")) for tier in Tier]
GENDERS = [(each, each) for each in ("female", "male", "non-binary")]
STATES = [*Conflict.State.choices, ("all", "In any state")]
LABELS = {
    "gender": Q(label__gender__gt=""),
    "birth_year": Q(label__birth_year__isnull=False),
    "nationality": Q(label__nationality__gt=""),
    "age": Q(label__ages__gt=0),
}
_LABEL_CHOICES = [(name, name.replace("_", " ")) for name in LABELS]


def _choices(names: Iterable[str]) -> list[tuple[str, str]]:
    return [(str(name), name.replace("_", " ")) for name in names]


def _holding(field: str, text: str) -> Q:
    return Q(*((f"{field}__contains", word) for word in words(text or "")[:10]))


class Search(filters.CharFilter):
    """Every word must be in the speaker's name or id, whatever its accents and case."""

    def __init__(self, field_name: str) -> None:
        super().__init__(field_name, label="Search")

    def filter(self, qs: QuerySet[Any], value: str) -> QuerySet[Any]:
        return qs.filter(_holding(self.field_name, value))


class ConflictSearch(Search):
    """Either speaker of a pair will do. `field_name` leads to the conflict."""

    def filter(self, qs: QuerySet[Any], value: str) -> QuerySet[Any]:
        if not (wanted := _holding("search_text", value)):
            return qs
        # Subqueries, since a join would look a speaker up for every conflict.
        named = Speaker.objects.filter(wanted)
        pairs = Conflict.objects.filter(Exists(named.filter(pk=OuterRef("other"))), other__gt=0)
        way = f"{self.field_name}__".removeprefix("pk__")
        return qs.filter(Q((f"{way}speaker__in", named)) | Q((f"{way}pk__in", pairs)))


class Subset(filters.CharFilter):
    """`-` stands for the speakers who are in none."""

    def filter(self, qs: QuerySet[Any], value: str) -> QuerySet[Any]:
        return qs.filter(**{self.field_name: "" if value == "-" else value}) if value else qs


class Nationality(filters.CharFilter):
    """One of the speaker's countries, by its ISO code; `-` stands for none."""

    def filter(self, qs: QuerySet[Any], value: str) -> QuerySet[Any]:
        if value == "-":
            return qs.filter(**{self.field_name: ""})
        name, code = self.field_name, (value or "").upper()
        places = {"exact": code, "startswith": f"{code}|", "endswith": f"|{code}"}
        found = Q(**{f"{name}__contains": f"|{code}|"})
        for lookup, text in places.items():
            found |= Q(**{f"{name}__{lookup}": text})
        return qs.filter(found) if code else qs


class Check(filters.ChoiceFilter):
    """How the corpus's gender compares with ours. `field_name` leads to the speaker's labels."""

    def __init__(self, field_name: str, **kwargs: Any) -> None:
        super().__init__(field_name, choices=_choices(self._conditions(field_name)), **kwargs)

    @staticmethod
    def _conditions(label: str) -> dict[str, Q]:
        listed, found = f"{label}__listed_gender", f"{label}__found_gender"
        compared = Q(**{f"{found}__in": [gender for gender, _ in GENDERS]})
        agrees = Q(**{found: F(listed)})
        non_binary = Q(**{listed: "non-binary"}) | Q(**{found: "non-binary"})
        return {
            "compared": compared,
            "agrees": compared & agrees,
            "differs": compared & ~agrees,
            "to_or_from_non_binary": compared & ~agrees & non_binary,
            "disputed": Q(**{found: DISPUTED}),
            "unchecked": Q(**{found: ""}),
        }

    def filter(self, qs: QuerySet[Any], value: str) -> QuerySet[Any]:
        if not value:
            return qs
        has_gender = Q(**{f"{self.field_name}__listed_gender__gt": ""})
        return qs.filter(has_gender, self._conditions(self.field_name)[value])


class SpeakerFilter(filters.FilterSet):
    q = Search("search_text")
    corpus = filters.CharFilter("corpus__name")
    subset = Subset()
    gender = filters.ChoiceFilter("label__gender", choices=GENDERS)
    gender_tier = filters.ChoiceFilter("label__gender_tier", choices=TIERS)
    birth_year_tier = filters.ChoiceFilter("label__birth_year_tier", choices=TIERS)
    has = filters.ChoiceFilter(choices=_LABEL_CHOICES, method="with_label")
    lacks = filters.ChoiceFilter(choices=_LABEL_CHOICES, method="with_label")
    nationality = Nationality("label__nationality")
    check = Check("label")
    listed = filters.ChoiceFilter("label__listed_gender", choices=GENDERS)
    found = filters.ChoiceFilter("label__found_gender", choices=GENDERS)
    source = filters.CharFilter(method="with_vote")
    versus = filters.CharFilter(method="narrows_vote")
    field = filters.ChoiceFilter(choices=_LABEL_CHOICES[:2], method="narrows_vote")
    verdict = filters.ChoiceFilter(choices=_choices(VERDICTS), method="narrows_vote")
    review = filters.ChoiceFilter(choices=_choices(REVIEWS), method="narrows_vote")
    group = filters.CharFilter(method="in_group")
    also_in = filters.CharFilter(method="in_group")

    def with_label(self, speakers: QuerySet[Speaker], name: str, label: str) -> QuerySet[Speaker]:
        return speakers.filter(LABELS[label] if name == "has" else ~LABELS[label])

    def with_vote(self, speakers: QuerySet[Speaker], name: str, source: str) -> QuerySet[Speaker]:
        """With `versus`, the verdict is against that one source instead of all other origins."""
        asked = {key: value for key, value in self.form.cleaned_data.items() if value}
        keys = ("source", "field", "review", *["verdict"] * ("versus" not in asked))
        votes = Vote.objects.filter(**{key: asked[key] for key in keys if key in asked})
        if "versus" in asked:
            same = Q(value=OuterRef("value"))
            verdict = {"agrees": same, "differs": ~same}.get(asked.get("verdict", ""), Q())
            theirs = Vote.objects.filter(speaker=OuterRef("speaker"), field=OuterRef("field"))
            votes = votes.filter(Exists(theirs.filter(verdict, source=asked["versus"])))
        return speakers.filter(Exists(votes.filter(speaker=OuterRef("pk"))))

    def in_group(self, speakers: QuerySet[Speaker], name: str, group: str) -> QuerySet[Speaker]:
        return speakers.filter(
            Exists(GroupMember.objects.filter(speaker=OuterRef("pk"), group=group))
        )

    def narrows_vote(self, speakers: QuerySet[Speaker], name: str, value: str) -> QuerySet[Speaker]:
        return speakers


class ConflictFilter(filters.FilterSet):
    q = ConflictSearch("pk")
    corpus = filters.CharFilter("corpus__name")
    subset = Subset("speaker__subset")
    kind = filters.ChoiceFilter(choices=[(kind.value, kind.heading) for kind in Kind])
    state = filters.ChoiceFilter(choices=STATES, method="in_state")
    about = filters.ChoiceFilter(choices=_LABEL_CHOICES[:2], method="about_label")
    nationality = Nationality("speaker__label__nationality")
    check = Check("speaker__label")
    listed = filters.ChoiceFilter("speaker__label__listed_gender", choices=GENDERS)
    found = filters.ChoiceFilter("speaker__label__found_gender", choices=GENDERS)

    def __init__(self, data: Any = None, *args: Any, **kwargs: Any) -> None:
        asked = dict(data.items()) if data else {}
        super().__init__(asked | {"state": asked.get("state") or "open"}, *args, **kwargs)

    def about_label(self, rows: QuerySet[Conflict], name: str, label: str) -> QuerySet[Conflict]:
        return rows.filter(kind__in=[label, *[Kind.MISLABEL] * (label == Kind.GENDER)])

    def in_state(self, conflicts: QuerySet[Conflict], name: str, state: str) -> QuerySet[Conflict]:
        return conflicts if state == "all" else conflicts.filter(state=state)


class AgeFilter(filters.FilterSet):
    q = Search("speaker__search_text")
    over = filters.NumberFilter(method="older")
    up_to = filters.NumberFilter("age", "lte")
    tier = filters.ChoiceFilter(choices=TIERS)
    once = filters.ChoiceFilter(choices=_choices(["per_speaker_and_age"]), method="first_only")

    def first_only(self, ages: QuerySet[AgeLabel], name: str, value: str) -> QuerySet[AgeLabel]:
        same = AgeLabel.objects.filter(speaker=OuterRef("speaker"), age=OuterRef("age"))
        return ages.exclude(Exists(same.filter(pk__lt=OuterRef("pk"))))

    def older(self, ages: QuerySet[AgeLabel], name: str, years: float) -> QuerySet[AgeLabel]:
        """The first band of the age table takes in newborns."""
        return ages.filter(age__gt=years) if years else ages


class AppearanceFilter(filters.FilterSet):
    q = Search("speaker__search_text")
    video = filters.CharFilter("video__key")
    has = filters.ChoiceFilter(choices=[("utterances", "utterances")], method="with_utterances")
    once = filters.ChoiceFilter(choices=_choices(["per_video"]), method="first_only")
    reaches = filters.ChoiceFilter(choices=_choices(STAGES), method="in_stage")
    lost = filters.ChoiceFilter(choices=_choices(Gap), method="with_gap")

    plentiful = False
    """Set where so many rows fit that going through all in order soon fills a page."""

    def plan_for(self, corpus: Corpus) -> int | None:
        """Chooses the quicker way to the rows. Returns how many there are, if that is known."""
        asked = [(name, self.data[name]) for name in self.filters if self.data.get(name)]
        if self.errors or not asked:
            return None
        totals = self._totals(corpus)
        fewest = min((totals[each] for each in asked if each in totals), default=0)
        # One way costs as much as all the rows that fit, the other as the gaps in one page of them.
        self.plentiful = fewest**2 > 10 * corpus.inventory.get("appearances", 0)
        return totals.get(asked[0]) if len(asked) == 1 else None

    @staticmethod
    def _totals(corpus: Corpus) -> dict[tuple[str, str], int]:
        """By filter and value, where a running total spares counting the whole corpus."""
        known = {
            ("once", "per_video"): corpus.inventory.get("videos", 0),
            ("has", "utterances"): corpus.inventory.get("appearances_with_utterances", 0),
        }
        for stage in funnel(corpus):
            known["reaches", stage["stage"]] = stage["appearances"]
            known |= {("lost", gap): count for gap, count in stage["lost"].items()}
        return known

    def first_only(self, rows: QuerySet[Appearance], name: str, value: str) -> QuerySet[Appearance]:
        same = Appearance.objects.filter(
            video=OuterRef("video"), speaker__corpus=OuterRef("speaker__corpus"), listed=True
        )
        return rows.exclude(Exists(same.filter(pk__lt=OuterRef("pk"))))

    def in_stage(self, rows: QuerySet[Appearance], name: str, stage: str) -> QuerySet[Appearance]:
        passed = list(STAGES)[: list(STAGES).index(stage) + 1]
        lost = [gap for each in passed for gap in STAGES[each]]
        return self._labelled(rows, ~Q(gap__in=lost)) if lost else rows

    def with_gap(self, rows: QuerySet[Appearance], name: str, gap: str) -> QuerySet[Appearance]:
        if gap == Gap.NO_EVIDENCE:
            labels = AgeLabel.objects.filter(speaker=OuterRef("speaker"), video=OuterRef("video"))
            return rows.exclude(Exists(labels))
        return self._labelled(rows, Q(gap=gap))

    def with_utterances(
        self, rows: QuerySet[Appearance], name: str, value: str
    ) -> QuerySet[Appearance]:
        lists = Import.objects.filter(state=Import.State.ACTIVE, report__read__utterances__gt=0)
        # Naming their speakers first skips the others' appearances in the index.
        named = SpeakerListing.objects.filter(imported__in=lists).values("speaker__code")
        clips = Utterance.objects.filter(appearance=OuterRef("pk"), imported__state="active")
        if self.plentiful:
            first = Subquery(named.order_by("speaker__code")[:1])
            return rows.filter(Exists(clips), speaker__code__gte=first)
        return rows.filter(Exists(clips), speaker__code__in=named)

    def _labelled(self, rows: QuerySet[Appearance], condition: Q) -> QuerySet[Appearance]:
        labels = AgeLabel.objects.filter(condition)
        same = {"speaker": OuterRef("speaker"), "video": OuterRef("video")}
        if self.plentiful:
            return rows.filter(Exists(labels.filter(**same)))
        pks = labels.values(appearance=Subquery(Appearance.objects.filter(**same).values("pk")))
        return rows.filter(speaker__code__in=labels.values("speaker__code"), pk__in=pks)
