"""Lists of utterances, and of trials between two of them."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial

from curation.entries import Entry, Trial, Utterance
from curation.importers.audio import AUDIO_ENDINGS
from curation.importers.cells import clean, id_fault, number
from curation.importers.files import InputFile
from curation.importers.lists import Listed
from curation.importers.reading import Options, Reading
from curation.importers.tables import noted, skipped
from curation.importers.voxceleb import corpus_of, source_of

_GAP = r"[\s,;]+"
_PATH = r"[^\s,;:]++"
# VoxCeleb's identification split puts the number of a set first, its training lists the speaker.
_UTTERANCE = re.compile(rf"(?:\w++{_GAP})?({_PATH})(?:{_GAP}(\d\S*))?")
_TRIAL = re.compile(rf"([01])(?:\.0)?{_GAP}({_PATH}){_GAP}({_PATH})")
_KALDI_TRIAL = re.compile(rf"({_PATH}){_GAP}({_PATH}){_GAP}(target|nontarget)")
_DATE = re.compile(r"(?:^|[\s,;])(?:\d\d?/\d\d?/(?:19|20)?\d\d|\d{4}/\d\d?/\d\d?)$")

_Clip = tuple[str, str, str]


def utterance_list(file: InputFile, options: Options) -> Reading | None:
    listed = Listed(file)
    clips = [clip_of(found[1]) for line in listed.head if (found := _UTTERANCE.fullmatch(line))]
    return _reading("utterance list", listed, clips, _utterance)


def trial_list(file: InputFile, options: Options) -> Reading | None:
    listed = Listed(file)
    clips = [trial[1] for line in listed.head if (trial := _trial(line))]
    return _reading("trial list", listed, clips, partial(_trial_entries, set()))


def _reading(
    kind: str,
    listed: Listed,
    clips: Iterable[_Clip | None],
    read: Callable[[int, str], Iterator[Entry]],
) -> Reading | None:
    speakers = [clip[0] for clip in clips if clip]
    if len(speakers) * 2 <= len(listed.head):
        return None
    # A table of ids and dates has the same shape.
    if any(_DATE.search(line) for line in listed.head):
        return None
    corpus = corpus_of(speakers)
    return Reading(kind, listed.entries(read), listed.progress, source_of(corpus), corpus)


def _utterance(row: int, line: str) -> Iterator[Entry]:
    found = _UTTERANCE.fullmatch(line)
    if found and (clip := clip_of(found[1])):
        seconds = number(found[2]) if found[2] else None
        yield Utterance(*clip, seconds)
        if found[2] and seconds is None:
            yield noted(row, found[2], "not a length in seconds")
    else:
        yield skipped(row, line, "not speaker/video/clip, with or without its seconds")


def _trial_entries(seen: set[_Clip], row: int, line: str) -> Iterator[Entry]:
    if not (trial := _trial(line)):
        yield skipped(row, line, "not 1 or 0 followed by two speaker/video/clip paths")
        return
    same, first, second = trial
    for clip in (first, second):
        if clip not in seen:
            seen.add(clip)
            yield Utterance(*clip)
    yield Trial(same, "/".join(first), "/".join(second))


def _trial(line: str) -> tuple[bool, _Clip, _Clip] | None:
    if found := _TRIAL.fullmatch(line):
        label, *paths = found.groups()
    elif found := _KALDI_TRIAL.fullmatch(line):
        *paths, label = found.groups()
    else:
        return None
    first, second = map(clip_of, paths)
    return (label in ("1", "target"), first, second) if first and second else None


@lru_cache(maxsize=8192)
def clip_of(path: str) -> _Clip | None:
    """The last three parts of `path`, if each can be an id."""
    parts = clean(path).replace("\\", "/").rsplit("/", 3)[-3:]
    if len(parts) < 3:
        return None
    speaker, video, clip = parts
    if clip.lower().endswith(AUDIO_ENDINGS):
        clip = clip.rpartition(".")[0]
    return (
        None if id_fault(speaker) or id_fault(video) or id_fault(clip) else (speaker, video, clip)
    )
