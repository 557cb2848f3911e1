"""The sample's synthetic voices. An experiment makes again any that have gone missing."""

import hashlib
import shutil
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import transaction

from curation import entries
from curation.db import erase, writing
from curation.jobs import queue
from curation.jobs.running import Run
from curation.ledger import imports
from curation.ledger.labels import catch_up
from curation.models import Corpus
from curation.sample import people
from modeling import models

KIND = "synthetic voices"
VIDEOS = ("talk1", "talk2", "talk3")
CLIPS = ("synthetic-1", "synthetic-2")
SECONDS = 2.4


def _folder() -> Path:
    return Path(settings.HOME) / "synthetic-voices"


def _clips() -> Iterator[tuple[people.Figure, entries.Utterance]]:
    for figure in people.figures():
        for video in VIDEOS:
            for clip in CLIPS:
                path = _folder() / figure.code / video / f"{clip}.wav"
                yield figure, entries.Utterance(figure.code, video, clip, SECONDS, str(path))


def add_voices(corpus: Corpus, run: Run, **_: Any) -> None:
    clips = [clip for _, clip in _clips()]
    sha256 = hashlib.sha256(repr([clip[:4] for clip in clips]).encode()).hexdigest()
    about = {"name": KIND, "kind": KIND, "sha256": sha256}
    write_voices(run.part("Making the synthetic voices", 0.5, 0.4, cancellable=False))
    with writing():
        if not corpus.imports.filter(kind=KIND).exists():
            imports.add_whole(clips, source=people.CORPUS, corpus=corpus, **about)
    catch_up(run.part("Adding synthetic voices", 0.9, 0.1, cancellable=False))


def write_voices(progress: Callable[[float], None]) -> None:
    # Imported here, since every command imports this module for its signals.
    from modeling.audio.synthetic import synthesise, write_wav
    from modeling.pipeline.store import Store

    missing = [(figure, clip) for figure, clip in _clips() if not Path(clip.path).exists()]
    for done, (figure, clip) in enumerate(missing):
        progress(done / len(missing))
        samples = synthesise(
            age=figure.recorded[clip.video] - figure.birth_year,
            gender=figure.gender,
            speaker=figure.name,
            clip=f"{clip.speaker}/{clip.video}/{clip.clip}",
            seconds=SECONDS,
        )
        with Store(_folder()).writing(Path(clip.path)) as file:
            write_wav(file, samples)


def remove_voices(corpus: Corpus, **_: Any) -> None:
    for saved in models.SavedModel.objects.filter(experiment__corpus=corpus):
        queue.cancel(saved.job)
        transaction.on_commit(partial(shutil.rmtree, saved.folder, ignore_errors=True))
        saved.delete()
    for scoring in corpus.scorings.select_related("job"):
        queue.cancel(scoring.job)
    erase(models.Score.objects.filter(scoring__corpus=corpus))
    erase(corpus.scorings.all())
    erase(models.Prediction.objects.filter(run__experiment__corpus=corpus))
    erase(models.Run.objects.filter(experiment__corpus=corpus))
    for experiment in corpus.experiments.select_related("job"):
        queue.cancel(experiment.job)
    erase(corpus.experiments.all())
    transaction.on_commit(lambda: shutil.rmtree(_folder(), ignore_errors=True))
