"""X-vectors: what a TDNN learns by telling its training speakers apart."""

from typing import Self

import numpy as np
import torch
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted
from torch import Tensor
from torch.nn.functional import cross_entropy

from curation.errors import UserError
from modeling.embeddings.types import Floats, Integers, Progress, Steps, Utterances
from modeling.neural import crops
from modeling.neural.hardware import device
from modeling.neural.networks import TDNN, TDNN_FRAMES
from modeling.neural.training import Monitor, Schedule, train
from modeling.neural.weights import packed, unpacked


class XVectorExtractor(BaseEstimator):
    """`channels` is the width of the frame-level layers. An epoch has a crop of each utterance."""

    def __init__(
        self,
        dimensions: int = 512,
        *,
        channels: int = 512,
        epochs: int = 40,
        batch_size: int = 32,
        learning_rate: float = 2e-3,
        random_state: int = 0,
    ) -> None:
        self.dimensions = dimensions
        self.channels = channels
        self.epochs = epochs
        self.batch_size = batch_size
        self.learning_rate = learning_rate
        self.random_state = random_state

    def fit(
        self, utterances: Utterances, speakers: ArrayLike, *, monitor: Monitor | None = None
    ) -> Self:
        """From (frames, dims) and a speaker for each utterance. No age or gender is seen."""
        names, numbers = np.unique(np.asarray(speakers), return_inverse=True)
        if len(names) < 2:
            raise UserError("X-vectors need at least two training speakers.")
        self.dims_, self.speakers_ = utterances[0].shape[1], len(names)
        targets = torch.from_numpy(numbers).to(device())

        def loss(network: TDNN, rows: Integers, random: np.random.Generator) -> Tensor:
            vectors = network(crops.drawn((utterances[row] for row in rows), random))
            return cross_entropy(network.classifier(vectors), targets[rows])

        schedule = Schedule(
            len(utterances), self.epochs, self.batch_size, self.learning_rate, self.random_state
        )
        network, losses = train(self._network, loss, schedule, monitor or Monitor())
        self.weights_, self.losses_ = packed(network), np.array(losses)
        return self

    @torch.inference_mode()
    def transform(self, utterances: Utterances, *, progress: Progress | None = None) -> Floats:
        """(utterances, dimensions) in float32, each from all of its frames."""
        check_is_fitted(self)
        network = unpacked(self._network(), self.weights_)
        vectors = np.empty((len(utterances), self.dimensions), np.float32)
        steps = Steps(progress, len(utterances))
        for row in range(len(utterances)):
            whole = crops.batch([crops.at_least(utterances[row], 2 * TDNN_FRAMES)])
            vectors[row] = network(whole)[0].cpu().numpy()
            steps.advance()
        return vectors

    def _network(self) -> TDNN:
        return TDNN(self.dims_, self.channels, self.dimensions, self.speakers_)
