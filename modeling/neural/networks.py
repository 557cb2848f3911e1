"""The first paper's networks. Each takes (batch, dims, frames)."""

from itertools import pairwise

import torch
from torch import Tensor, nn

FILTERS = (30, 60, 120)
DENSE_UNITS = (256, 128)
# The width and the dilation of each frame-level layer (Snyder et al., 2018).
TDNN_CONTEXTS = ((5, 1), (3, 2), (3, 3), (1, 1), (1, 1))
TDNN_FRAMES = 1 + sum((width - 1) * dilation for width, dilation in TDNN_CONTEXTS)
VARIANCE_FLOOR = 1e-5


def mean_and_deviation(frames: Tensor) -> Tensor:
    """(batch, channels, frames) to (batch, 2 x channels)."""
    mean = frames.mean(dim=2, keepdim=True)
    variance = (frames - mean).square().mean(dim=2)
    return torch.cat([mean[:, :, 0], (variance + VARIANCE_FLOOR).sqrt()], dim=1)


class TDNN(nn.Module):
    """The x-vector network. `forward` gives x-vectors, and `classifier` names their speakers."""

    def __init__(self, dims: int, channels: int, dimensions: int, speakers: int) -> None:
        super().__init__()
        pooled = channels * 1500 // 512
        sizes = pairwise([dims, *[channels] * (len(TDNN_CONTEXTS) - 1), pooled])
        self.frames = nn.Sequential(nn.BatchNorm1d(dims))
        for (before, after), (width, dilation) in zip(sizes, TDNN_CONTEXTS, strict=True):
            self.frames.append(nn.Conv1d(before, after, width, dilation=dilation))
            self.frames.extend([nn.ReLU(), nn.BatchNorm1d(after)])
        self.segment = nn.Linear(2 * pooled, dimensions)
        self.classifier = nn.Sequential(
            nn.ReLU(),
            nn.BatchNorm1d(dimensions),
            *_dense(dimensions, dimensions),
            nn.Linear(dimensions, speakers),
        )

    def forward(self, features: Tensor) -> Tensor:
        vectors: Tensor = self.segment(mean_and_deviation(self.frames(features)))
        return vectors


class CNN(nn.Module):
    """Three convolutions and two dense layers, under an age output and maybe an age-band output."""

    def __init__(self, dims: int, *, axes: int, residual: bool, bands: int) -> None:
        super().__init__()
        self.axes = axes
        self.scaling = nn.BatchNorm1d(dims)
        sizes = pairwise([dims if axes == 1 else 1, *FILTERS])
        self.blocks = nn.Sequential(*(_Block(*size, axes, residual) for size in sizes))
        heights = 1 if axes == 1 else -(-dims // 2 ** len(FILTERS))
        widths = pairwise([2 * FILTERS[-1] * heights, *DENSE_UNITS])
        self.dense = nn.Sequential(*(layer for width in widths for layer in _dense(*width)))
        self.age = nn.Linear(DENSE_UNITS[-1], 1)
        # It starts at the mean age, and has no random answers to unlearn.
        nn.init.zeros_(self.age.weight)
        self.band = nn.Linear(DENSE_UNITS[-1], bands) if bands else None

    def forward(self, features: Tensor) -> Tensor:
        """The last layer that the outputs share."""
        scaled = self.scaling(features)
        maps = self.blocks(scaled if self.axes == 1 else scaled[:, None])
        shared: Tensor = self.dense(mean_and_deviation(maps.flatten(1, -2)))
        return shared


class _Block(nn.Module):
    """One convolution, which halves each axis."""

    def __init__(self, before: int, after: int, axes: int, residual: bool) -> None:
        super().__init__()
        convolution = nn.Conv1d if axes == 1 else nn.Conv2d
        self.main = nn.Sequential(
            convolution(before, after, 3, stride=2, padding=1, bias=False),
            nn.BatchNorm1d(after) if axes == 1 else nn.BatchNorm2d(after),
        )
        self.shortcut = convolution(before, after, 1, stride=2) if residual else None

    def forward(self, maps: Tensor) -> Tensor:
        found = torch.relu(self.main(maps))
        return found if self.shortcut is None else found + self.shortcut(maps)


def _dense(before: int, after: int) -> list[nn.Module]:
    return [nn.Linear(before, after), nn.ReLU(), nn.BatchNorm1d(after)]
