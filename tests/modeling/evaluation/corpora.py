from dataclasses import replace

import numpy as np

from modeling.evaluation import Utterance


def speaker(name, clips=1, *, age=30, gender="female", **fields):
    fields = {"person": name, "age_tier": "stated", "gender_tier": "stated"} | fields
    return [
        Utterance(id=f"{name}-{age}-{clip}", speaker=name, age=age, gender=gender, **fields)
        for clip in range(clips)
    ]


def tidy(count, side, clips=2):
    """Women and men in turn, each a year older than the last."""
    genders = ("female", "male")
    return [
        utterance
        for n in range(count)
        for utterance in speaker(f"{side}{n}", clips, age=20 + n, gender=genders[n % 2], side=side)
    ]


def messy(seed, count=100):
    """Shared persons, several ages, weak and missing labels, other genders and a `dev` side."""
    random = np.random.default_rng(seed)

    def pick(common, *rare):
        return rare[random.integers(len(rare))] if random.random() < 0.25 else common

    utterances = []
    for n in range(count):
        who = {
            "person": pick(f"s{n}", f"s{random.integers(count)}"),
            "gender": pick(("female", "male")[n % 2], "male", "non-binary", None),
            "gender_tier": pick("stated", "matched", "reviewed"),
            "side": pick(("train", "test")[n // 2 % 2], "train", "dev", ""),
        }
        for age in {int(age) for age in random.integers(15, 80, random.integers(1, 4))}:
            tier = pick("corroborated", "title_only", "matched")
            own = speaker(f"s{n}", random.integers(1, 5), age=age, age_tier=tier, **who)
            utterances += pick(own, [replace(u, age=None) for u in own], own)
    return utterances
