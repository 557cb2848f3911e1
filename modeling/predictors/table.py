"""The predictors that a recipe can name, each with the grid that cross-validation chooses from."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sklearn.base import clone

from modeling.predictors.base import Predictor
from modeling.predictors.dense import DenseAge, DenseGender
from modeling.predictors.distribution import DistributionAge
from modeling.predictors.linear import LassoAge, LinearAge, LogisticGender, RidgeAge
from modeling.predictors.svr import SupportVectorAge


class Choices(NamedTuple):
    template: Predictor
    grid: Mapping[str, Sequence[object]]

    def predictor(self, parameters: Mapping[str, object], seed: int = 0) -> Predictor:
        """A new one, for one point of a grid."""
        seeded = {"random_state": seed} if "random_state" in self.template.get_params() else {}
        made: Predictor = clone(self.template).set_params(**seeded, **parameters)
        return made


# By task, then by name.
PREDICTORS: dict[str, dict[str, Choices]] = {
    "age": {
        "linear": Choices(LinearAge(), {}),
        "ridge": Choices(RidgeAge(), {"alpha": (0.03, 0.1, 0.3, 1.0, 3.0, 10.0)}),
        "lasso": Choices(LassoAge(), {"alpha": (0.003, 0.01, 0.02, 0.04, 0.08)}),
        "svr": Choices(SupportVectorAge(), {"cost": (1.0, 3.0, 10.0), "gamma": (0.1, 0.3, 1.0)}),
        "distribution": Choices(DistributionAge(), {"alpha": (0.1, 0.3, 1.0, 3.0)}),
        "dense-2": Choices(DenseAge(2), {"alpha": (0.3, 3.0)}),
    },
    "gender": {
        "logistic": Choices(LogisticGender(), {"cost": (0.01, 0.1, 1.0, 10.0)}),
        "dense-2": Choices(DenseGender(2), {"alpha": (0.03, 0.3)}),
        "dense-4": Choices(DenseGender(4), {"alpha": (0.03, 0.3)}),
    },
}
