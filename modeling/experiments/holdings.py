"""A release's labels joined with its audio, in the form that the pipeline takes."""

from collections.abc import Sequence
from typing import Any

from curation.models import Release, Utterance, Video
from curation.releases.export import open_frozen
from curation.releases.frozen import Frozen
from curation.values.names import words
from modeling.audio import Clip
from modeling.pipeline.voices import Holdings, Voice


def clip_of(path: str, start: float | None, seconds: float | None) -> Clip:
    """From the columns of a registered utterance."""
    return Clip(path) if start is None else Clip(path, start, seconds and start + seconds)


def holdings(releases: Sequence[Release]) -> dict[str, Holdings]:
    """By corpus name. Speakers of different corpora who share a full name count as one person."""
    known: dict[tuple[str, ...], str] = {}
    found = {}
    for release in releases:
        name = release.corpus.name
        frozen = open_frozen(release)
        speakers = frozen.speakers.dicts()
        names = [(tuple(words(row["name"] or "")), row["person_id"]) for row in speakers]
        persons = {person: f"{name}/{person}" for _, person in names}
        persons |= {person: known[called] for called, person in names if called in known}
        known |= {called: persons[person] for called, person in names if len(called) > 1}
        about = {row["speaker_id"]: _about(name, row, persons) for row in speakers}
        splits = {
            split: {f"{name}/{speaker}": side for speaker, side in sides.items()}
            for split, sides in frozen.sides().items()
        }
        ages = frozen.known_ages()
        published = {
            f"{name}/{speaker}": ages[speaker, video]["age"]
            for speaker, video in frozen.split_videos.pick("speaker_id", "video_id")
            if (speaker, video) in ages
        }
        voices = _voices(release, frozen, about, ages)
        found[name] = Holdings(voices, splits, {"age": published})
    return found


def _about(corpus: str, row: dict[str, Any], persons: dict[str, str]) -> dict[str, Any]:
    return {
        "speaker": f"{corpus}/{row['speaker_id']}",
        "person": persons[row["person_id"]],
        "gender": row["gender"],
        "gender_tier": row["gender_tier"] or "",
        "nationality": tuple(filter(None, (row["nationality"] or "").split("|"))),
        "subset": row["subset"] or "",
    }


def _voices(
    release: Release,
    frozen: Frozen,
    about: dict[str, dict[str, Any]],
    ages: dict[tuple[str, str | None], dict[str, Any]],
) -> list[Voice]:
    rows = Utterance.objects.filter(imported__in=frozen.imports, imported__corpus=release.corpus_id)
    strangers = frozen.strangers()
    columns = ("appearance__speaker__code", "appearance__video__key", "clip", "path")
    voices: dict[str, Voice] = {}
    # In order of import, so that a clip whose folder has moved is found at its newest place.
    listed = rows.order_by("pk").values_list("pk", "start", "seconds", *columns)
    for pk, start, seconds, code, key, clip, path in listed.iterator():
        video = Video.name_of(key)
        name = f"{release.corpus.name}/{code}/{video}/{clip}"
        if code in about and (code, video) not in strangers and (path or name not in voices):
            known = ages.get((code, video))
            age, tier = (float(known["age"]), known["age_tier"]) if known else (None, "")
            where = clip_of(path, start, seconds)
            voices[name] = Voice(id=name, row=pk, clip=where, age=age, age_tier=tier, **about[code])
    return sorted(voices.values(), key=lambda voice: voice.id)
