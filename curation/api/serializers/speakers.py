from rest_framework import serializers as s

from curation.api.serializers.shapes import number, one_of, shape, text, texts
from curation.facts import Action
from curation.matching.match import LinkState
from curation.models import AgeLabel, Appearance, Speaker, Utterance
from curation.releases.exclusions import exclusion_of
from curation.review import corrections


class SpeakerSerializer(s.ModelSerializer[Speaker]):
    corpus = s.CharField(source="corpus.name")
    speaker_id = s.CharField(source="code", help_text="The corpus's own id.")
    gender = text(source="label.gender")
    gender_tier = text(source="label.gender_tier")
    birth_year = s.IntegerField(source="label.birth_year", allow_null=True)
    birth_year_tier = text(source="label.birth_year_tier")
    nationality = text("ISO codes, joined by `|`.", source="label.nationality")
    nationality_tier = text(source="label.nationality_tier")

    class Meta:
        model = Speaker
        fields: tuple[str, ...] = (
            *("id", "corpus", "speaker_id", "name", "subset", "gender", "gender_tier"),
            *("birth_year", "birth_year_tier", "nationality", "nationality_tier"),
        )


class OneSpeakerSerializer(SpeakerSerializer):
    version = s.SerializerMethodField(help_text="To send with a correction.")
    excluded = s.SerializerMethodField(help_text="Whether future releases leave the person out.")

    class Meta(SpeakerSerializer.Meta):
        fields = (*SpeakerSerializer.Meta.fields, "version", "excluded")

    def get_version(self, speaker: Speaker) -> int:
        return corrections.version_of(speaker)

    def get_excluded(self, speaker: Speaker) -> bool:
        return exclusion_of(speaker) is not None


class AgeSerializer(s.ModelSerializer[AgeLabel]):
    speaker_id = s.CharField(source="speaker.code")
    video_id = s.CharField(source="video.name", allow_null=True)
    age_tier = s.CharField(source="tier")

    class Meta:
        model = AgeLabel
        fields = (
            *("speaker_id", "video_id", "age", "age_min", "age_max", "recording_year"),
            "age_tier",
        )


class AppearanceSerializer(s.ModelSerializer[Appearance]):
    speaker_id = s.CharField(source="speaker.code")
    video_id = s.CharField(source="video.name")
    url = text("Empty unless the video is YouTube's.", source="video.url")

    class Meta:
        model = Appearance
        fields = ("id", "speaker_id", "video_id", "url")


class ClipSerializer(s.ModelSerializer[Utterance]):
    speaker_id = s.CharField(source="appearance.speaker.code")
    video_id = s.CharField(source="appearance.video.name")
    has_audio = s.SerializerMethodField()

    class Meta:
        model = Utterance
        fields = ("id", "speaker_id", "video_id", "clip", "seconds", "has_audio")

    def get_has_audio(self, clip: Utterance) -> bool:
        return bool(clip.path)


def _claim() -> dict[str, s.CharField]:
    return {
        "source": s.CharField(source="source.name"),
        "field": s.CharField(),
        "raw": text("As given."),
        "value": text("As parsed; empty where it could not be read."),
        "precision": text(),
        "basis": text(),
    }


Claim = shape("Claim", **_claim())
PastClaim = shape(
    "PastClaim",
    **_claim(),
    record=text("The source's own id.", source="record.key"),
    state=text("Its link's state, or else `withdrawn` or `superseded`."),
    imported=s.IntegerField(source="imported_id"),
    fetched_at=s.DateTimeField(source="imported.created_at"),
)
Record = shape(
    "Record",
    handle=text("Names it in an answer's `records`."),
    source=s.CharField(source="source.name"),
    **{name: text() for name in ("key", "name", "description", "url", "picture")},
    ids=texts(),
    claims=Claim(many=True),
)
Link = shape(
    "Link", state=one_of(LinkState), score=s.IntegerField(), reasons=texts(), record=Record()
)
Video = shape(
    "Video",
    video_id=s.CharField(source="video.name"),
    url=text(source="video.url"),
    title=text(source="text.title", allow_null=True),
    description=text(source="text.description", allow_null=True),
    claims=Claim(many=True),
    **{name: number(source=f"age.{name}") for name in ("age", "age_min", "age_max")},
    recording_year=s.IntegerField(source="age.recording_year", allow_null=True),
    age_tier=text(source="age.tier", allow_null=True),
    clip=s.IntegerField(source="clip.pk", allow_null=True, help_text="A clip that has audio."),
)
Correction = shape(
    "Correction",
    version=s.IntegerField(help_text="The speaker's, as it was read."),
    action=one_of([Action.CHOOSE, Action.WRONG_PERSON], default=Action.CHOOSE.value),
    subject=one_of([*corrections.OF_SPEAKER, *corrections.OF_VIDEO], required=False),
    video_id=text("For a recording date, an age or a wrong person.", default=""),
    value=text(default=""),
    citation=text("Where the value comes from.", default=""),
    note=text(default=""),
)
