import re
from pathlib import Path

import pytest

from curation.errors import UserError
from modeling.recipes.fields import Origin
from modeling.recipes.parsing import parse
from modeling.recipes.texts import built_in
from tests.modeling.small import RECIPE, recipe

IMPORTED = RECIPE + '[embeddings.other]\nkind = "imported"\npath = "{}"'


def test_built_in_recipes_have_the_papers_rows():
    cells = {name: recipe(each.text).cells() for name, each in built_in().items()}
    assert {cell.system.task for cell in cells["quick"]} == {"age", "gender"}
    tables = [cell.table for cell in cells["supervised-ivector"]]
    assert (tables.count(0), tables.count(1)) == (18, 15)
    unequal = [c.system.predictor for c in cells["enrichment"] if not c.protocol.equal_training]
    assert {"linear", "ridge", "lasso"} <= set(unequal)
    for own in cells.values():
        assert len({(cell.system.task, cell.name) for cell in own}) == len(own)


def test_the_manuals_recipes_are_valid():
    manual = (Path(__file__).parents[3] / "docs" / "experiments.md").read_text()
    [text, *_] = re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)
    assert recipe(text).cells()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("gaussians = 4", "gausians = 4", "embeddings.iv.gausians: is not a known key"),
        ("gaussians = 4", 'gaussians = "4"', "embeddings.iv.gaussians: must be a valid integer"),
        ("gaussians = 4", "gaussians = 99999", "must be less than or equal to 4096"),
        ("gaussians = 4", "features.coefficients = 99", "coefficients must be from 1 to"),
        ("gaussians = 4", 'labels = "soft"', "'soft' is not one of binary, gaussian"),
        ('"ivector"', '"os:system"', "kind is one of ivector"),
        ('"linear"', '"forest"', "tables[1]: the age predictors are linear"),
        ('"linear"', '"ridge"', "ridge is listed twice"),
        ('["iv"]', '["xv"]', "Age: the embeddings are iv, not xv"),
        ('task = "age"', "", "tables[1].task: is missing"),
        ("across = true", 'compensations = ["lda"]', "for the age task"),
        ("across = true", "grid.alpha = [1]", "the grid may name cost, not alpha"),
        ("across = true", "grid.cost = [nan]", "grid.cost takes values that are numbers above 0"),
        ("across = true", "grid.cost = []", "grid.cost: must not be empty"),
        ("across = true", f"grid.cost = {[*range(1, 600)]}", "at most 500 points"),
        ("folds = 2", "folds = 1", "protocol.folds: must be greater than or equal to 2"),
        ("folds = 2", "folds =", "not valid TOML: Invalid value (at line 3"),
        ("folds = 2", "folds = " + "[" * 5000, "not valid TOML"),
        ('"Small"', '"\\u0000"', "title: must be plain text"),
        ('"Small"', "#" * 70_000, "at most 64,000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_a_fault_is_named_with_its_place(old, new, message):
    with pytest.raises(UserError, match=re.escape(message)):
        recipe(RECIPE.replace(old, new, 1))


def test_a_table_varies_only_what_it_names():
    age, _, gender = recipe(RECIPE + "protocol.one_age = false").cells()
    assert (age.protocol.one_age, gender.protocol.one_age) == (True, False)
    assert gender.protocol.folds == 2


def test_a_recipe_from_the_web_stays_in_its_folder(tmp_path):
    inputs = tmp_path / "inputs"
    inputs.mkdir()
    for path in (tmp_path / "secret.npy", inputs / "own.npy"):
        path.touch()
    (inputs / "link.npy").symlink_to(tmp_path / "secret.npy")
    own = recipe(IMPORTED.format("own.npy"), inputs)
    assert own.embeddings["other"].path == str(inputs / "own.npy")
    # Whether or not such a file exists, the answer is the same.
    for path in ("../secret.npy", tmp_path / "secret.npy", "link.npy", "../absent.npy"):
        with pytest.raises(UserError, match="must be in the data folder's inputs/"):
            recipe(IMPORTED.format(path), inputs)
    assert parse(IMPORTED.format("../secret.npy"), Origin(inputs, confined=False))
