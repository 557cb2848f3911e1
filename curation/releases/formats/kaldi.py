"""A Kaldi data directory."""

import re
import shlex
from collections import Counter
from itertools import groupby

from curation.errors import UserError
from curation.releases.formats import Clip, Files, Material
from curation.releases.formats.text import csv_bytes, lines
from curation.releases.formats.utterances import by_id, key, length, location, recordings
from curation.releases.formats.voxceleb import LETTERS

_PLAIN_WAV = re.compile(r"[\w/][\w/.-]*\.wav", re.I)


def files(material: Material) -> Files:
    """`spk2gender` takes only `f` and `m`, and must cover everyone, so others are left out."""
    people, ages = material.frozen.people(), material.frozen.known_ages()
    everything = by_id(material.clips())
    counts = Counter(clip.speaker for clip in everything.values())
    binary = {each: letter for each in counts if (letter := LETTERS.get(people[each]["gender"]))}
    # A corpus with no genders at all gets no `spk2gender`, and loses nobody.
    keys = {speaker: key(speaker) for speaker in binary or counts}
    clips = {name: clip for name, clip in everything.items() if clip.speaker in keys}
    left_out = [
        (speaker, count, "not binary" if people[speaker]["gender"] else "no gender")
        for speaker, count in counts.items()
        if speaker not in keys
    ]
    recording = dict(zip(clips, recordings(clips), strict=True))
    found = {
        "utt2spk": lines(f"{name} {keys[clip.speaker]}" for name, clip in clips.items()),
        "spk2utt": lines(
            f"{keys[speaker]} {' '.join(names)}"
            for speaker, names in groupby(clips, lambda name: clips[name].speaker)
        ),
        "wav.scp": lines(
            f"{name} {_audio(location(clip, people[clip.speaker]))}"
            for name, clip in clips.items()
            if recording[name] == name
        ),
        "utt2age": lines(
            f"{name} {row['age']}" for name, clip in clips.items() if (row := ages.get(clip[:2]))
        ),
        "kaldi_left_out.csv": csv_bytes(["speaker_id", "utterances", "reason"], left_out),
    }
    if binary:
        found["spk2gender"] = lines(f"{keys[each]} {letter}" for each, letter in binary.items())
    if clips and all(clip.seconds for clip in clips.values()):
        found["utt2dur"] = lines(f"{name} {clip.seconds}" for name, clip in clips.items())
    if any(clip.start is not None for clip in clips.values()):
        found["segments"] = lines(f"{n} {recording[n]} {_span(clip)}" for n, clip in clips.items())
    return found


def _span(clip: Clip) -> str:
    start, seconds = clip.start or 0, length(clip)
    return f"{start} {round(start + seconds, 6) if seconds else -1}"


def _audio(path: str) -> str:
    """Kaldi reads only WAV, and hands a line that ends in `|` to the shell."""
    if _PLAIN_WAV.fullmatch(path):
        return path
    if not path.isprintable():
        raise UserError(f"wav.scp cannot name {path!r}. Move the audio and import it again.")
    if path.lower().endswith(".wav"):
        return f"cat -- {shlex.quote(path)} |"
    return f"ffmpeg -nostdin -v error -i {shlex.quote(path)} -ac 1 -ar 16000 -f wav - |"
