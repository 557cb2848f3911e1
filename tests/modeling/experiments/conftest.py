import pytest

from modeling.models import Experiment
from tests.modeling.small import RECIPE


@pytest.fixture
def small(command, small_folder):
    command("ingest", small_folder, "--corpus", "small")


@pytest.fixture
def run(command, tmp_path):
    """Runs a recipe's text by command."""

    def run(text=RECIPE, *options, corpus="small"):
        (tmp_path / "recipe.toml").write_text(text)
        return command("experiment", tmp_path / "recipe.toml", "--corpus", corpus, *options)

    return run


@pytest.fixture
def experiment(small, run):
    return Experiment.objects.get(pk=run()["id"])
