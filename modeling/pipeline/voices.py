"""What the pipeline is given: utterances with their audio, and the corpora that hold them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, Self

from modeling.audio import Clip
from modeling.evaluation import Fold, Task, Utterance


@dataclass(frozen=True, slots=True, kw_only=True)
class Voice(Utterance):
    """`id` is `corpus/speaker/video/clip`. The clip's path is empty if no audio is registered."""

    clip: Clip
    subset: str = ""
    row: int = 0
    """The caller's own number for it."""

    @classmethod
    def of(cls, clip: Clip) -> Self:
        """A clip of nobody known, to predict for."""
        name = f"{clip.path}@{clip.start}-{clip.end}"
        return cls(id=name, speaker=name, person=name, clip=clip)


class Holdings(NamedTuple):
    """One corpus as a release has it. `splits` gives each named split's sides by speaker.

    `split_ages` has the one age of each speaker, for a split that names it.
    """

    voices: list[Voice]
    splits: Mapping[str, Mapping[str, str]]
    split_ages: Mapping[str, Mapping[str, float]] = {}


class Lesson(NamedTuple):
    """All that a system may learn from, in one fold or for the test."""

    task: Task
    train: list[Voice]
    """The protocol's choice of labelled utterances."""
    pool: list[Voice]
    """For extractors: labelled or not, and never a test speaker's. The same in every fold."""
    held: frozenset[str] = frozenset()
    """The persons that this fold validates on."""
    seed: int = 0

    def in_fold(self, fold: Fold) -> Self:
        train = [self.train[row] for row in fold.fit]
        held = {voice.person for voice in self.train} - {voice.person for voice in train}
        return self._replace(train=train, held=frozenset(held))

    def unseen_pool(self) -> list[Voice]:
        """The pool without the fold's validation persons. Whatever reads labels must use this."""
        return [voice for voice in self.pool if voice.person not in self.held]
