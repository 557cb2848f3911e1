"""The kind of system behind each name that a recipe may give as a predictor."""

from modeling.pipeline.convolutional import CNNS, ConvolutionalSystem
from modeling.pipeline.systems import System
from modeling.pipeline.vectors import VectorSystem
from modeling.predictors.table import PREDICTORS

# By task, then by name. A system that takes no vectors has a line of its own.
SYSTEMS: dict[str, dict[str, type[System]]] = {
    "age": {
        **dict.fromkeys(PREDICTORS["age"], VectorSystem),
        **dict.fromkeys(CNNS, ConvolutionalSystem),
    },
    "gender": dict.fromkeys(PREDICTORS["gender"], VectorSystem),
}
