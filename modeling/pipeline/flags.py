"""Which voices speak strongly against their labels, or against their speaker's other videos."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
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


class Hearing(NamedTuple):
    """`judged` has a clip of whoever was. `error` ranks the systems that flag the same thing."""

    flags: list[Flag]
    judged: list[Voice]
    error: float


_NOTHING = Hearing([], [], np.inf)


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


def gender_flags(voices: Sequence[Voice], predicted: Floats) -> Hearing:
    """`predicted` is each voice's probability of `male`. A binary model judges no other gender."""
    said = dict(zip(voices, predicted, strict=True))
    speakers = _groups([voice for voice in voices if voice.gender in BINARY_GENDERS], _speaker)
    if len(speakers) < doubts.FEWEST:
        return _NOTHING
    is_male = np.array([own[0].gender == MALE for own in speakers])
    heard = _medians(speakers, said)
    found = doubts.gender_doubts(is_male, heard)
    flags = []
    for own, male, doubt in zip(speakers, is_male, found, strict=True):
        if doubt >= SURE_OF_GENDER:
            clearest = (min if male else max)(own, key=said.__getitem__)
            flags.append(Flag(clearest, FEMALE if male else MALE, float(doubt)))
    return Hearing(flags, _firsts(speakers), _error((heard - is_male) ** 2, found))


def age_flags(voices: Sequence[Voice], predicted: Floats) -> Hearing:
    """One for a speaker at most: a namesake's birth year makes all of their ages wrong at once."""
    said = dict(zip(voices, predicted, strict=True))
    videos = _groups([voice for voice in voices if voice.age is not None], _video)
    speakers: defaultdict[str, list[int]] = defaultdict(list)
    for row, own in enumerate(videos):
        speakers[own[0].speaker].append(row)
    if len(speakers) < doubts.FEWEST:
        return _NOTHING
    ages, heard = np.array([own[0].age for own in videos], float), _medians(videos, said)
    found = doubts.age_doubts(ages, heard)
    flags = []
    for rows in speakers.values():
        if (doubt := doubts.speaker_doubt(found[rows])) >= SURE_OF_AGE:
            worst = rows[found[rows].argmax()]
            typical = min(videos[worst], key=lambda voice: abs(said[voice] - heard[worst]))
            flags.append(Flag(typical, f"{heard[worst]:.0f}", doubt))
    return Hearing(flags, _firsts(videos), _error(np.abs(heard - ages), found))


def video_flags(voices: Sequence[Voice], extractor: Extractor, bench: Bench) -> Hearing:
    by_speaker = (_groups(own, _video) for own in _groups(voices, _speaker))
    judged = [own for own in by_speaker if len(own) >= doubts.FEWEST_VIDEOS]
    if len(judged) < doubts.FEWEST:
        return _NOTHING
    videos = [video for own in judged for video in own]
    means = []
    for start in range(0, len(videos), VIDEOS_AT_ONCE):
        some = videos[start : start + VIDEOS_AT_ONCE]
        vectors = extractor.embed([voice for own in some for voice in own], bench)
        parts = np.split(vectors, np.cumsum([len(own) for own in some])[:-1])
        means += [part.mean(axis=0) for part in parts]
    found, blur = doubts.video_doubts(np.array(means), [own[0].speaker for own in videos])
    flags = [
        Flag(own[0], "", float(doubt))
        for own, doubt in zip(videos, found, strict=True)
        if doubt >= SURE_OF_VIDEO
    ]
    return Hearing(flags, _firsts(videos), blur)


def _error(errors: Floats, doubted: Floats) -> float:
    """Doubted labels hardly count, so that correcting them makes no later system look better."""
    return float(np.average(errors, weights=1 - doubted))


def _firsts(groups: list[list[Voice]]) -> list[Voice]:
    return [own[0] for own in groups]


def _speaker(voice: Voice) -> str:
    return voice.speaker


def _video(voice: Voice) -> str:
    return voice.id.rpartition("/")[0]


def _groups(voices: Sequence[Voice], key: Callable[[Voice], Hashable]) -> list[list[Voice]]:
    found = grouped(voices, lambda voice: key(cast("Voice", voice)))
    return cast("list[list[Voice]]", list(found.values()))


def _medians(groups: list[list[Voice]], said: dict[Voice, float]) -> Floats:
    return np.array([np.median([said[voice] for voice in own]) for own in groups])
