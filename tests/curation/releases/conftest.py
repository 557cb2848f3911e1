from itertools import count

import pytest

from curation.facts import Action
from curation.models import Conflict
from curation.review import decisions
from curation.review.replies import Reply
from tests.curation.releases import talks


@pytest.fixture
def folder(command, tmp_path):
    """The corpus `talks`, imported from this folder."""
    folder = talks.write(tmp_path)
    command("ingest", folder)
    return folder


@pytest.fixture
def ingest(command, tmp_path):
    def ingest(name, text, *options):
        (tmp_path / name).write_text(text)
        return command("ingest", tmp_path / name, *options)[0]

    return ingest


@pytest.fixture
def release(command, tmp_path):
    """Exports a release to a new folder, and returns that."""
    numbers = count()

    def release(version="1", *options):
        out = tmp_path / f"out{next(numbers)}"
        command("release", version, *options, "--out", out)
        return out

    return release


@pytest.fixture
def decide(curator):
    def decide(kind, speaker, action=Action.CHOOSE, **reply):
        conflict = Conflict.objects.get(kind=kind, speaker__code=speaker, state="open")
        return decisions.decide(conflict, curator, conflict.version, Reply(action, **reply))

    return decide
