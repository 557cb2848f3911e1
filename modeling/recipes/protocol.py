"""A recipe's `[protocol]`, which a table may vary. The defaults are the first paper's."""

from typing import Annotated, Literal

from pydantic import Field

from modeling.evaluation import ProtocolSettings, Task
from modeling.evaluation.records import TRAINING_ONLY_TIERS
from modeling.recipes.fields import Spec, one_of


class ExtractorData(Spec):
    """Narrows whom the extractor is trained on. Test speakers are always left out."""

    corpus: str = ""
    subset: str = ""
    unlabelled: bool = False


class Protocol(Spec):
    split: str = ""
    test_share: float | None = Field(default=None, gt=0, lt=1)
    test_corpus: str = ""
    folds: int = Field(default=5, ge=2, le=20)
    one_age: bool = True
    equal_training: bool = True
    utterances: int | None = Field(default=None, ge=1, le=1_000_000)
    balance_genders: bool = True
    only_gender: Literal["female", "male", "any"] = "any"
    training_tiers: list[Annotated[str, one_of(TRAINING_ONLY_TIERS)]] = [*TRAINING_ONLY_TIERS]
    extractor: ExtractorData = ExtractorData()

    def varied(self, other: "Protocol") -> "Protocol":
        return self.model_copy(update={key: getattr(other, key) for key in other.model_fields_set})

    def settings(self, task: Task, seed: int) -> ProtocolSettings:
        return ProtocolSettings(
            task=task,
            seed=seed,
            folds=self.folds,
            one_age=self.one_age,
            equal_training=self.equal_training,
            utterances=self.utterances,
            balance_genders=self.balance_genders,
            only_gender=self.only_gender if task == "age" and self.only_gender != "any" else None,
            training_tiers=tuple(self.training_tiers),
        )
