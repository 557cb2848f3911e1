"""No person is on both sides of a split."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

_STRICTNESS = {"test": 2, "eval": 2, "train": 0}
"""Any other side, such as `dev`, is held out from training and yields to the test side."""


def people(speakers: Iterable[str], pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    """For each speaker, the least id among those that are, or may be, the same person."""
    leader = {speaker: speaker for speaker in speakers}

    def find(speaker: str) -> str:
        while leader[speaker] != speaker:
            speaker = leader[speaker]
        return speaker

    for pair in pairs:
        first, second = sorted(map(find, pair))
        leader[second] = first
    return {speaker: find(speaker) for speaker in leader}


def disjoint(
    members: Iterable[tuple[str, str, str]], person: Mapping[str, str]
) -> list[tuple[str, str, str]]:
    """Keeps each (split, speaker, side) only if that side is its person's strictest."""
    members = sorted(set(members))
    sides = defaultdict(set)
    for split, speaker, side in members:
        sides[split, person[speaker]].add((_STRICTNESS.get(side, 1), side))
    return [m for m in members if m[2] == max(sides[m[0], person[m[1]]])[1]]
