"""Synthetic frames whose Gaussians move with the speaker's age, gender and identity."""

from typing import NamedTuple

import numpy as np

SOUNDS, DIMS = 6, 4


class Voices(NamedTuple):
    utterances: list[np.ndarray]
    ages: np.ndarray
    genders: np.ndarray


def voices(count, seed=0):
    random = np.random.default_rng(seed)
    sounds = random.normal(0, 3, (SOUNDS, DIMS))
    effects = random.normal(0, 0.3, (4, SOUNDS, DIMS))
    ages = random.integers(10, 36, count) * 2.0
    genders = np.resize(["female", "male"], count)
    utterances = []
    for age, gender in zip(ages, genders, strict=True):
        traits = [(age - 45) / 15, 1 if gender == "male" else -1, *random.normal(size=2)]
        own = sounds + np.tensordot(traits, effects, 1)
        spoken = own[random.integers(SOUNDS, size=random.integers(80, 240))]
        utterances.append((spoken + random.normal(size=spoken.shape)).astype(np.float32))
    return Voices(utterances, ages, genders)


class Lazy:
    """Counts how often its utterances are read."""

    def __init__(self, utterances, length):
        self.utterances, self.length, self.reads = utterances, length, 0

    def __len__(self):
        return self.length

    def __getitem__(self, index):
        self.reads += 1
        return self.utterances[index % len(self.utterances)]
