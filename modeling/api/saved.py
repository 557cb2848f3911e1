"""Saved models, their answers for uploaded audio, and scored corpora."""

from typing import Any

from django.shortcuts import get_object_or_404
from django_filters import rest_framework as filters
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiResponse, extend_schema, extend_schema_field
from rest_framework import serializers, status, viewsets
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from curation.errors import UserError
from curation.jobs import queue
from curation.models import Corpus, Job
from curation.team.roles import ANYONE, Needs
from modeling.experiments.dropped import MOST_FILES, answers_for
from modeling.experiments.following import start_saving, start_scoring
from modeling.models import Run, SavedModel, Score, Scoring

_ANSWER = ("age", "age_low", "age_high", "gender", "gender_probability", "message")
_REFUSED = {400: OpenApiResponse(dict, "`detail` says why.")}


def _key() -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=2**62)


class SavedModelSerializer(serializers.ModelSerializer[SavedModel]):
    state = serializers.ChoiceField(Job.State.choices, source="job.state")
    error = serializers.CharField(source="job.error", allow_blank=True)
    page = serializers.CharField(source="get_absolute_url")
    about = serializers.DictField(help_text="The facts on its card, once it is saved.")

    class Meta:
        model = SavedModel
        fields = ("id", "experiment", "runs", "job", "state", "error", "page", "about")


class NewModelSerializer(serializers.Serializer[Any]):
    runs = serializers.ListField(
        child=_key(), min_length=1, max_length=2, help_text="An age run, a gender run, or both."
    )


@extend_schema_field(OpenApiTypes.BINARY)
class AudioFile(serializers.FileField):
    pass


class AudioSerializer(serializers.Serializer[Any]):
    audio = serializers.ListField(child=AudioFile(), min_length=1, max_length=MOST_FILES)


class AnswerSerializer(serializers.ModelSerializer[Score]):
    path = serializers.CharField(help_text="The uploaded file's name.")

    class Meta:
        model = Score
        fields = ("path", *_ANSWER)


class ScoringSerializer(serializers.ModelSerializer[Scoring]):
    corpus = serializers.CharField(source="corpus.name")
    state = serializers.ChoiceField(Job.State.choices, source="job.state")
    progress = serializers.FloatField(source="job.progress", help_text="From 0 to 1.")
    error = serializers.CharField(source="job.error", allow_blank=True)

    class Meta:
        model = Scoring
        fields = ("id", "corpus", "model", "model_name", "job", "state", "progress", "error")


class NewScoringSerializer(serializers.Serializer[Any]):
    model = _key()
    corpus = serializers.CharField(max_length=64)


class ScoreSerializer(serializers.ModelSerializer[Score]):
    speaker_id = serializers.CharField(source="utterance.appearance.speaker.code")
    video_id = serializers.CharField(source="utterance.appearance.video.name")
    clip = serializers.CharField(source="utterance.clip")

    class Meta:
        model = Score
        fields = ("id", "scoring", "speaker_id", "video_id", "clip", *_ANSWER)


class ScoreFilter(filters.FilterSet):  # type: ignore[misc]
    scoring = filters.NumberFilter("scoring__pk")
    speaker_id = filters.CharFilter("utterance__appearance__speaker__code")


@extend_schema(tags=["models"])
class SavedModels(viewsets.ReadOnlyModelViewSet[SavedModel]):
    """Runs that were refitted on all labelled speakers."""

    queryset = SavedModel.objects.select_related("job", "experiment__corpus").prefetch_related(
        "runs"
    )
    serializer_class = SavedModelSerializer
    needs = Needs()

    @extend_schema(request=NewModelSerializer, responses={202: SavedModelSerializer} | _REFUSED)
    def create(self, request: Request) -> Response:
        """Queues the saving of a model. Ask for it again until its `state` is `done`."""
        asked = NewModelSerializer(data=request.data)
        asked.is_valid(raise_exception=True)
        runs = list(Run.objects.filter(pk__in=asked.validated_data["runs"]))
        if len(runs) < len(asked.validated_data["runs"]):
            raise UserError("Each id must be that of another run.")
        saved = start_saving(runs, request.user.get_username())
        queue.announce(saved.job)
        return Response(self.get_serializer(saved).data, status.HTTP_202_ACCEPTED)

    @extend_schema(request=AudioSerializer, responses={200: AnswerSerializer(many=True)} | _REFUSED)
    @action(["post"], True, parser_classes=[MultiPartParser], pagination_class=None, needs=ANYONE)
    def predict(self, request: Request, pk: str) -> Response:
        """The model's answers for some audio files, which are not kept."""
        saved = get_object_or_404(SavedModel.ready(), pk=self.get_object().pk)
        return Response(answers_for(saved, request.FILES.getlist("audio")))


@extend_schema(tags=["models"])
class Scorings(viewsets.ReadOnlyModelViewSet[Scoring]):
    """Corpora that a saved model has heard in full, or is hearing."""

    queryset = Scoring.objects.select_related("job", "corpus")
    serializer_class = ScoringSerializer

    @extend_schema(request=NewScoringSerializer, responses={202: ScoringSerializer} | _REFUSED)
    def create(self, request: Request) -> Response:
        """Queues a scoring. Ask for it again until its `state` is `done`."""
        asked = NewScoringSerializer(data=request.data)
        asked.is_valid(raise_exception=True)
        saved = SavedModel.ready().filter(pk=asked.validated_data["model"]).first()
        if saved is None:
            raise UserError("No model with that id has been saved.")
        corpus = Corpus.named(asked.validated_data["corpus"])
        scoring = start_scoring(saved, corpus, request.user.get_username())
        queue.announce(scoring.job)
        return Response(self.get_serializer(scoring).data, status.HTTP_202_ACCEPTED)


@extend_schema(tags=["models"])
class Scores(viewsets.ReadOnlyModelViewSet[Score]):
    """A scoring's answers for single utterances. They are never labels."""

    queryset = Score.objects.select_related(
        "utterance__appearance__speaker", "utterance__appearance__video"
    )
    serializer_class = ScoreSerializer
    filterset_class = ScoreFilter
