"""Predictions for any voices, each from a fit that saw no label of its person."""

from collections.abc import Sequence

import numpy as np

from modeling.embeddings.types import Floats
from modeling.pipeline.bench import Bench
from modeling.pipeline.sides import Arrangement
from modeling.pipeline.systems import Candidate, System
from modeling.pipeline.voices import Voice


def unseen(
    system: System, chosen: Candidate, arranged: Arrangement, voices: Sequence[Voice], bench: Bench
) -> Floats:
    """A training person is heard by the fold that holds them out, and anyone else by all."""
    lessons = [arranged.lesson, *map(arranged.lesson.in_fold, arranged.folds)]
    place = {person: number for number, lesson in enumerate(lessons) for person in lesson.held}
    numbers = np.array([place.get(voice.person, 0) for voice in voices])
    predicted = np.empty(len(voices))
    for number in np.unique(numbers):
        rows = np.flatnonzero(numbers == number)
        theirs = [voices[row] for row in rows.tolist()]
        [predicted[rows]] = system.try_each(lessons[number], [chosen], theirs, bench)
    return predicted
