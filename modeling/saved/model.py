"""A saved model, and what it says of clips."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from modeling.audio import Clip, UnusableClip, decode
from modeling.audio.speech import speech_seconds
from modeling.evaluation.calibration import AgeInterval, GenderOdds
from modeling.evaluation.records import FEMALE, MALE
from modeling.pipeline.bench import Bench
from modeling.pipeline.listening import NARROW, useful_rate
from modeling.pipeline.systems import Fitted
from modeling.pipeline.voices import Voice

LEAST_SPEECH_SECONDS = 1.0
NARROWER = "The clip holds nothing above 4 kHz, unlike the training audio, so trust this less."


class Answer(NamedTuple):
    """Where there are no numbers, `message` says why. `age_low` to `age_high` is a 90% interval."""

    age: float | None = None
    age_low: float | None = None
    age_high: float | None = None
    gender: str | None = None
    gender_probability: float | None = None
    message: str = ""


@dataclass
class AgePart:
    fitted: Fitted
    interval: AgeInterval

    def answers(self, voices: list[Voice], seconds: list[float], bench: Bench) -> list[Any]:
        ages = self.fitted.predict(voices, bench).astype(float)
        return list(np.column_stack([ages, *self.interval.around(ages, seconds)]).round(2).tolist())


@dataclass
class GenderPart:
    fitted: Fitted
    odds: GenderOdds

    def answers(self, voices: list[Voice], seconds: list[float], bench: Bench) -> list[Any]:
        male = self.odds.male(self.fitted.predict(voices, bench).astype(float)).tolist()
        return [[MALE if p > 0.5 else FEMALE, min(round(max(p, 1 - p), 3), 0.999)] for p in male]


@dataclass
class Model:
    """`rate` is that of the training audio. A model may lack either part."""

    rate: int
    age: AgePart | None = None
    gender: GenderPart | None = None

    def answers(self, clips: Sequence[Clip], bench: Bench) -> list[Answer]:
        """One for each clip, the same on any machine and whatever the other clips are."""
        bench.exact = True
        voices = [Voice.of(clip) for clip in clips]
        found = self._answers(voices, bench)
        return [found[voice.id] for voice in voices]

    def _answers(self, voices: list[Voice], bench: Bench) -> dict[str, Answer]:
        seconds, refused = {}, {}
        for voice in voices:
            try:
                seconds[voice.id] = enough_speech(voice.clip)
            except UnusableClip as error:
                refused[voice.id] = str(error)
        for fitted in [part.fitted for part in (self.age, self.gender) if part]:
            voices = [voice for voice in voices if voice.id not in refused]
            refused |= fitted.extractor.prepare(voices, bench)
        found = {name: Answer(message=reason) for name, reason in refused.items()}
        if voices := [voice for voice in voices if voice.id not in refused]:
            given = voices, [seconds[voice.id] for voice in voices], bench
            ages = self.age.answers(*given) if self.age else len(voices) * [3 * [None]]
            genders = self.gender.answers(*given) if self.gender else len(voices) * [2 * [None]]
            for voice, age, gender in zip(voices, ages, genders, strict=True):
                narrower = self.rate > NARROW and useful_rate([voice.clip]) < self.rate
                found[voice.id] = Answer(*age, *gender)._replace(message=NARROWER * narrower)
        return found


def enough_speech(clip: Clip) -> float:
    """Its seconds of speech. Raises UnusableClip if they are too few to judge a voice by."""
    seconds = speech_seconds(decode(clip.path, NARROW, clip.start, clip.end), NARROW)
    if seconds < LEAST_SPEECH_SECONDS:
        found = int(10 * seconds) / 10
        raise UnusableClip(f"too little speech: {found} s, and it takes {LEAST_SPEECH_SECONDS:g} s")
    return seconds
