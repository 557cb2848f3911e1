"""Experiments, what they found, and the models that were saved of them."""

from pathlib import Path

from django.conf import settings
from django.db import models
from django.urls import reverse

from curation.models import Corpus, Job, Release, Utterance


class Experiment(models.Model):
    """A recipe tried on a release. Its job says how far it is.

    `recipe` is a built-in recipe's name or a file's. `tables` has each table's title, task, split,
    counts and baselines; `about` has notes, versions and timings; `unusable` has each skipped
    utterance's id and reason. `curve` has the losses so far of the network now in training.
    """

    corpus = models.ForeignKey(Corpus, models.PROTECT, related_name="experiments")
    release = models.ForeignKey(Release, models.PROTECT, null=True, related_name="experiments")
    job = models.OneToOneField(Job, models.PROTECT, related_name="experiment")
    recipe = models.TextField()
    title = models.TextField()
    text = models.TextField()
    seed = models.IntegerField()
    tables = models.JSONField(default=list)
    about = models.JSONField(default=dict)
    unusable = models.JSONField(default=list)
    curve = models.JSONField(default=dict)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Experiment {self.pk}: {self.title}"

    def get_absolute_url(self) -> str:
        return reverse("experiment", args=[self.corpus.name, self.pk])


class Run(models.Model):
    """One system's result. `table` is its table's place in the recipe, from 0.

    `metrics` and `intervals` are by metric, and null where undefined. `validation` is what
    cross-validation found; the lowest `loss` of a task is its best system. `versus` compares it
    with its table's first run. `details` holds all that its report draws, computed once.
    """

    class Task(models.TextChoices):
        AGE = "age"
        GENDER = "gender"

    experiment = models.ForeignKey(Experiment, models.PROTECT, related_name="runs", db_index=False)
    task = models.TextField(choices=Task)
    system = models.TextField()
    table = models.IntegerField()
    embedding = models.TextField()
    compensation = models.TextField()
    predictor = models.TextField()
    metrics = models.JSONField()
    intervals = models.JSONField()
    chosen = models.JSONField()
    validation = models.FloatField(null=True)
    loss = models.FloatField()
    versus = models.JSONField(null=True)
    details = models.JSONField()
    seconds = models.FloatField()

    class Meta:
        constraints = [models.UniqueConstraint("experiment", "task", "system", name="run_once")]

    def __str__(self) -> str:
        return self.system

    def get_absolute_url(self) -> str:
        return f"{self.experiment.get_absolute_url()}?run={self.pk}#{self.task}"


class Prediction(models.Model):
    """A run's answer for a test utterance, or for a training one from the `fold` that held it out.

    `value` is years, or the probability of `male`. The true labels are the release's.
    """

    run = models.ForeignKey(Run, models.PROTECT, related_name="predictions")
    utterance = models.ForeignKey(Utterance, models.PROTECT, related_name="predictions")
    person = models.TextField()
    fold = models.SmallIntegerField(null=True)
    true_age = models.FloatField(null=True)
    true_gender = models.TextField(blank=True)
    value = models.FloatField()


class SavedModel(models.Model):
    """Runs refitted on all labelled speakers. `about` has the facts on its card."""

    experiment = models.ForeignKey(Experiment, models.PROTECT, related_name="saved_models")
    runs = models.ManyToManyField(Run, related_name="+")
    job = models.OneToOneField(Job, models.PROTECT, related_name="saved_model")
    about = models.JSONField(default=dict)

    def __str__(self) -> str:
        return f"Model {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("model", args=[self.experiment.corpus.name, self.pk])

    @classmethod
    def ready(cls) -> models.QuerySet["SavedModel"]:
        return cls.objects.filter(job__state=Job.State.DONE)

    @property
    def folder(self) -> Path:
        return Path(settings.HOME) / "models" / str(self.pk)


class Scoring(models.Model):
    """A model's hearing of a whole corpus. `model` is null where it was a folder from elsewhere."""

    corpus = models.ForeignKey(Corpus, models.PROTECT, related_name="scorings")
    model = models.ForeignKey(SavedModel, models.SET_NULL, null=True, related_name="scorings")
    model_name = models.TextField()
    job = models.OneToOneField(Job, models.PROTECT, related_name="scoring")

    def get_absolute_url(self) -> str:
        return reverse("scoring", args=[self.corpus.name, self.pk])


class Score(models.Model):
    """A saved model's answer for one utterance. Nothing that makes labels reads it."""

    scoring = models.ForeignKey(Scoring, models.PROTECT, related_name="scores", db_index=False)
    utterance = models.ForeignKey(Utterance, models.PROTECT, related_name="+")
    age = models.FloatField(null=True)
    age_low = models.FloatField(null=True)
    age_high = models.FloatField(null=True)
    gender = models.TextField(null=True)  # noqa: DJ001  As `predict` prints it.
    gender_probability = models.FloatField(null=True)
    message = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint("scoring", "utterance", name="score_once")]


class Shard(models.Model):
    """An order that a job is waiting for, and the job that has taken it."""

    job = models.ForeignKey(Job, models.CASCADE, related_name="shards")
    order = models.TextField()
    taker = models.BigIntegerField(null=True)
