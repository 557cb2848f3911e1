"""Age straight from frames (Hechmi et al., section 3.2)."""

from typing import Self

import numpy as np
import torch
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted
from torch import Tensor
from torch.nn.functional import cross_entropy, mse_loss

from modeling.embeddings.types import Floats, Integers, Progress, Steps, Utterances
from modeling.neural import crops
from modeling.neural.hardware import device
from modeling.neural.networks import CNN
from modeling.neural.training import Monitor, Schedule, train
from modeling.neural.weights import packed, unpacked

BAND_YEARS = 5
BANDS = 20
MSE_WEIGHT, CE_WEIGHT = 0.1, 10.0


class ConvolutionalAge(BaseEstimator):
    """`axes` is 1 to convolve over time, and 2 over time and frequency.

    With `multi_output`, two crops of an utterance pass through the same weights, one to the age
    output and the other to an output of age bands, which serves training only.
    """

    def __init__(
        self,
        axes: int = 1,
        *,
        residual: bool = False,
        multi_output: bool = False,
        epochs: int = 30,
        batch_size: int = 32,
        learning_rate: float = 2e-3,
        test_crops: int = 1,
        random_state: int = 0,
    ) -> None:
        self.axes = axes
        self.residual = residual
        self.multi_output = multi_output
        self.epochs = epochs
        self.batch_size = batch_size
        self.learning_rate = learning_rate
        self.test_crops = test_crops
        self.random_state = random_state

    def fit(
        self, utterances: Utterances, ages: ArrayLike, *, monitor: Monitor | None = None
    ) -> Self:
        """From (frames, dims) and an age in years for each utterance."""
        years = torch.tensor(np.asarray(ages, np.float32), device=device())
        bands = (years // BAND_YEARS).long().clamp(max=BANDS - 1)
        self.dims_ = utterances[0].shape[1]
        self.age_mean_, self.age_scale_ = float(years.mean()), float(years.std(correction=0))

        def loss(network: CNN, rows: Integers, random: np.random.Generator) -> Tensor:
            chosen = [utterances[row] for row in rows]
            if network.band is None:
                shared = network(crops.drawn(chosen, random))
                return mse_loss(self._years(network, shared), years[rows])
            first, second = network(crops.drawn(2 * chosen, random)).chunk(2)
            squared = mse_loss(self._years(network, first), years[rows])
            entropy = cross_entropy(network.band(second), bands[rows])
            return MSE_WEIGHT * squared + CE_WEIGHT * entropy

        schedule = Schedule(
            len(utterances), self.epochs, self.batch_size, self.learning_rate, self.random_state
        )
        network, losses = train(self._network, loss, schedule, monitor or Monitor())
        self.weights_, self.losses_ = packed(network), np.array(losses)
        return self

    @torch.inference_mode()
    def predict(self, utterances: Utterances, *, progress: Progress | None = None) -> Floats:
        """Years: the mean over `test_crops` fixed crops of each utterance."""
        check_is_fitted(self)
        network = unpacked(self._network(), self.weights_)
        ages = np.empty(len(utterances))
        steps = Steps(progress, len(utterances))
        for row in range(len(utterances)):
            shared = network(crops.fixed(utterances[row], self.test_crops))
            ages[row] = self._years(network, shared).mean().item()
            steps.advance()
        return ages

    def _network(self) -> CNN:
        bands = BANDS if self.multi_output else 0
        return CNN(self.dims_, axes=self.axes, residual=self.residual, bands=bands)

    def _years(self, network: CNN, shared: Tensor) -> Tensor:
        standard: Tensor = network.age(shared)[:, 0]
        return standard * self.age_scale_ + self.age_mean_
