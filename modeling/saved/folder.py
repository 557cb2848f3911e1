"""A model's folder: `model.json`, `arrays.npz`, its card, and any pretrained encoders."""

import hashlib
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
import orjson

from curation.errors import UserError
from modeling.neural.pretrained import Pretrained, find
from modeling.saved.model import Model
from modeling.saved.parts import Packing, unpack

# Raise it whenever a saved model would be read differently, or would answer differently.
FORMAT = 1
MANIFEST, ARRAYS, CARD = "model.json", "arrays.npz", "README.md"


def write(model: Model, about: Mapping[str, Any], card: str, folder: Path) -> None:
    """Into an empty folder. The manifest is last, so one that has it is whole."""
    packing = Packing()
    packed = packing.pack(model)
    folder.mkdir(parents=True, exist_ok=True)
    np.savez(folder / ARRAYS, allow_pickle=False, **packing.arrays)
    (folder / CARD).write_text(card, "utf-8")
    manifest = {
        "format": FORMAT,
        "about": about,
        "arrays": _sha256(folder / ARRAYS),
        "encoders": [
            _write_encoder(source, layers, _encoder_folder(folder, number))
            for number, (source, layers) in enumerate(packing.encoders.items())
        ],
        "model": packed,
    }
    (folder / MANIFEST).write_bytes(orjson.dumps(manifest, option=orjson.OPT_INDENT_2))


def read(folder: Path) -> Model:
    if not (folder / MANIFEST).is_file():
        raise UserError(f"{folder} is not a saved model: it has no {MANIFEST}.")
    try:
        manifest = orjson.loads((folder / MANIFEST).read_bytes())
        if (found := manifest["format"]) != FORMAT:
            raise UserError(f"The model has format {found}, and this VoxLedger reads {FORMAT}.")
        encoders = [
            find(str(_encoder_folder(folder, number)))
            for number in range(len(manifest["encoders"]))
        ]
        held = _sha256(folder / ARRAYS), [encoder.revision for encoder in encoders]
        if held != (manifest["arrays"], manifest["encoders"]):
            raise ValueError("its weights are not those that were saved")
        with np.load(folder / ARRAYS, allow_pickle=False) as arrays:
            model = unpack(manifest["model"], dict(arrays), encoders)
        if not isinstance(model, Model):
            raise ValueError("it describes no model")
    except (OSError, LookupError, TypeError, ValueError, AttributeError, BadZipFile) as error:
        raise UserError(f"The model in {folder} is damaged: {error}.") from error
    return model


def check_free(folder: Path) -> None:
    """Called before any work, so that none is spent on a model that has nowhere to go."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise UserError(f"{folder} already holds something. Save into a new or empty folder.")
    folder.mkdir(parents=True, exist_ok=True)


def copy(source: Path, folder: Path) -> None:
    check_free(folder)
    shutil.copytree(source, folder, ignore=shutil.ignore_patterns(MANIFEST), dirs_exist_ok=True)
    shutil.copy(source / MANIFEST, folder)


def _encoder_folder(folder: Path, number: int) -> Path:
    return folder.absolute() / f"encoder-{number + 1}"


def _write_encoder(source: Pretrained, layers: int, folder: Path) -> str:
    # Imported here, since other models need no PyTorch.
    from modeling.neural.encoders import Encoder

    Encoder(source, 1, layers).save(folder)
    return find(str(folder)).revision


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
