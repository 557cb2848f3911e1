"""Seeded choices that keep any speaker, age or gender from counting more than another.

Each function returns a subset in the order given, and chooses the same whatever that order.
"""

import hashlib
from collections.abc import Sequence

from modeling.evaluation.records import BINARY_GENDERS, Utterance, grouped

ONE_SPARED_IN = 10


def lot(seed: int, *names: object) -> bytes:
    """A random sort key. Unlike a generator's draws, it does not depend on who else draws."""
    return hashlib.blake2b(ascii((seed, *names)).encode(), digest_size=8).digest()


def one_age_a_speaker(utterances: Sequence[Utterance], seed: int) -> list[Utterance]:
    """Each speaker's utterances at one of their ages, a testable one if they have any."""
    chosen = {}
    for speaker, own in grouped(utterances, lambda u: u.speaker).items():
        ages = {u.age for u in own if u.is_testable("age")} or {u.age for u in own}
        lots = {lot(seed, "age", speaker, float(age)): age for age in ages if age is not None}
        chosen[speaker] = lots[min(lots)] if lots else None
    return [u for u in utterances if u.age == chosen[u.speaker]]


def equal_utterances(
    utterances: Sequence[Utterance], count: int | None, seed: int, *, everyone: bool = False
) -> list[Utterance]:
    """`count` for each speaker who has that many; if None, as many as nearly all have.

    With `everyone`, those who have fewer keep them.
    """
    speakers = grouped(utterances, lambda u: u.speaker).values()
    count = count or _usual_count(sorted(map(len, speakers)) or [0])
    chosen = {
        u.id
        for own in speakers
        if everyone or len(own) >= count
        for u in sorted(own, key=lambda u: lot(seed, "utterance", u.id))[:count]
    }
    return [u for u in utterances if u.id in chosen]


def _usual_count(counts: Sequence[int]) -> int:
    """A speaker is worth more than a clip, so some go only if that doubles everyone else's."""
    nearly_all = counts[len(counts) // ONE_SPARED_IN]
    return nearly_all if nearly_all >= 2 * counts[0] else counts[0]


def balanced_genders(utterances: Sequence[Utterance], seed: int) -> list[Utterance]:
    """As many female speakers as male ones, and no others."""
    groups = [{u.speaker for u in utterances if u.gender == gender} for gender in BINARY_GENDERS]
    count = min(map(len, groups))
    chosen = {
        speaker
        for group in groups
        for speaker in sorted(group, key=lambda speaker: lot(seed, "gender", speaker))[:count]
    }
    return [u for u in utterances if u.speaker in chosen]
