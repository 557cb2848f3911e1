"""Which voices speak strongly against their labels, or against their speaker's other videos."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import NamedTuple, cast

import numpy as np

from modeling.embeddings.types import Floats
from modeling.evaluation import doubts
from modeling.evaluation.records import BINARY_GENDERS, FEMALE, MALE, grouped
from modeling.evaluation.sampling import lot
from modeling.pipeline.bench import Bench
from modeling.pipeline.embedding import Extractor
from modeling.pipeline.voices import Voice

CLIPS_A_VIDEO = 5
SURE_OF_GENDER = 0.9
# A wrong age is rare beforehand, so even these odds take a voice 20 times likelier another's.
SURE_OF_AGE = 0.3
SURE_OF_VIDEO = 0.5
VIDEOS_AT_ONCE = 1024


class Flag(NamedTuple):
    """`voice` is a clip to listen to. `heard` is a gender, an age, or empty for another voice."""

    voice: Voice
    heard: str
    confidence: float


def worth_hearing(voices: Sequence[Voice], most: int, seed: int) -> list[Voice]:
    """Within `most`: a clip of each speaker, then of each video, aged ones first, then more."""
    ranked = []
    ordered = sorted(voices, key=lambda v: (v.age is None, lot(seed, "utterance", v.id)))
    for own in _groups(ordered, _speaker):
        for nth_video, clips in enumerate(_groups(own, _video)):
            for nth, voice in enumerate(clips[:CLIPS_A_VIDEO]):
                rank = (nth, nth_video > 0, voice.age is None, nth_video, voice.id)
                ranked.append((rank, voice))
    return sorted((voice for _, voice in sorted(ranked)[:most]), key=lambda voice: voice.id)


def gender_flags(voices: Sequence[Voice], predicted: Floats) -> Iterator[Flag]:
    """`predicted` is each voice's probability of `male`. A binary model judges no other gender."""
    said = dict(zip(voices, predicted, strict=True))
    speakers = _groups([voice for voice in voices if voice.gender in BINARY_GENDERS], _speaker)
    if len(speakers) < doubts.FEWEST:
        return
    is_male = np.array([own[0].gender == MALE for own in speakers])
    found = doubts.gender_doubts(is_male, _medians(speakers, said))
    for own, male, doubt in zip(speakers, is_male, found, strict=True):
        if doubt >= SURE_OF_GENDER:
            clearest = (min if male else max)(own, key=said.__getitem__)
            yield Flag(clearest, FEMALE if male else MALE, float(doubt))


def age_flags(voices: Sequence[Voice], predicted: Floats) -> Iterator[Flag]:
    """One for a speaker at most: a namesake's birth year makes all of their ages wrong at once."""
    said = dict(zip(voices, predicted, strict=True))
    videos = _groups([voice for voice in voices if voice.age is not None], _video)
    if len({own[0].speaker for own in videos}) < doubts.FEWEST:
        return
    heard = _medians(videos, said)
    found = doubts.age_doubts(np.array([own[0].age for own in videos], float), heard)
    worst: dict[str, Flag] = {}
    for row in np.argsort(-found):
        if found[row] >= SURE_OF_AGE:
            typical = min(videos[row], key=lambda voice: abs(said[voice] - heard[row]))
            worst.setdefault(typical.speaker, Flag(typical, f"{heard[row]:.0f}", float(found[row])))
    yield from worst.values()


def video_flags(voices: Sequence[Voice], extractor: Extractor, bench: Bench) -> Iterator[Flag]:
    by_speaker = (_groups(own, _video) for own in _groups(voices, _speaker))
    videos = [video for own in by_speaker if len(own) >= doubts.FEWEST_VIDEOS for video in own]
    means = []
    for start in range(0, len(videos), VIDEOS_AT_ONCE):
        some = videos[start : start + VIDEOS_AT_ONCE]
        vectors = extractor.embed([voice for own in some for voice in own], bench)
        parts = np.split(vectors, np.cumsum([len(own) for own in some])[:-1])
        means += [part.mean(axis=0) for part in parts]
    found = doubts.video_doubts(np.array(means), [own[0].speaker for own in videos])
    for own, doubt in zip(videos, found, strict=True):
        if doubt >= SURE_OF_VIDEO:
            yield Flag(own[0], "", float(doubt))


def _speaker(voice: Voice) -> str:
    return voice.speaker


def _video(voice: Voice) -> str:
    return voice.id.rpartition("/")[0]


def _groups(voices: Sequence[Voice], key: Callable[[Voice], Hashable]) -> list[list[Voice]]:
    found = grouped(voices, lambda voice: key(cast("Voice", voice)))
    return cast("list[list[Voice]]", list(found.values()))


def _medians(groups: list[list[Voice]], said: dict[Voice, float]) -> Floats:
    return np.array([np.median([said[voice] for voice in own]) for own in groups])
