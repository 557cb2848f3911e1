"""What the default policy derives. All of it can be rebuilt."""

from django.db import models

from curation.models.corpus import Speaker, Video
from curation.models.evidence import Record


class Link(models.Model):
    """ "This record is that speaker", or is not, or may be."""

    speaker = models.ForeignKey(Speaker, models.PROTECT, related_name="links")
    record = models.ForeignKey(Record, models.PROTECT, related_name="links")
    state = models.TextField()
    score = models.SmallIntegerField()
    reasons = models.TextField()


class SpeakerLabel(models.Model):
    """A speaker's labels. A tier is empty where there is no label.

    The last four fields are the dashboards': the corpus's gender against ours, and the
    speaker's `share` of the tallies.
    """

    speaker = models.OneToOneField(Speaker, models.PROTECT, primary_key=True, related_name="label")
    gender = models.TextField(blank=True)
    gender_tier = models.TextField(blank=True)
    birth_year = models.SmallIntegerField(null=True)
    birth_year_tier = models.TextField(blank=True)
    nationality = models.TextField(blank=True)
    nationality_tier = models.TextField(blank=True)
    ages = models.IntegerField(help_text="How many of the speaker's appearances have an age.")
    listed_gender = models.TextField(blank=True)
    found_gender = models.TextField(blank=True)
    gender_review = models.TextField(blank=True)
    share = models.TextField()


class AgeLabel(models.Model):
    """What is known of an appearance's age and date.

    It has no video where a speaker has a stated age and no appearances. Without an age, `gap`
    says what it lacks.
    """

    speaker = models.ForeignKey(Speaker, models.PROTECT, related_name="ages")
    video = models.ForeignKey(Video, models.PROTECT, null=True, related_name="+")
    age = models.FloatField(null=True)
    age_min = models.FloatField(null=True)
    age_max = models.FloatField(null=True)
    recording_year = models.SmallIntegerField(null=True)
    tier = models.TextField(blank=True)
    gap = models.TextField(blank=True)

    class Meta:
        indexes = [
            models.Index(
                "speaker", "age", "tier", condition=models.Q(age__isnull=False), name="age_known"
            )
        ]


class Vote(models.Model):
    """How one source's claims on a speaker compare with other origins', and with a decision."""

    speaker = models.ForeignKey(Speaker, models.PROTECT, related_name="votes", db_index=False)
    source = models.TextField()
    field = models.TextField()
    value = models.TextField()
    verdict = models.TextField()
    review = models.TextField(blank=True)

    class Meta:
        indexes = [
            models.Index(
                "speaker", "source", "field", "value", "verdict", "review", name="vote_of_speaker"
            )
        ]


class Tally(models.Model):
    """One cell of a running total. `cell` is a JSON list."""

    corpus = models.ForeignKey("Corpus", models.PROTECT, related_name="+", db_index=False)
    name = models.TextField()
    cell = models.TextField()
    count = models.IntegerField()

    class Meta:
        indexes = [models.Index("corpus", "name", name="tally_name")]
