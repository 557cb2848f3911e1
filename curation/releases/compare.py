"""How the labels of two releases differ, and why."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from curation.facts import Kind
from curation.models import Release
from curation.releases.export import open_frozen
from curation.releases.frozen import Cell, Frozen

LABELS = ("gender", "birth_year", "nationality", "age")
CHANGES = ("added", "changed", "withdrawn", "regraded")
"""A regraded label keeps its value at another tier, which can take it into or out of test sets."""

_WITHHOLDING = {
    "gender": (Kind.GENDER, Kind.MISLABEL, Kind.IDENTITY),
    "birth_year": (Kind.BIRTH_YEAR, Kind.IDENTITY),
    "nationality": (Kind.IDENTITY,),
    "age": (Kind.RECORDING_DATE, Kind.IMPLAUSIBLE_AGE, Kind.BIRTH_YEAR, Kind.IDENTITY),
}

Key = tuple[str, str | None, str]
"""Speaker, video and label."""


class Change(NamedTuple):
    speaker_id: str
    name: str | None
    video_id: str | None
    label: str
    change: str
    was: Cell
    was_tier: str | None
    now: Cell
    now_tier: str | None
    reasons: list[str]


def differences(old: Release, new: Release) -> list[Change]:
    return list(_between(_Side(open_frozen(old)), _Side(open_frozen(new))))


def narrowed(found: Iterable[Change], label: str = "", change: str = "") -> list[Change]:
    return [each for each in found if label in ("", each.label) and change in ("", each.change)]


def tally(found: Iterable[Change]) -> dict[str, dict[str, int]]:
    counts = Counter((each.label, each.change) for each in found)
    return {label: {change: counts[label, change] for change in CHANGES} for label in LABELS}


class _Side:
    """Keeps little of a release, since two whole ones would not fit the memory at a large size."""

    def __init__(self, frozen: Frozen) -> None:
        self.policy = frozen.about["policy"]
        self.names = dict(frozen.speakers.pick("speaker_id", "name"))
        self.open = set(map(tuple, frozen.conflicts.rows))
        self.labels: dict[Key, tuple[Cell, str | None]] = {
            (speaker, None, label): (value, tier)
            for label in LABELS[:-1]
            for speaker, value, tier in frozen.speakers.pick("speaker_id", label, f"{label}_tier")
            if value is not None
        }
        for (speaker, video), row in frozen.known_ages().items():
            self.labels[speaker, video, "age"] = row["age"], row["age_tier"]
        self.evidence: defaultdict[Key, list[tuple[Any, ...]]] = defaultdict(list)
        keys = frozen.evidence.pick("speaker_id", "video_id", "label")
        said = frozen.evidence.pick("source", "claim", "claimed", "date", "citation")
        for key, cells in zip(keys, said, strict=True):
            self.evidence[key].append(cells)

    def behind(self, key: Key) -> dict[str, None]:
        """In words and in order: all that a label rests on, or that left it empty."""
        speaker, video, label = key
        keys = [key, *((speaker, None, each) for each in ("identity", "duplicate", "role"))]
        if label == "age":
            keys += [(speaker, video, "recording_date"), (speaker, None, "birth_year")]
        return dict.fromkeys(_words(*row) for each in keys for row in self.evidence.get(each, ()))

    def withholding(self, key: Key) -> list[str]:
        speaker, video, label = key
        return [
            f"Withheld by an open conflict: {kind.heading.lower()}"
            for kind in _WITHHOLDING[label]
            if {(speaker, video, kind), (speaker, None, kind)} & self.open
        ]


def _words(source: str, claim: str, claimed: str, date: str, citation: str | None) -> str:
    if claim == "birth_date":
        claimed = claimed[:4]  # Or giving the days in only one release would look like news.
    said = f"{claim.replace('_', ' ')} {claimed}"
    if source != "decision":
        return f"{source}: {said}"
    return f"Decided {date}: {said}" + (f" ({citation})" if citation else "")


def _between(old: _Side, new: _Side) -> Iterator[Change]:
    keys = {key for key, _ in old.labels.items() ^ new.labels.items()}
    for key in sorted(keys, key=lambda key: (key[0], LABELS.index(key[2]), key[1] or "")):
        speaker, video, label = key
        was, now = old.labels.get(key, (None, None)), new.labels.get(key, (None, None))
        if was[0] is None or now[0] is None:
            change = "added" if was[0] is None else "withdrawn"
        else:
            change = "regraded" if was[0] == now[0] else "changed"
        name = (new if speaker in new.names else old).names[speaker]
        yield Change(speaker, name, video, label, change, *was, *now, _why(key, old, new))


def _why(key: Key, old: _Side, new: _Side) -> list[str]:
    if key[0] not in new.names:
        return ["The speaker is not in this release"]
    before, after = old.behind(key), new.behind(key)
    reasons = [f"The {new.policy} policy applies"] * (old.policy != new.policy)
    if key not in old.labels:
        return [*reasons, *after]
    news = [each for each in after if each not in before]
    withheld = [] if key in new.labels else new.withholding(key)
    reasons += withheld + news
    if withheld:
        return reasons
    reasons += [f"No longer counts: {each}" for each in before if each not in after]
    return reasons or list(after)
