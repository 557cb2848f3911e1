"""VoxCeleb's two lists of speakers, which differ from Oxford's only where a gender is corrected."""

import re

from curation.releases.formats import Files, Material
from curation.releases.formats.text import as_text, csv_bytes, lines

LETTERS = {"female": "f", "male": "m"}
CHANGES = "speaker_id name corpus_gender written_gender label tier reason"

_FIRST = ("VoxCeleb1 ID", "VGGFace1 ID", "Gender", "Nationality", "Set")
_SECOND = ("VoxCeleb2 ID", "VGGFace2 ID", "Gender", "Set")


def files(material: Material) -> Files:
    frozen = material.frozen
    own = {row["speaker_id"]: row for row in frozen.witnesses.dicts() if row["witness"] == "corpus"}
    first: list[tuple[str, ...]] = []
    second: list[tuple[str, ...]] = []
    changes = []
    for speaker, row in frozen.people().items():
        part, _, subset = (row["subset"] or "").partition(" ")
        if part not in ("VoxCeleb1", "VoxCeleb2") or speaker not in own:
            continue
        given, label = LETTERS.get(own[speaker]["gender"], ""), row["gender"]
        gender = LETTERS.get(label, given)
        face, subset = _field(own[speaker]["record"]), _field(subset)
        if part == "VoxCeleb1":
            first.append((speaker, face, gender, _field(own[speaker]["nationality"]), subset))
        else:
            second.append((speaker, face.replace(",", " "), gender, subset.replace(",", " ")))
        if gender != given or label not in LETTERS:
            reason = "corrected" if label in LETTERS else "not binary" if label else "withheld"
            name = as_text(row["name"])
            changes.append((speaker, name, given, gender, label, row["gender_tier"], reason))

    found = {"vox_meta_changes.csv": csv_bytes(CHANGES.split(), changes)}
    if first:
        found["vox1_meta.csv"] = lines(map("\t".join, [_FIRST, *first]))
    if second:
        # Programs count on its quirks: pandas, for one, knows a column as `Gender ` with its space.
        rows = (" ,".join(row) + " " for row in [_SECOND, *second])
        found["vox2_meta.csv"] = "\r\n".join(rows).encode("utf-8-sig")
    return found


def _field(text: str | None) -> str:
    """Readers split these lines, and know no quoting."""
    return as_text(re.sub(r"\s", " ", text or "")) or ""
