"""A saved model's answers for uploaded audio, which is kept only while it is heard."""

import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from django.core.files.uploadedfile import UploadedFile

from curation.errors import UserError
from modeling.models import SavedModel

# Whoever uploads waits for the answer.
MOST_FILES = 10
MOST_MEGABYTES = 100


def answers_for(saved: SavedModel, files: Sequence[UploadedFile[Any]]) -> list[dict[str, Any]]:
    if not 1 <= len(files) <= MOST_FILES:
        raise UserError(f"Choose from 1 to {MOST_FILES} audio files. For more, score a corpus.")
    if sum(file.size or 0 for file in files) > MOST_MEGABYTES * 10**6:
        raise UserError(f"The files may have {MOST_MEGABYTES} MB in all.")
    # Imported here, since the pages need no numerical code.
    from modeling.saved.answering import predict

    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, str(number)) for number in range(len(files))]
        for path, file in zip(paths, files, strict=True):
            with path.open("wb") as copy:
                shutil.copyfileobj(file, copy)
        answers = predict(saved.folder, paths)
    return [{"path": f.name, **answer._asdict()} for f, answer in zip(files, answers, strict=True)]
