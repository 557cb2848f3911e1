"""Turns files into entries. Nothing here touches Django or the database."""

from collections.abc import Callable
from pathlib import Path

from curation.errors import UserError
from curation.importers import (
    enrichment,
    generic,
    outside_ages,
    releases,
    speaker_videos,
    splits,
    utterances,
    voxceleb_lists,
)
from curation.importers.audio import open_tree
from curation.importers.fence import ANYWHERE, Fence
from curation.importers.fields import FIELDS
from curation.importers.files import InputFile
from curation.importers.inputs import Inputs, find_inputs
from curation.importers.kaldi import is_kaldi, open_kaldi
from curation.importers.reading import Column, Options, Reading, Unreadable
from curation.values.dates import ORDERS

__all__ = [
    "FIELDS",
    "Column",
    "Inputs",
    "Options",
    "Reading",
    "Unreadable",
    "find_inputs",
    "open_audio",
    "open_file",
]

IMPORTERS: tuple[Callable[[InputFile, Options], Reading | None], ...] = (
    speaker_videos.speaker_videos,
    releases.release_file,
    utterances.trial_list,
    outside_ages.clip_ages,
    utterances.utterance_list,
    splits.json_list,
    splits.plain_list,
    enrichment.main_table,
    enrichment.label_table,
    enrichment.age_split,
    outside_ages.common_voice,
    voxceleb_lists.speaker_list,
)
"""Asked in turn; each answers None to a file that is not its own. The rest are plain tables."""

_DEFAULTS = Options()


def open_audio(folder: Path, fence: Fence = ANYWHERE) -> tuple[Reading, str]:
    """A Kaldi data folder or a tree of clips, and a SHA-256 that changes when it does."""
    return (open_kaldi if is_kaldi(folder) else open_tree)(folder, fence)


def open_file(path: Path, options: Options = _DEFAULTS) -> Reading:
    """Raises `UserError`, as its entries may too if a fault lies deep in the file."""
    if options.dates not in ("", *ORDERS):
        raise UserError(f"The order of dates is {' or '.join(ORDERS)}, not {options.dates!r}.")
    file = InputFile(path)
    for importer in IMPORTERS:
        if reading := importer(file, options):
            return reading
    return generic.any_table(file, options)
