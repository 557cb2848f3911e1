"""Kaldi data folders. A command in `wav.scp` is read for the file that it names, and never run."""

import hashlib
import os
import re
import shlex
from collections.abc import Iterator
from pathlib import Path

from curation.entries import Appearance, CorpusSpec, Entry, Person, Problem, Side, Utterance
from curation.errors import UserError
from curation.importers.audio import is_audio
from curation.importers.cells import age_statement, clean, id_fault, number
from curation.importers.fence import OUTSIDE, Fence
from curation.importers.files import InputFile
from curation.importers.reading import Progress, Reading
from curation.importers.splits import DEFAULT_SPLIT, side_named
from curation.importers.tables import noted, skipped
from curation.importers.voxceleb import corpus_of, source_of
from curation.values.genders import gender_statement
from curation.values.names import words

RECORDINGS = "wav.scp"
FILES = (RECORDINGS, "utt2spk", "segments", "utt2dur", "spk2gender", "utt2age", "spk2age")

_CONVERTERS = frozenset({"cat", "ffmpeg", "flac", "sox"})
# These change only the encoding. Any other word may cut, mix or speed up the sound.
_ENCODING = re.compile(
    r"(?<!\S)(?:-[tf] (?:wav|flac)|-(?:r|b|c|ar|ac) \d+k?|-(?:e|v|acodec|loglevel) [\w-]+"
    r"|--?|-(?:i|c|d|s|cd|dc|cds|dcs|nostdin))(?!\S)"
)
_VOXCELEB_ID = re.compile(r"(id\d{5})[-!]([\w-]{11})[-!](\d+)", re.ASCII)
_ARCHIVE = re.compile(r".*:\d+")

_Lines = dict[str, tuple[int, str]]
"""By a line's first word: its number, and the rest of it."""


class _SkipError(Exception):
    """Why an utterance is left out."""


def is_kaldi(folder: Path) -> bool:
    return (folder / RECORDINGS).is_file()


def open_kaldi(folder: Path, fence: Fence) -> tuple[Reading, str]:
    """The folder's entries, and a SHA-256 of its place and its lists."""
    folder = folder.resolve()
    for name in FILES:
        fence.check(folder / name)
    problems: list[Problem] = []
    lists = {name: _read(folder / name, problems) for name in FILES}
    if not lists["utt2spk"] or not lists[RECORDINGS]:
        raise UserError(f"{folder} needs lines in both {RECORDINGS} and utt2spk.")
    progress = Progress()
    voxceleb = corpus_of({speaker for _, speaker in lists["utt2spk"].values()})
    entries = _entries(folder, lists, problems, progress, fence)
    corpus = voxceleb or _corpus_above(folder)
    reading = Reading("Kaldi data folder", entries, progress, source_of(voxceleb), corpus)
    return reading, hashlib.sha256(os.fsencode(folder) + ascii(lists).encode()).hexdigest()


def _corpus_above(folder: Path) -> CorpusSpec | None:
    """`timit/data/train` and `timit/data/test` are two sides of `timit`."""
    names = ("-".join(words(each.name))[:64] for each in folder.parents)
    name = next((name for name in names if name not in ("data", "s5", "v1", "v2", "sample")), "")
    return CorpusSpec(name) if name and side_named(folder.name) else None


def _read(path: Path, problems: list[Problem]) -> _Lines:
    found: _Lines = {}
    text = InputFile(path).text if path.is_file() and path.stat().st_size else None
    for row, line in enumerate(text.lines(Progress()) if text else (), 1):
        key, *rest = line.split(maxsplit=1) or [""]
        if key and (key in found or not rest):
            reason = "its id is listed twice" if rest else "the line has only an id"
            problems.append(skipped(row, line, reason, path.name))
        elif key:
            found[key] = row, rest[0].strip()
    return found


def _entries(
    folder: Path,
    lists: dict[str, _Lines],
    problems: list[Problem],
    progress: Progress,
    fence: Fence,
) -> Iterator[Entry]:
    yield from problems
    seen: set[str] = set()
    for name, (row, speaker) in progress.over(lists["utt2spk"].items()):
        try:
            utterance = _utterance(folder, lists, clean(name), clean(speaker), fence)
        except _SkipError as error:
            yield skipped(row, name, str(error), "utt2spk")
            continue
        if not Path(utterance.path).is_file():
            yield noted(row, name, "its audio file is not there", "utt2spk")
        yield utterance
        if utterance.speaker not in seen:
            seen.add(utterance.speaker)
            yield from _speaker(folder, lists, utterance.speaker)
        if line := lists["utt2age"].get(name):
            yield Appearance(
                utterance.speaker, utterance.video, age := age_statement(clean(line[1]))
            )
            if not age.value:
                yield noted(*line, "not an age in years", "utt2age")


def _speaker(folder: Path, lists: dict[str, _Lines], speaker: str) -> Iterator[Entry]:
    person = Person(speaker, speaker=speaker)
    for name, read in (("spk2gender", gender_statement), ("spk2age", age_statement)):
        if line := lists[name].get(speaker):
            person.statements.append(read(clean(line[1])))
            if not person.statements[-1].value:
                yield noted(*line, "the value cannot be read", name)
    yield person
    if side := side_named(folder.name):
        yield Side(DEFAULT_SPLIT, speaker, side)


def _utterance(
    folder: Path, lists: dict[str, _Lines], name: str, speaker: str, fence: Fence
) -> Utterance:
    recording, start = name, None
    seconds = number(lists["utt2dur"].get(name, (0, ""))[1])
    if lists["segments"]:
        recording, start, seconds = _segment(lists["segments"].get(name, (0, ""))[1])
    if recording not in lists[RECORDINGS]:
        raise _SkipError(f"{RECORDINGS} lacks its recording")
    path = _located(folder, _file_of(lists[RECORDINGS][recording][1]), fence)
    video, clip = (path.parent.name if path.parent.parent.name == speaker else recording), name
    # Where the id only spells out speaker, video and clip, the clip is the one that a tree gives.
    if (found := _VOXCELEB_ID.fullmatch(name)) and found[1] == speaker:
        video, clip = found[2], found[3]
    elif found := re.fullmatch(rf"{re.escape(speaker)}[-!]{re.escape(video)}[-!](.+)", name):
        clip = found[1]
    if fault := id_fault(speaker) or id_fault(video) or id_fault(clip):
        raise _SkipError(fault)
    return Utterance(speaker, video, clip, seconds, str(path), start)


def _segment(line: str) -> tuple[str, float, float | None]:
    """The recording, the start and the length. An end of -1 is the recording's."""
    recording, first, last, *channel = [*line.split(), "", "", ""][: max(3, len(line.split()))]
    start, end = number(first), number(last)
    if start is None or not (last == "-1" or (end is not None and end > start)):
        raise _SkipError("segments lacks its recording, start and later end")
    if channel:
        raise _SkipError("a segment of one channel cannot be read")
    return recording, start, None if end is None else round(end - start, 6)


def _file_of(entry: str) -> str:
    if not entry.isprintable() or _ARCHIVE.fullmatch(entry) or entry == "-":
        raise _SkipError(f"{RECORDINGS} names no file of its own for it")
    if not entry.endswith("|"):
        return entry
    try:
        program, *others = shlex.split(_ENCODING.sub("", entry.removesuffix("|")))
    except ValueError:
        program, others = "", []
    if Path(program).name in _CONVERTERS and len(others) == 1 and is_audio(others[0]):
        return others[0].removeprefix("file:")
    raise _SkipError(f"{RECORDINGS} gives a command that does more than decode, and none is run")


def _located(folder: Path, name: str, fence: Fence) -> Path:
    """Kaldi's scripts run two folders above `data/train`, and paths are often from there."""
    bases = (folder, *folder.parents[:2], Path.cwd())
    places = [base / name for base in bases if fence.admits(os.path.normpath(base / name))]
    if not places:
        raise _SkipError(f"its audio file cannot be read: {OUTSIDE}")
    try:
        return Path(os.path.normpath(next((p for p in places if p.is_file()), places[0])))
    except OSError as error:
        raise _SkipError(f"its audio file cannot be read: {error.strerror}") from None
