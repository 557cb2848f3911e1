"""The export formats. Each is a module whose `files(material)` returns names and their bytes.

Their names never clash, so one folder can be all of them at once.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from importlib import import_module
from typing import NamedTuple

from curation.errors import UserError
from curation.releases.frozen import Frozen

Files = dict[str, bytes]

ALWAYS = "csv"
UTTERANCES, VOXCELEB = "utterances", "voxceleb"
_LACKING = {
    UTTERANCES: "utterances, from a folder of audio or a list",
    VOXCELEB: "VoxCeleb's vox1_meta.csv or vox2_meta.csv",
}


class Clip(NamedTuple):
    """An utterance. `path` is empty where it is only listed; with a `start`, it is a part of it."""

    speaker: str
    video: str
    name: str
    seconds: float | None
    path: str
    start: float | None = None


class Material(NamedTuple):
    """`written` holds the files of the format that this one builds on."""

    frozen: Frozen
    clips: Callable[[], list[Clip]]
    written: Mapping[str, bytes]


class Format(NamedTuple):
    summary: str
    needs: str = ""
    builds_on: str = ALWAYS

    def lack(self, has: Collection[str]) -> str:
        """What a release would need for this format; empty where it has that."""
        return _LACKING[self.needs] if self.needs and self.needs not in has else ""


FORMATS = {
    "csv": Format("Tables, their column dictionary and the data card"),
    "parquet": Format("The same tables, typed, for pandas and PyArrow"),
    "enrichment": Format("The 2021 release's table and lists, to replace them"),
    "voxceleb": Format("vox1_meta.csv and vox2_meta.csv with corrected genders", VOXCELEB),
    "kaldi": Format("A data directory with spk2gender and utt2age", UTTERANCES),
    "lhotse": Format("Supervisions with gender and age", UTTERANCES),
    "audformat": Format("A database of speakers, ages and files"),
    "croissant": Format("Metadata that describes the Parquet files", builds_on="parquet"),
}


def chosen(wanted: Iterable[str], has: Collection[str]) -> list[str]:
    """The formats to write, each after the one that it builds on."""
    names = {ALWAYS}
    for name in wanted:
        if name not in FORMATS:
            raise UserError(f"There is no format {name[:40]!r}. They are {', '.join(FORMATS)}.")
        if lack := FORMATS[name].lack(has):
            raise UserError(f"The {name} format needs {lack}, imported before freezing.")
        names |= {name, FORMATS[name].builds_on}
    return [name for name in FORMATS if name in names]


def write(name: str, material: Material) -> Files:
    # By name, so that only the formats that need PyArrow load it.
    return dict(import_module(f"{__name__}.{name}").files(material))
