"""Pieces of equal length, cut from utterances of (frames, dims)."""

from collections.abc import Iterable, Sequence

import numpy as np
import torch
from torch import Tensor

from modeling.embeddings.types import Floats
from modeling.neural.hardware import device

CROP_FRAMES = 200


def drawn(utterances: Iterable[Floats], random: np.random.Generator) -> Tensor:
    """One crop of each, from anywhere in it."""
    return batch([_crop(frames, random.random()) for frames in utterances])


def fixed(frames: Floats, count: int) -> Tensor:
    """`count` crops of one utterance, evenly spread. A single one is its middle."""
    return batch([_crop(frames, (k + 0.5) / count) for k in range(count)])


def batch(crops: Sequence[Floats]) -> Tensor:
    """(crops, dims, frames), where the networks are."""
    return torch.from_numpy(np.stack(crops, dtype=np.float32)).to(device()).mT.contiguous()


def at_least(frames: Floats, length: int) -> Floats:
    """An utterance that is too short is repeated."""
    return frames if len(frames) >= length else np.resize(frames, (length, frames.shape[1]))


def _crop(frames: Floats, place: float) -> Floats:
    frames = at_least(frames, CROP_FRAMES)
    start = int(place * (len(frames) - CROP_FRAMES + 1))
    return frames[start : start + CROP_FRAMES]
