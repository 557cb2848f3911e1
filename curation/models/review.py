"""Questions for people, and their answers."""

from django.conf import settings
from django.db import models
from django.urls import reverse

from curation.facts import Action, Kind, Subject
from curation.models.corpus import Corpus, Speaker, Video


class Conflict(models.Model):
    """A question for a person. It keeps its row, and so its history, however the evidence moves.

    `version` rises with each change of evidence or answer, so that a stale page can be refused.
    `priority` is how many labels an answer frees. `audited` is the label that an audit drew.
    """

    class State(models.TextChoices):
        OPEN = "open"
        DECIDED = "decided"
        GONE = "gone", "Settled by evidence"

    # The speaker's, repeated so that a queue is counted and ordered from one index.
    corpus = models.ForeignKey(Corpus, models.PROTECT, related_name="conflicts", db_index=False)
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
    audited = models.TextField(blank=True, db_default="")
    fingerprint = models.TextField()
    version = models.IntegerField(default=1)

    class Meta:
        constraints = [models.UniqueConstraint("speaker", "topic", name="conflict_topic")]
        indexes = [
            models.Index("corpus", "state", "id", name="conflict_list"),
            models.Index(
                fields=["corpus", "state", "-priority", "id", "speaker"], name="conflict_queue"
            ),
            models.Index(
                fields=["corpus", "state", "kind", "-priority", "id", "speaker", "ages_withheld"],
                name="conflict_kind_queue",
            ),
        ]

    def get_absolute_url(self) -> str:
        return reverse("review", args=[self.speaker.corpus.name, self.pk])

    @classmethod
    def of_kind(cls, kind: Kind) -> models.QuerySet["Conflict"]:
        """Naming every state lets the queue's index reach the kind, within a corpus."""
        return cls.objects.filter(state__in=cls.State.values, kind=kind)

    @property
    def speakers(self) -> list[str]:
        return [self.speaker.code, *([self.other.code] if self.other else [])]


class Hold(models.Model):
    """Until it lapses, this conflict is handed to nobody else."""

    conflict = models.OneToOneField(Conflict, models.CASCADE, primary_key=True, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    until = models.DateTimeField()


class Decision(models.Model):
    """A person's answer, note or undo. Never changed and never deleted.

    `seen` and `records` name claims and records by their content, so that an answer still holds
    after the same evidence is imported again. `username` outlives the account.

    An answer that is not `binding` is an opinion: it awaits a second one, and sets no label.
    `fingerprint` is the conflict's at the time. Entries that were made as one share a `batch`.
    """

    # The conflict's, repeated so that a history need not go through every conflict.
    corpus = models.ForeignKey(Corpus, models.PROTECT, related_name="+")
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
    binding = models.BooleanField(default=True)
    fingerprint = models.TextField(blank=True)
    batch = models.UUIDField(null=True, db_index=True)

    class Meta:
        indexes = [models.Index("conflict", condition=models.Q(binding=False), name="opinion")]

    @property
    def is_answer(self) -> bool:
        return self.action not in (Action.NOTE, Action.UNDO)

    @classmethod
    def answers(cls) -> models.QuerySet["Decision"]:
        """The answers and opinions that have not been undone, oldest first."""
        answers = cls.objects.exclude(action__in=[Action.NOTE, Action.UNDO])
        return answers.filter(undone_by=None).order_by("pk")

    @classmethod
    def standing(cls) -> models.QuerySet["Decision"]:
        """The answers that the policy obeys."""
        return cls.answers().filter(binding=True)
