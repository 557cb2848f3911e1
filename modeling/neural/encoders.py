"""A pretrained speech encoder, cut after the last layer in use and pooled over time."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.torch import save_file
from torch import Tensor, nn
from torch.nn.functional import gelu, linear
from transformers.models.whisper.modeling_whisper import WhisperEncoder

from curation.errors import UserError
from modeling.neural.hardware import device, has_fast_bfloat16, has_onednn
from modeling.neural.pretrained import WHISPER, Pretrained
from modeling.neural.windows import RATE

# A processor is quickest while a batch stays in its cache; a GPU wants to be filled.
BATCH_SECONDS = {"cpu": 13, "cuda": 320}


class Encoder:
    """Uses layers `first` to `last`, counted from 1.

    Weights are rounded to bfloat16 on every machine. So is the arithmetic, where that is quicker,
    unless `exact` asks for the float32 that gives the same answers everywhere.
    """

    def __init__(self, source: Pretrained, first: int, last: int, *, exact: bool = False) -> None:
        self.whisper = source.family == WHISPER
        self.rounded = not exact and has_fast_bfloat16()
        self.first = first
        self.model, self.front = _load(source, last)
        self.layers = (self.model if self.whisper else self.model.encoder).layers
        by_onednn = not self.rounded and has_onednn()
        for module in self.model.modules():
            if isinstance(module, nn.Linear):
                module.bfloat16().to(torch.bfloat16 if self.rounded else torch.float32)
                if by_onednn:
                    vars(module)["forward"] = partial(_onednn_linear, module)
        self.model.to(device())

    def embed(self, clips: Iterable[NDArray[np.float32]]) -> NDArray[np.float32]:
        """(clips, layers, 2, width) from each clip's `windows`: means and deviations over time."""
        alike: defaultdict[int, list[tuple[int, NDArray[np.float32]]]] = defaultdict(list)
        for number, windows in enumerate(clips):
            alike[windows.shape[1]] += [(number, window) for window in windows]
        moments = defaultdict(list)
        for length, found in alike.items():
            size = max(1, BATCH_SECONDS[device().type] * RATE // length)
            for start in range(0, len(found), size):
                numbers, batch = zip(*found[start : start + size], strict=True)
                for number, row in zip(numbers, self._moments(np.stack(batch)), strict=True):
                    moments[number].append(row)
        return np.stack([_pooled(np.stack(moments[number])) for number in sorted(moments)])

    def save(self, folder: Path) -> None:
        """Only the layers in use, as a folder that `find` accepts."""
        self.model.config.save_pretrained(folder)
        self.front.save_pretrained(folder)
        linears = {n for n, module in self.model.named_modules() if isinstance(module, nn.Linear)}
        tensors = {
            name: (value.bfloat16() if name.rpartition(".")[0] in linears else value).contiguous()
            for name, value in self.model.state_dict().items()
        }
        save_file(tensors, folder / "model.safetensors", {"format": "pt"})

    @torch.inference_mode()
    def _moments(self, windows: NDArray[np.float32]) -> NDArray[np.float32]:
        """(windows, layers, 2, width): means and variances."""
        found = []

        def pool(layer: nn.Module, given: object, output: Tensor | tuple[Tensor, ...]) -> None:
            frames = (output[0] if isinstance(output, tuple) else output).float()
            mean = frames.mean(dim=1, keepdim=True)
            found.append(torch.stack([mean[:, 0], (frames - mean).square_().mean(dim=1)], dim=1))

        options = {"sampling_rate": RATE, "padding": "longest", "return_tensors": "pt"}
        inputs = self.front(list(windows), **options)[self.front.model_input_names[0]].to(device())
        hooks = [layer.register_forward_hook(pool) for layer in self.layers[self.first - 1 :]]
        try:
            with torch.autocast(device().type, torch.bfloat16, enabled=self.rounded):
                self._whisper(inputs) if self.whisper else self.model(inputs)
        finally:
            for hook in hooks:
                hook.remove()
        return torch.stack(found, dim=1).cpu().numpy()

    def _whisper(self, mel: Tensor) -> None:
        """The stock call insists on 30 seconds, most of which would be padding."""
        frames = gelu(self.model.conv2(gelu(self.model.conv1(mel)))).mT.contiguous()
        frames = frames + self.model.embed_positions.weight[: frames.shape[1]]
        for layer in self.layers:
            frames = layer(frames, None)


def _onednn_linear(layer: nn.Linear, frames: Tensor) -> Tensor:
    """PyTorch's usual float32 product takes over half as long again on AMD processors."""
    return linear(frames.contiguous().to_mkldnn(), layer.weight, layer.bias).to_dense()


def _pooled(moments: NDArray[np.float32]) -> NDArray[np.float32]:
    """Over all the frames of a clip's windows, which are of one length."""
    means, variances = moments[:, :, 0], moments[:, :, 1]
    deviations = np.sqrt(variances.mean(axis=0) + means.var(axis=0))
    return np.stack([means.mean(axis=0), deviations], axis=1)


def _load(source: Pretrained, layers: int) -> tuple[Any, Any]:
    options: dict[str, Any] = {"num_hidden_layers": layers}
    kind: Any = transformers.AutoModel
    if source.family == WHISPER:
        kind = WhisperEncoder
        options = {"encoder_layers": layers, "key_mapping": {r"^(model\.)?encoder\.": ""}}
    if device().type == "cpu":
        # On windows this short, two matrix products take half the time of the fused kernel.
        options["attn_implementation"] = "eager"
    try:
        with _quietly():
            folder = source.folder
            front = transformers.AutoFeatureExtractor.from_pretrained(
                folder, trust_remote_code=False
            )
            model, loading = kind.from_pretrained(
                folder,
                dtype=torch.float32,
                use_safetensors=True,
                trust_remote_code=False,
                output_loading_info=True,
                **options,
            )
    except (OSError, ValueError, RuntimeError, SafetensorError) as error:
        raise UserError(f"{source.name} cannot be loaded: {error}") from error
    # Missing weights would be left random. This one serves only pretraining.
    if missing := set(loading["missing_keys"]) - {"masked_spec_embed"}:
        raise UserError(f"{source.name} lacks weights, such as {min(missing)}.")
    return model.eval(), front


@contextmanager
def _quietly() -> Iterator[None]:
    """Transformers would list every weight of the layers that are left out."""
    logging: Any = transformers.logging
    verbosity = logging.get_verbosity()
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
