"""Fits a chosen system on all labelled speakers, and calibrates it by cross-validation on them."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from modeling.audio import Clip, UnusableClip, decode
from modeling.evaluation import score
from modeling.evaluation.calibration import AgeInterval, GenderOdds
from modeling.evaluation.records import MALE
from modeling.evaluation.sampling import lot
from modeling.pipeline.bench import Bench
from modeling.pipeline.listening import NARROW
from modeling.pipeline.sides import Arrangement
from modeling.pipeline.systems import Candidate, System
from modeling.pipeline.unseen import unseen
from modeling.pipeline.validation import answers, labels_of
from modeling.pipeline.voices import Voice
from modeling.saved.model import AgePart, GenderPart, enough_speech

# A shorter clip deserves a wider interval. How much wider is measured on excerpts this long.
EXCERPT_SECONDS = (6.0, 2.5)
EXCERPT_PERSONS = 200
FEWEST_EXCERPTS = 20


def refit(
    system: System, chosen: Candidate, everyone: Arrangement, bench: Bench
) -> tuple[AgePart | GenderPart, dict[str, Any]]:
    """The part of a model, and the facts for its card."""
    train, task = everyone.lesson.train, system.task
    fitted = system.fit(everyone.lesson, chosen, bench)
    scored = [train[row] for fold in everyone.folds for row in fold.validate]
    truth, predicted = labels_of(task, scored), unseen(system, chosen, everyone, scored, bench)
    metric = "mae" if task == "age" else "f1"
    facts = {
        "speakers": len({voice.speaker for voice in train}),
        "utterances": len(train),
        "genders": sorted({voice.gender for voice in train if voice.gender}),
        "embedding": {k: v for k, v in fitted.facts().items() if not isinstance(v, dict | list)},
        "out_of_fold": score(metric, truth, answers(task, predicted)),
    }
    if task == "gender":
        return GenderPart(fitted, GenderOdds.calibrated(truth == MALE, predicted)), facts

    ordered = sorted(scored, key=lambda voice: lot(everyone.lesson.seed, "excerpt", voice.id))
    persons = list({voice.person: voice for voice in ordered}.values())
    sample = _with_speech(persons[:EXCERPT_PERSONS])
    interval = AgeInterval.calibrated(truth, predicted, len(persons), _usual(sample))
    for seconds in EXCERPT_SECONDS:
        excerpts = _with_speech([cut for voice in sample if (cut := _excerpt(voice, seconds))])
        unusable = fitted.extractor.prepare(list(excerpts), bench)
        usable = [voice for voice in excerpts if voice.id not in unusable]
        if len(usable) >= FEWEST_EXCERPTS and _usual(excerpts) < interval.seconds[0]:
            said = unseen(system, chosen, everyone, usable, bench)
            interval = interval.widened(labels_of(task, usable), said, _usual(excerpts))
    ages = labels_of(task, train)
    return AgePart(fitted, interval), facts | {
        "ages": np.quantile(ages, [0, 0.05, 0.5, 0.95, 1]).tolist(),
        "speech_seconds": _usual(sample),
    }


def _with_speech(voices: list[Voice]) -> dict[Voice, float]:
    """The seconds of each that the model would answer for."""
    found = {}
    for voice in voices:
        with suppress(UnusableClip):
            found[voice] = enough_speech(voice.clip)
    return found


def _usual(seconds: dict[Voice, float]) -> float:
    return float(np.median(list(seconds.values()) or [0]))


def _excerpt(voice: Voice, seconds: float) -> Voice | None:
    """From the middle, unless the clip is hardly longer."""
    path, start, end = voice.clip
    length = len(decode(path, NARROW, start, end)) / NARROW
    start += round((length - seconds) / 2, 2)
    return (
        replace(voice, clip=Clip(path, start, start + seconds)) if length > 1.5 * seconds else None
    )
