"""How the papers' sizes shrink when a corpus is too small to train them."""

from typing import NamedTuple

FRAMES_A_GAUSSIAN = 5_000
UTTERANCES_A_DIMENSION = 2


class Sizes(NamedTuple):
    gaussians: int
    dimensions: int


PAPER_SIZES = Sizes(gaussians=1024, dimensions=400)


def scaled(frames: int, utterances: int, dims: int, wanted: Sizes = PAPER_SIZES) -> Sizes:
    """`wanted`, cut to what the extractor's training utterances and their frames can support.

    `dims` is the length of a frame. Gaussians are cut to a power of two, so that folds of nearly
    the same size get the same model.
    """
    supported = max(1, frames // FRAMES_A_GAUSSIAN)
    gaussians = wanted.gaussians
    if supported < gaussians:
        gaussians = 1 << (supported.bit_length() - 1)
    dimensions = min(wanted.dimensions, utterances // UTTERANCES_A_DIMENSION, gaussians * dims)
    return Sizes(gaussians, max(1, dimensions))
