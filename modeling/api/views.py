from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import routers, status, viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from modeling.api import clips, filters, saved, serializers
from modeling.models import Experiment, Prediction, Run


@extend_schema(tags=["experiments"])
class Experiments(viewsets.ReadOnlyModelViewSet[Experiment]):
    """Recipes tried on releases, finished or not."""

    queryset = Experiment.objects.select_related("corpus", "release", "job").defer("unusable")
    serializer_class = serializers.ExperimentSerializer
    filterset_class = filters.ExperimentFilter

    @extend_schema(
        request=serializers.NewExperimentSerializer,
        responses={
            202: serializers.ExperimentSerializer,
            400: OpenApiResponse(dict, "The recipe, corpus or release cannot be used."),
        },
    )
    def create(self, request: Request) -> Response:
        """Queues an experiment. Ask for it again until its `state` is `done`."""
        asked = serializers.NewExperimentSerializer(data=request.data)
        asked.is_valid(raise_exception=True)
        experiment = asked.save(username=request.user.get_username())
        return Response(self.get_serializer(experiment).data, status.HTTP_202_ACCEPTED)


@extend_schema(tags=["experiments"])
class Runs(viewsets.ReadOnlyModelViewSet[Run]):
    """Each system's result in an experiment."""

    queryset = Run.objects.defer("details")
    serializer_class = serializers.RunSerializer
    filterset_class = filters.RunFilter


@extend_schema(tags=["experiments"])
class Predictions(viewsets.ReadOnlyModelViewSet[Prediction]):
    """Runs' answers for single utterances. They are never labels."""

    queryset = Prediction.objects.select_related(
        "utterance__appearance__speaker__corpus", "utterance__appearance__video"
    )
    serializer_class = serializers.PredictionSerializer
    filterset_class = filters.PredictionFilter


router = routers.SimpleRouter()
router.register("experiments", Experiments, "api-experiment")
router.register("runs", Runs, "api-run")
router.register("predictions", Predictions, "api-prediction")
router.register("clips", clips.Audio, "api-clip")
router.register("models", saved.SavedModels, "api-model")
router.register("scorings", saved.Scorings, "api-scoring")
router.register("scores", saved.Scores, "api-score")
