"""What sources say."""

from django.db import models

from curation.models.corpus import Speaker, Video
from curation.models.imports import Imported, Source


class Sourced(Imported):
    source = models.ForeignKey(Source, models.PROTECT, related_name="+", db_index=False)

    class Meta:
        abstract = True


class Record(Sourced):
    """A source's entry for one person. `speaker` is set where the source gives the corpus's id.

    `aliases` and `ids` hold one value a line. `searched` and `rank` come from search services.
    """

    key = models.TextField()
    speaker = models.ForeignKey(
        Speaker, models.PROTECT, null=True, related_name="records", db_index=False
    )
    name = models.TextField(blank=True)
    subset = models.TextField(blank=True)
    aliases = models.TextField(blank=True)
    ids = models.TextField(blank=True)
    description = models.TextField(blank=True)
    url = models.TextField(blank=True)
    picture = models.TextField(blank=True)
    sitelinks = models.IntegerField(null=True)
    searched = models.TextField(blank=True)
    rank = models.IntegerField(null=True)

    class Meta:
        indexes = [
            models.Index(
                "speaker", condition=models.Q(speaker__isnull=False), name="record_speaker"
            )
        ]


class RecordKey(models.Model):
    """The index by which records are found: a name's key, or a shared id."""

    record = models.ForeignKey(Record, models.PROTECT, related_name="keys")
    key = models.TextField()

    class Meta:
        indexes = [models.Index("key", "record", name="record_by_key")]


class Claim(Sourced):
    """One value from one source: on a person (record), a video, or an appearance (both).

    `value` is empty where `raw` could not be read. It was fetched when its import was made.
    """

    record = models.ForeignKey(Record, models.PROTECT, null=True, related_name="claims")
    video = models.ForeignKey(
        Video, models.PROTECT, null=True, related_name="claims", db_index=False
    )
    field = models.TextField()
    raw = models.TextField()
    value = models.TextField(blank=True)
    precision = models.TextField(blank=True)
    basis = models.TextField(blank=True)

    class Meta:
        indexes = [
            models.Index("video", condition=models.Q(video__isnull=False), name="claim_video")
        ]


class VideoText(Sourced):
    """A title and description. They live beside the claims because a service's text expires.

    `marks` then stand in for the title where candidates are compared with it.
    """

    video = models.ForeignKey(Video, models.PROTECT, related_name="texts")
    available = models.BooleanField()
    title = models.TextField(blank=True)
    marks = models.TextField(db_default="")
    description = models.TextField(blank=True)


class VoiceFlag(Imported):
    """What a model hears in `utterance`: a gender, an age or a stranger. It only ever asks."""

    speaker = models.ForeignKey(Speaker, models.PROTECT, related_name="voice_flags")
    utterance = models.ForeignKey("Utterance", models.PROTECT, null=True, related_name="+")
    about = models.TextField(db_default="gender")
    value = models.TextField()
    confidence = models.FloatField()
