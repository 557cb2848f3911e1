"""Networks of dense ReLU layers, trained by scikit-learn with Adam."""

import math
from abc import abstractmethod

import numpy as np
from sklearn.neural_network import MLPClassifier, MLPRegressor

from modeling.embeddings.types import Floats, Progress, Steps
from modeling.predictors.base import AgePredictor, GenderPredictor, Predictor

BATCH_SIZE = 128
# Between two reports of progress.
UTTERANCES_AT_ONCE = 1 << 14


class _Dense(Predictor):
    """Trains for a fixed number of epochs: stopping early would validate on training speakers."""

    layers: int
    units: int
    alpha: float
    epochs: int
    random_state: int

    @abstractmethod
    def _network(self, **options: object) -> MLPClassifier | MLPRegressor: ...

    def _learn(self, vectors: Floats, targets: Floats, progress: Progress | None) -> None:
        if min(self.layers, self.units, self.epochs) < 1:
            raise ValueError("Layers, units and epochs must be at least 1.")
        random = np.random.default_rng(self.random_state)
        parts = math.ceil(len(vectors) / UTTERANCES_AT_ONCE)
        network = self._network(
            hidden_layer_sizes=(self.units,) * self.layers,
            alpha=self.alpha,
            batch_size=min(BATCH_SIZE, len(vectors)),
            shuffle=False,
            random_state=self.random_state,
        )
        classes = {"classes": [0, 1]} if isinstance(network, MLPClassifier) else {}
        vectors, targets = vectors.astype(np.float32), targets.astype(np.float32)
        steps = Steps(progress, self.epochs * parts)
        for _ in range(self.epochs):
            for rows in np.array_split(random.permutation(len(vectors)), parts):
                network.partial_fit(vectors[rows], targets[rows], **classes)
                steps.advance()
        self.input_weights_, *hidden, self.output_weights_ = network.coefs_
        self.hidden_weights_ = np.array(hidden, np.float32).reshape(-1, self.units, self.units)
        self.biases_ = np.array(network.intercepts_[:-1])
        self.output_bias_ = float(network.intercepts_[-1][0])

    def _outputs(self, vectors: Floats) -> Floats:
        layers = zip([self.input_weights_, *self.hidden_weights_], self.biases_, strict=True)
        for weights, biases in layers:
            vectors = np.maximum(vectors @ weights + biases, 0)
        outputs: Floats = vectors @ self.output_weights_[:, 0] + self.output_bias_
        return outputs


class DenseAge(AgePredictor, _Dense):
    """`alpha` is the L2 penalty on the weights."""

    def __init__(
        self,
        layers: int = 2,
        *,
        units: int = 512,
        alpha: float = 1.0,
        epochs: int = 20,
        log_age: bool = False,
        random_state: int = 0,
    ) -> None:
        self.layers = layers
        self.units = units
        self.alpha = alpha
        self.epochs = epochs
        self.log_age = log_age
        self.random_state = random_state

    def _network(self, **options: object) -> MLPRegressor:
        return MLPRegressor(**options)


class DenseGender(GenderPredictor, _Dense):
    """`alpha` is the L2 penalty on the weights."""

    def __init__(
        self,
        layers: int = 2,
        *,
        units: int = 512,
        alpha: float = 0.1,
        epochs: int = 20,
        random_state: int = 0,
    ) -> None:
        self.layers = layers
        self.units = units
        self.alpha = alpha
        self.epochs = epochs
        self.random_state = random_state

    def _network(self, **options: object) -> MLPClassifier:
        return MLPClassifier(**options)
