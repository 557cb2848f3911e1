"""A fitted system as JSON and plain arrays. Reading builds only the classes listed here."""

import pkgutil
from dataclasses import fields, is_dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator

from curation.errors import UserError
from modeling.embeddings.compensation import COMPENSATIONS
from modeling.embeddings.learned import learned_arrays, restore
from modeling.neural import require_extra
from modeling.neural.pretrained import Pretrained
from modeling.predictors.table import PREDICTORS

_TEMPLATES = [type(each.template) for task in PREDICTORS.values() for each in task.values()]
# The names are part of the format. The modules are not, and are imported only when needed.
MODULES = {
    **{kind.__name__: kind.__module__ for kind in (*_TEMPLATES, *COMPENSATIONS.values())},
    "Model": "modeling.saved.model",
    "AgePart": "modeling.saved.model",
    "GenderPart": "modeling.saved.model",
    "AgeInterval": "modeling.evaluation.calibration",
    "GenderOdds": "modeling.evaluation.calibration",
    "FeatureSettings": "modeling.audio.settings",
    "FittedVectors": "modeling.pipeline.vectors",
    "BackEnd": "modeling.pipeline.vectors",
    "IVectorModel": "modeling.pipeline.ivector",
    "UBM": "modeling.embeddings.ubm",
    "IVectorExtractor": "modeling.embeddings.ivectors",
    "JoinedModel": "modeling.pipeline.joined",
    "EncoderModel": "modeling.pipeline.encoder",
    "Pooling": "modeling.pipeline.encoder",
    "FrameModel": "modeling.pipeline.frames",
    "XVectorModel": "modeling.pipeline.xvector",
    "XVectorExtractor": "modeling.neural.xvectors",
    "FittedNetwork": "modeling.pipeline.convolutional",
    "ConvolutionalAge": "modeling.neural.cnn",
}


class Packing:
    """`pack` gives JSON that points into `arrays`, and into `encoders` with their layers in use."""

    def __init__(self) -> None:
        self.arrays: dict[str, NDArray[Any]] = {}
        self.encoders: dict[Pretrained, int] = {}
        self._names: dict[tuple[object, ...], str] = {}

    def pack(self, value: Any) -> Any:
        if value is None or isinstance(value, bool | int | float | str):
            return value
        if isinstance(value, np.ndarray):
            # Age and gender often share an extractor, which is then stored once.
            content = value.dtype.str, value.shape, value.tobytes()
            name = self._names.setdefault(content, str(len(self._names)))
            self.arrays[name] = value
            return {"array": name}
        if isinstance(value, Pretrained):
            return {"encoder": list(self.encoders).index(value)}
        if isinstance(value, list | tuple):
            return [self.pack(each) for each in value]
        if (kind := type(value).__name__) not in MODULES:
            raise UserError("A system that cannot embed new audio cannot be saved.")
        if isinstance(value, BaseEstimator):
            learned = self._each(learned_arrays(value))
            return {"kind": kind, "fields": self._each(value.get_params()), "learned": learned}
        assert is_dataclass(value)
        # What takes no part in comparing is only for the report.
        own = {each.name: getattr(value, each.name) for each in fields(value) if each.compare}
        if kind == "Pooling":
            self.encoders[own["source"]] = max(own["last"], self.encoders.get(own["source"], 0))
        return {"kind": kind, "fields": self._each(own)}

    def _each(self, values: dict[str, Any]) -> dict[str, Any]:
        return {name: self.pack(value) for name, value in values.items()}


def unpack(packed: Any, arrays: dict[str, NDArray[Any]], encoders: list[Pretrained]) -> Any:
    def each(values: dict[str, Any]) -> dict[str, Any]:
        return {name: unpack(value, arrays, encoders) for name, value in values.items()}

    if isinstance(packed, list):
        return tuple(unpack(value, arrays, encoders) for value in packed)
    if not isinstance(packed, dict):
        return packed
    if "array" in packed:
        return arrays[packed["array"]]
    if "encoder" in packed:
        require_extra("This model")
        return encoders[packed["encoder"]]
    if (module := MODULES[packed["kind"]]).startswith("modeling.neural"):
        require_extra("This model")
    made = pkgutil.resolve_name(f"{module}:{packed['kind']}")(**each(packed["fields"]))
    return restore(made, each(packed["learned"])) if "learned" in packed else made
