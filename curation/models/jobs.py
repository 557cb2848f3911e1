from django.db import models
from django.urls import reverse
from django.utils import timezone


class Job(models.Model):
    """Any long work. `owner` names the process that runs it, `attempt` which of its runs that is.

    Only one job of a `lane` runs at a time, across all workers.
    """

    class State(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"

    UNFINISHED = (State.QUEUED, State.RUNNING)

    kind = models.TextField()
    title = models.TextField()
    params = models.JSONField(default=dict)
    lane = models.TextField(blank=True)
    username = models.TextField(blank=True)
    state = models.TextField(choices=State, default=State.QUEUED)
    cancel_requested = models.BooleanField(default=False)
    owner = models.TextField(blank=True)
    attempt = models.IntegerField(default=0)
    crashes = models.IntegerField(default=0)
    stage = models.TextField(blank=True)
    progress = models.FloatField(default=0)
    rate = models.TextField(blank=True)
    expected_at = models.DateTimeField(null=True)
    log = models.TextField(blank=True)
    error = models.TextField(blank=True)
    result = models.JSONField(default=dict)
    created_at = models.DateTimeField(auto_now_add=True)
    run_after = models.DateTimeField(default=timezone.now)
    heartbeat_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                "lane", condition=models.Q(state="running") & ~models.Q(lane=""), name="job_lane"
            )
        ]
        indexes = [models.Index("state", name="job_state")]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("job", args=[self.pk])

    @property
    def finished(self) -> bool:
        return self.state not in self.UNFINISHED

    @property
    def log_end(self) -> str:
        """What fits without scrolling, since a running job's page is redrawn all the time."""
        return "\n".join(self.log.splitlines()[-10:])

    @property
    def sleeping(self) -> bool:
        return self.state == self.State.QUEUED and self.run_after > timezone.now()

    @property
    def time_left(self) -> str:
        """Rounded, since it is an estimate. Empty where there is none."""
        if self.state != self.State.RUNNING or not self.expected_at:
            return ""
        seconds = max(1, (self.expected_at - timezone.now()).total_seconds())
        if seconds < 90:
            return f"{seconds:.0f} s"
        return f"{seconds / 60:.0f} min" if seconds < 7200 else f"{seconds / 3600:.1f} h"
