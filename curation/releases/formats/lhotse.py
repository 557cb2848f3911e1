"""Lhotse supervisions: one for each utterance."""

import io
from typing import Any

import orjson

from curation.errors import UserError
from curation.releases.formats import Files, Material
from curation.releases.formats.text import lines
from curation.releases.formats.utterances import by_id, length, recordings

_OF_SPEAKER = ("gender_tier", "birth_year", "person_id")
_OF_AGE = ("age", "age_min", "age_max", "age_tier")


def files(material: Material) -> Files:
    people, ages = material.frozen.people(), material.frozen.known_ages()
    # One buffer, since each of orjson's results takes kilobytes however short it is.
    supervisions, left_out = io.BytesIO(), []
    labels: dict[tuple[str, str], dict[str, Any]] = {}
    clips = by_id(material.clips())
    for (name, clip), recording in zip(clips.items(), recordings(clips), strict=True):
        if not (seconds := length(clip)):
            left_out.append(name)
            continue
        if (place := clip[:2]) not in labels:
            labels[place] = _labels(people[clip.speaker], ages.get(place, {}))
        span = {
            "id": name,
            "recording_id": recording,
            "start": clip.start or 0,
            "duration": seconds,
        }
        supervisions.write(orjson.dumps(span | labels[place], option=orjson.OPT_APPEND_NEWLINE))
    if not supervisions.tell():
        raise UserError(
            "The lhotse format needs utterances with a length. Import their audio or a list with "
            "seconds, and freeze a new release."
        )
    return {"supervisions.jsonl": supervisions.getvalue(), "lhotse_left_out.txt": lines(left_out)}


def _labels(speaker: dict[str, Any], age: dict[str, Any]) -> dict[str, Any]:
    custom = {name: speaker[name] for name in _OF_SPEAKER} | {n: age.get(n) for n in _OF_AGE}
    return {
        "channel": 0,
        "speaker": speaker["speaker_id"],
        "gender": speaker["gender"],
        "custom": custom,
    }
