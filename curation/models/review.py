"""Questions for people, and their answers."""

from django.conf import settings
from django.db import models
from django.urls import reverse

from curation.facts import Action, Kind, Subject
from curation.models.corpus import Speaker, Video


class Conflict(models.Model):
    """A question for a person. It keeps its row, and so its history, however the evidence moves.

    `version` rises with each change of evidence or answer, so that a stale page can be refused.
    """

    class State(models.TextChoices):
        OPEN = "open"
        DECIDED = "decided"
        GONE = "gone", "Settled by evidence"

    speaker = models.ForeignKey(Speaker, models.PROTECT, related_name="conflicts", db_index=False)
    topic = models.TextField()
    kind = models.TextField(choices=[(kind.value, kind.heading) for kind in Kind])
    video = models.ForeignKey(Video, models.PROTECT, null=True, related_name="conflicts")
    other = models.ForeignKey(Speaker, models.PROTECT, null=True, related_name="twin_conflicts")
    state = models.TextField(choices=State, default=State.OPEN)
    reopened = models.BooleanField(default=False)
    summary = models.TextField()
    ages_withheld = models.IntegerField(default=0)
    priority = models.IntegerField(default=0)
    fingerprint = models.TextField()
    version = models.IntegerField(default=1)

    class Meta:
        constraints = [models.UniqueConstraint("speaker", "topic", name="conflict_topic")]
        indexes = [
            models.Index("state", "kind", "speaker", name="conflict_tally"),
            models.Index(fields=["state", "-priority", "id"], name="conflict_queue"),
        ]

    def get_absolute_url(self) -> str:
        return reverse("review", args=[self.speaker.corpus.name, self.pk])

    @property
    def speakers(self) -> list[str]:
        return [self.speaker.code, *([self.other.code] if self.other else [])]


class Decision(models.Model):
    """A person's answer, note or undo. Never changed and never deleted.

    `seen` and `records` name claims and records by their content, so that an answer still holds
    after the same evidence is imported again. `username` outlives the account.
    """

    conflict = models.ForeignKey(Conflict, models.PROTECT, related_name="decisions")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    username = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)
    action = models.TextField(choices=[(action.value, action.value) for action in Action])
    subject = models.TextField(choices=[(each.value, each.value) for each in Subject], blank=True)
    value = models.TextField(blank=True)
    records = models.JSONField(default=list)
    seen = models.JSONField(default=list)
    summary = models.TextField()
    citation = models.TextField(blank=True)
    note = models.TextField(blank=True)
    undoes = models.OneToOneField("self", models.PROTECT, null=True, related_name="undone_by")

    @classmethod
    def standing(cls) -> models.QuerySet["Decision"]:
        """The answers that have not been undone, oldest first."""
        answers = cls.objects.exclude(action__in=[Action.NOTE, Action.UNDO])
        return answers.filter(undone_by=None).order_by("pk")
