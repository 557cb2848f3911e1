"""What the formats that list utterances share: their ids, and where their audio lies."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any
from urllib.parse import quote

from tinytag import TinyTag, TinyTagException

from curation.errors import UserError
from curation.releases.formats import Clip

MARKS = ("-", "!")
"""What joins the parts of an id: as a rule, and where that will not do."""
_UNFIT = re.compile(r"[\s!%]")


def key(name: str) -> str:
    """Kaldi ends a key at the first space."""
    return _UNFIT.sub(lambda found: quote(found[0]), name)


def by_id(clips: Sequence[Clip]) -> dict[str, Clip]:
    """In Kaldi's order, as `speaker-video-clip`, which Kaldi's and Lhotse's recipes use too.

    Ids must be distinct and sort as their speakers do. Where dashes within names defeat that
    (`s1` and `s1-b`), the parts are joined by `!`, which sorts before all else that a key holds.
    """
    keys = {name: key(name) for name in {name for clip in clips for name in clip[:3]}}

    def joined(mark: str) -> dict[str, Clip]:
        ids = {f"{keys[c.speaker]}{mark}{keys[c.video]}{mark}{keys[c.name]}": c for c in clips}
        return {each: ids[each] for each in sorted(ids)}

    usual = joined(MARKS[0])
    speakers = (keys[clip.speaker] for clip in usual.values())
    if len(usual) == len(clips) and all(a <= b for a, b in pairwise(speakers)):
        return usual
    return joined(MARKS[1])


def recordings(clips: Mapping[str, Clip]) -> list[str]:
    """For each utterance the id of its file: its own, or that of the first in that file."""
    shared: dict[str, str] = {}
    return [
        name if clip.start is None else shared.setdefault(clip.path, name)
        for name, clip in clips.items()
    ]


def length(clip: Clip) -> float | None:
    """As listed, or from the file's header. An export is for ever, so it waits for absent audio."""
    if clip.seconds or not clip.path:
        return clip.seconds
    try:
        whole = TinyTag.get(clip.path, tags=False).duration
    except TinyTagException:
        return None
    except OSError as error:
        raise UserError(f"This format needs the length of {clip.path}: {error.strerror}.") from None
    return whole and whole - (clip.start or 0)


def location(clip: Clip, speaker: Mapping[str, Any]) -> str:
    """A clip that is only listed is looked for where VoxCeleb's archives unpack it."""
    if clip.path:
        return clip.path
    place = f"{clip.speaker}/{clip.video}/{clip.name}"
    part, _, subset = (speaker["subset"] or "").partition(" ")
    return f"{key(subset)}/aac/{place}.m4a" if part == "VoxCeleb2" else f"wav/{place}.wav"
