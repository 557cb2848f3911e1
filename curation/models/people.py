"""What is derived from a corpus as a whole: who may be who, and what its splits have in common."""

from django.db import models

from curation.models.corpus import Corpus, Speaker


class Survey(models.Model):
    """Names the active `imports` that the other tables of this module were derived from.

    `groups` gives each group's kind and size.
    """

    corpus = models.OneToOneField(Corpus, models.PROTECT, primary_key=True, related_name="+")
    imports = models.JSONField()
    groups = models.JSONField()


class Pair(models.Model):
    """One sign that two ids are one person. The `speaker` has the lesser id."""

    corpus = models.ForeignKey(Corpus, models.PROTECT, related_name="+")
    speaker = models.ForeignKey(Speaker, models.PROTECT, related_name="+")
    other = models.ForeignKey(Speaker, models.PROTECT, related_name="+")
    sign = models.TextField()
    points = models.SmallIntegerField()
    text = models.TextField(blank=True)


class GroupMember(models.Model):
    """The speaker is in a group: a side of a split, a subset, a collection or a trial list."""

    corpus = models.ForeignKey(Corpus, models.PROTECT, related_name="+", db_index=False)
    speaker = models.ForeignKey(Speaker, models.PROTECT, related_name="+", db_index=False)
    group = models.TextField()

    class Meta:
        indexes = [
            models.Index("corpus", "group", "speaker", name="group_members"),
            models.Index("speaker", "group", name="speaker_groups"),
        ]


class Crossing(models.Model):
    """What two groups have in common: how many `ids`, and the videos with one id of each."""

    corpus = models.ForeignKey(Corpus, models.PROTECT, related_name="+")
    first = models.TextField()
    second = models.TextField()
    ids = models.IntegerField()
    video_count = models.IntegerField()
    videos = models.JSONField()
