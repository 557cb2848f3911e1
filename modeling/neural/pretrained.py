"""Finding a pretrained encoder's files, by a Hugging Face name or in a folder."""

import hashlib
import json
from pathlib import Path
from typing import NamedTuple

from curation.errors import UserError

# Never a pickle, and never code.
FILES = (
    "config.json",
    "preprocessor_config.json",
    "model.safetensors",
    "model.safetensors.index.json",
    "model-*.safetensors",
)
WHISPER = "whisper"
FAMILIES = (WHISPER, "wav2vec2", "wavlm", "hubert")


class Pretrained(NamedTuple):
    """`name` is the hub's, or a folder's absolute path. `revision` changes with the weights."""

    name: str
    revision: str
    family: str
    layers: int

    @property
    def title(self) -> str:
        """For reports, which should not show this machine's paths."""
        return Path(self.name).name if Path(self.name).is_absolute() else self.name

    @property
    def folder(self) -> Path:
        return _folder(self.name, self.revision)


def find(name: str) -> Pretrained:
    """Downloads the model if it must. Raises UserError unless it is a usable speech encoder."""
    folder = _folder(name, None)
    try:
        config = json.loads((folder / "config.json").read_bytes())
        family = config["model_type"]
        if family not in FAMILIES:
            raise UserError(f"{name} is a {family} model. Expected: {', '.join(FAMILIES)}.")
        layers = int(config["encoder_layers" if family == WHISPER else "num_hidden_layers"])
    except (OSError, ValueError, KeyError, TypeError):
        raise UserError(f"{name} has no config.json of a speech encoder.") from None
    if not any(folder.glob("model*.safetensors")):
        raise UserError(f"{name} has no safetensors weights, and pickled ones are never loaded.")
    # Transformers would open what either names, a pickle too, and `revision` would not cover it.
    if "transformers_weights" in config or not _shards_are_own(folder):
        raise UserError(f"{name} names other files than its model*.safetensors as its weights.")
    if not (folder / "preprocessor_config.json").is_file():
        raise UserError(f"{name} has no preprocessor_config.json.")
    revision = _content(folder) if Path(name).is_absolute() else folder.name
    return Pretrained(name, revision, family, layers)


def _folder(name: str, revision: str | None) -> Path:
    if Path(name).is_absolute():
        return Path(name)
    # Imported here, since it comes with the `neural` extra.
    from huggingface_hub import snapshot_download
    from huggingface_hub.utils.tqdm import disable_progress_bars

    disable_progress_bars()
    try:
        return Path(snapshot_download(name, revision=revision, allow_patterns=list(FILES)))
    except (OSError, ValueError) as error:
        raise UserError(
            f"{name} could not be had from Hugging Face ({type(error).__name__}). Check the name "
            "and the network, or download the model and give its folder."
        ) from error


def _shards_are_own(folder: Path) -> bool:
    index = folder / "model.safetensors.index.json"
    own = {path.name for path in folder.glob("model-*.safetensors")}
    try:
        return not index.exists() or {*json.loads(index.read_bytes())["weight_map"].values()} <= own
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return False


def _content(folder: Path) -> str:
    whole = hashlib.sha256()
    for path in sorted(path for pattern in FILES for path in folder.glob(pattern)):
        with path.open("rb") as file:
            whole.update(hashlib.file_digest(file, "sha256").digest())
    return whole.hexdigest()[:40]
