from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from curation.errors import UserError
from curation.models import Corpus, Job
from modeling.experiments.starting import start_from_web
from modeling.models import Experiment, Prediction, Run
from modeling.recipes.texts import BUILT_IN, LONGEST
from modeling.reports import results


def _numbers(help_text: str, **options: Any) -> serializers.DictField:
    child = serializers.FloatField(allow_null=True)
    return serializers.DictField(child=child, help_text=help_text, **options)


class ExperimentSerializer(serializers.ModelSerializer[Experiment]):
    corpus = serializers.CharField(source="corpus.name")
    release = serializers.CharField(source="release.version", allow_null=True)
    state = serializers.ChoiceField(Job.State.choices, source="job.state")
    progress = serializers.FloatField(source="job.progress", help_text="From 0 to 1.")
    error = serializers.CharField(source="job.error", allow_blank=True)
    page = serializers.CharField(source="get_absolute_url", help_text="The report's path.")
    tables = serializers.ListField(
        child=serializers.DictField(), help_text="Each table's split, counts and baselines."
    )
    about = serializers.DictField(help_text="Releases, versions and timings.")
    notes = serializers.SerializerMethodField()

    class Meta:
        model = Experiment
        fields = (
            *("id", "corpus", "release", "recipe", "title", "text", "seed", "created_at"),
            *("job", "state", "progress", "error", "page", "tables", "about", "notes"),
        )

    @extend_schema_field(serializers.ListField(child=serializers.CharField()))
    def get_notes(self, experiment: Experiment) -> list[str]:
        return results.notes(experiment)


class NewExperimentSerializer(serializers.Serializer[Experiment]):
    corpus = serializers.CharField(max_length=64)
    recipe = serializers.ChoiceField(BUILT_IN, required=False, help_text="A built-in recipe.")
    text = serializers.CharField(
        max_length=LONGEST, required=False, help_text="A recipe in TOML, in place of `recipe`."
    )
    release = serializers.CharField(max_length=64, required=False, help_text="Else a fresh one.")

    def create(self, validated_data: dict[str, Any]) -> Experiment:
        try:
            return start_from_web(Corpus.named(validated_data.pop("corpus")), **validated_data)
        except UserError as error:
            raise serializers.ValidationError({"detail": str(error)}) from error


class RunSerializer(serializers.ModelSerializer[Run]):
    metrics = _numbers("On the test set, by metric; null where undefined.")
    intervals = serializers.DictField(
        child=serializers.ListField(child=serializers.FloatField(allow_null=True)),
        help_text="The two ends of each metric's 95% interval.",
    )
    chosen = serializers.DictField(help_text="What cross-validation chose.")
    versus = _numbers("The paired comparison with its table's first run.", allow_null=True)

    class Meta:
        model = Run
        fields = (
            *("id", "experiment", "table", "task", "system", "embedding", "compensation"),
            *("predictor", "metrics", "intervals", "validation", "chosen", "versus", "seconds"),
        )


class PredictionSerializer(serializers.ModelSerializer[Prediction]):
    corpus = serializers.CharField(source="utterance.appearance.speaker.corpus.name")
    speaker_id = serializers.CharField(source="utterance.appearance.speaker.code")
    video_id = serializers.CharField(source="utterance.appearance.video.name")
    clip = serializers.CharField(source="utterance.clip")
    fold = serializers.IntegerField(
        allow_null=True, help_text="Null in the test set; else the fold that held it out."
    )
    value = serializers.FloatField(help_text="Years, or the probability of `male`.")

    class Meta:
        model = Prediction
        fields = (
            *("id", "run", "corpus", "speaker_id", "video_id", "clip", "fold"),
            *("true_age", "true_gender", "value"),
        )
