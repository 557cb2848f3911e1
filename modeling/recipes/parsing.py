"""From TOML to a recipe, or to an error that says where and what."""

import tomllib

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from curation.errors import UserError
from modeling.recipes.fields import Origin
from modeling.recipes.schema import Recipe
from modeling.recipes.texts import LONGEST

FAULTS_SHOWN = 8
_WORDING = {
    "extra_forbidden": "is not a known key",
    "missing": "is missing",
    "model_type": "must be a section",
    "dict_type": "must be a section",
    "list_type": "must be a list, in square brackets",
    "too_short": "must not be empty",
    "string_pattern_mismatch": "must be plain text",
}


def parse(text: str, origin: Origin) -> Recipe:
    if len(text) > LONGEST:
        raise UserError(f"A recipe may have at most {LONGEST:,} characters.")
    try:
        sections = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise UserError(f"The recipe is not valid TOML: {error}.") from None
    try:
        return Recipe.model_validate(sections, context=origin)
    except ValidationError as error:
        faults = [_described(fault) for fault in error.errors()[:FAULTS_SHOWN]]
        raise UserError("\n".join(["The recipe cannot be used.", *faults])) from None


def _described(fault: ErrorDetails) -> str:
    """Items of lists are counted from 1."""
    parts = (f"[{p + 1}]" if isinstance(p, int) else f".{p[:80]}" for p in fault["loc"])
    where = "".join(parts).removeprefix(".")
    message = fault["msg"].removeprefix("Value error, ").replace("Input should", "must", 1)
    what = _WORDING.get(fault["type"], message)
    return f"{where}: {what}" if where else what
