"""A network's state as one plain array, which `learned_arrays` saves like any other."""

import numpy as np
import safetensors.torch
from numpy.typing import NDArray
from torch import nn

from modeling.neural.hardware import device
from modeling.neural.training import Network


def packed(network: nn.Module) -> NDArray[np.uint8]:
    return np.frombuffer(safetensors.torch.save(network.state_dict()), np.uint8)


def unpacked(network: Network, weights: NDArray[np.uint8]) -> Network:
    network.load_state_dict(safetensors.torch.load(weights.tobytes()))
    return network.to(device()).eval()
