"""What the protocol knows about an utterance."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import Literal, TypeVar

Task = Literal["age", "gender"]
Key = TypeVar("Key", bound=Hashable)

TRAIN, TEST = "train", "test"
FEMALE, MALE = BINARY_GENDERS = ("female", "male")
TRAINING_ONLY_TIERS = ("matched", "title_only")


@dataclass(frozen=True, slots=True, kw_only=True)
class Utterance:
    """Where corpora are mixed, `id`, `speaker` and `person` must be unique across them."""

    id: str
    speaker: str
    person: str
    """Shared by speakers who are, or may be, one person; otherwise the speaker's own id."""
    age: float | None = None
    """Years."""
    age_tier: str = ""
    gender: str | None = None
    gender_tier: str = ""
    nationality: tuple[str, ...] = ()
    """ISO codes of all the speaker's countries."""
    side: str = ""
    """`train`, `test`, or empty outside the split. Any other, such as `dev`, is never used."""

    def label(self, task: Task) -> float | str | None:
        return self.age if task == "age" else self.gender

    def tier(self, task: Task) -> str:
        return self.age_tier if task == "age" else self.gender_tier

    def is_testable(self, task: Task) -> bool:
        """Whether its label is founded well enough to score a system on."""
        return self.label(task) is not None and self.tier(task) not in TRAINING_ONLY_TIERS


def grouped(
    utterances: Iterable[Utterance], key: Callable[[Utterance], Key]
) -> dict[Key, list[Utterance]]:
    groups = defaultdict(list)
    for utterance in utterances:
        groups[key(utterance)].append(utterance)
    return dict(groups)
