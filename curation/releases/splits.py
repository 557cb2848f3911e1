"""No person is on both sides of a split."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from statistics import fmean

from curation.policy.outcome import Tier
from curation.releases.frozen import Frozen

TRAIN, TEST = "train", "test"
UNTESTABLE = frozenset({Tier.MATCHED, Tier.TITLE_ONLY})
STRATUM_YEARS = 10

_STRICTNESS = {TEST: 2, "eval": 2, TRAIN: 0}
"""Any other side, such as `dev`, is held out from training and yields to the test side."""

Member = tuple[str, str, str]
"""Split, speaker and side."""
Stratum = tuple[str, bool, bool, float]


def strictest(sides: Iterable[str]) -> str:
    return max(sides, key=lambda side: (_STRICTNESS.get(side, 1), side))


def disjoint(members: Iterable[Member], person: Mapping[str, str]) -> list[Member]:
    """Keeps each member only if their side is their person's strictest."""
    members = sorted(set(members))
    sides = defaultdict(set)
    for split, speaker, side in members:
        sides[split, person[speaker]].add(side)
    return [m for m in members if m[2] == strictest(sides[m[0], person[m[1]]])]


def lot(*about: object) -> int:
    """A random number that no version of Python or NumPy can change."""
    return int.from_bytes(hashlib.sha256("\0".join(map(str, about)).encode()).digest()[:6])


def strata(frozen: Frozen) -> dict[str, Stratum]:
    """For each speaker: their gender, which of their labels can be tested on, and an age band."""
    ages = defaultdict(list)
    for (speaker, _), row in frozen.known_ages().items():
        ages[speaker].append((row["age_tier"] not in UNTESTABLE, row["age"]))
    found = {}
    for speaker, gender, tier in frozen.speakers.pick("speaker_id", "gender", "gender_tier"):
        own = ages.get(speaker, [])
        band = fmean(age for _, age in own) // STRATUM_YEARS if own else -1
        found[speaker] = gender or "", any(ok for ok, _ in own), tier not in UNTESTABLE, band
    return found


def draw(
    stratum: Mapping[str, Stratum],
    person: Mapping[str, str],
    earlier: Mapping[str, str],
    seed: int,
    test_share: float,
) -> dict[str, str]:
    """A side for every speaker of `stratum`. Only persons with no `earlier` side are dealt."""
    had, kinds = defaultdict(set), defaultdict(set)
    for speaker, kind in stratum.items():
        kinds[person[speaker]].add(kind)
        if speaker in earlier:
            had[person[speaker]].add(earlier[speaker])
    sides = {who: strictest(each) for who, each in had.items()}
    # With their like beside them, dealing persons in turn spreads each kind evenly.
    new = sorted(kinds.keys() - sides, key=lambda who: (max(kinds[who]), lot(seed, who), who))
    # From a random start, or those who join one release at a time would all go to training.
    start = lot(seed, "start", *new[:1]) % 1000 / 1000
    for place, who in enumerate(new):
        tested = int(start + (place + 1) * test_share) > int(start + place * test_share)
        sides[who] = TEST if tested else TRAIN
    return {speaker: sides[person[speaker]] for speaker in stratum}


def two_sided(splits: Mapping[str, Mapping[str, str]]) -> dict[str, dict[str, str]]:
    """Those with a training and a test side. With no `train`, as in VoxCeleb, `dev` trains."""
    found = {}
    for name, sides in splits.items():
        present = set(sides.values())
        means = {"eval": TEST} | ({} if TRAIN in present else {"dev": TRAIN})
        if {TRAIN, TEST} <= {means.get(side, side) for side in present}:
            found[name] = {speaker: means.get(side, side) for speaker, side in sides.items()}
    return found
