"""What the API's lists add to the pages' filters."""
# mypy: allow-subclassing-any

from typing import Any

import django_filters as filters
from django.db.models import QuerySet

from curation import filters as shared
from curation.models import Appearance, Corpus, Import, Job, Speaker
from curation.review import history, queue


class Speakers(shared.SpeakerFilter):
    speaker_id = filters.CharFilter("code")


class Ages(shared.AgeFilter):
    speaker_id = filters.CharFilter("speaker__code")


class Appearances(shared.AppearanceFilter):
    speaker_id = filters.CharFilter("speaker__code")

    def filter_queryset(self, rows: QuerySet[Appearance]) -> Any:
        self.plan_for(self.request.parser_context["view"].corpus)
        return super().filter_queryset(rows)


class Clips(filters.FilterSet):
    speaker_id = filters.CharFilter(method="of_speaker")
    video = filters.CharFilter("appearance__video__key")

    def of_speaker(self, clips: QuerySet[Any], name: str, code: str) -> QuerySet[Any]:
        """Starts from the speaker, where a join would go through all clips in order."""
        own = Appearance.objects.filter(speaker__in=Speaker.objects.filter(code=code))
        return clips.filter(appearance__in=own)


class Conflicts(queue.QueueFilter):
    speaker_id = filters.CharFilter("speaker__code")
    order = filters.ChoiceFilter(choices=[("queue", "queue")], method="in_order")

    def in_order(self, conflicts: QuerySet[Any], name: str, value: str) -> QuerySet[Any]:
        """With the corpus given by its key, the queue's index is already in this order."""
        corpora = Corpus.objects.values_list("pk", flat=True)
        if corpus := self.data.get("corpus"):
            corpora = corpora.filter(name=corpus.strip())
        return conflicts.filter(corpus__in=list(corpora)).order_by(*queue.ORDER)


class Decisions(history.DecisionFilter):
    speaker_id = filters.CharFilter("conflict__speaker__code")
    conflict = filters.NumberFilter("conflict__pk")


class Imports(filters.FilterSet):
    corpus = filters.CharFilter("corpus__name")
    source = filters.CharFilter("source__name")
    state = filters.ChoiceFilter(choices=Import.State.choices)


class Jobs(filters.FilterSet):
    kind = filters.CharFilter()
    username = filters.CharFilter()
    state = filters.ChoiceFilter(choices=Job.State.choices)


class Events(filters.FilterSet):
    username = filters.CharFilter()
