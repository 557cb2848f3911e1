from rest_framework import serializers

from curation.models import Conflict, Speaker


class SpeakerSerializer(serializers.ModelSerializer[Speaker]):
    corpus = serializers.CharField(source="corpus.name")
    speaker_id = serializers.CharField(source="code")
    gender = serializers.CharField(source="label.gender")
    gender_tier = serializers.CharField(source="label.gender_tier")
    birth_year = serializers.IntegerField(source="label.birth_year", allow_null=True)
    birth_year_tier = serializers.CharField(source="label.birth_year_tier")
    nationality = serializers.CharField(source="label.nationality")
    nationality_tier = serializers.CharField(source="label.nationality_tier")

    class Meta:
        model = Speaker
        fields = [
            "id",
            "corpus",
            "speaker_id",
            "name",
            "subset",
            "gender",
            "gender_tier",
            "birth_year",
            "birth_year_tier",
            "nationality",
            "nationality_tier",
        ]


class ConflictSerializer(serializers.ModelSerializer[Conflict]):
    corpus = serializers.CharField(source="speaker.corpus.name")
    speakers = serializers.ListField(child=serializers.CharField())
    name = serializers.CharField(source="speaker.name")
    video_id = serializers.CharField(source="video.name", allow_null=True)

    class Meta:
        model = Conflict
        fields = [
            "id",
            "kind",
            "speakers",
            "name",
            "corpus",
            "video_id",
            "summary",
            "state",
            "reopened",
            "version",
        ]
