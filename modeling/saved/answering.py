"""A saved model's answers for files, leaving nothing of them behind."""

import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from modeling.audio import Clip
from modeling.pipeline.bench import Bench
from modeling.saved import folder
from modeling.saved.model import Answer

FILES_AT_ONCE = 16


def predict(
    model_folder: Path, files: Sequence[Path], progress: Callable[[int], object] = lambda _: None
) -> list[Answer]:
    """`progress` is told how many files are done."""
    model = folder.read(model_folder)
    answers: list[Answer] = []
    for start in range(0, len(files), FILES_AT_ONCE):
        with tempfile.TemporaryDirectory() as cache:
            clips = [Clip(path) for path in files[start : start + FILES_AT_ONCE]]
            answers += model.answers(clips, Bench(Path(cache)))
        progress(len(answers))
    return answers
