"""Recipes as text: the built-in ones, and files. Pages import this, so it stays light."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from curation.errors import UserError

BUILT_IN = ("quick", "best", "enrichment", "supervised-ivector")
LONGEST = 64_000
"""Characters."""


class BuiltIn(NamedTuple):
    name: str
    description: str
    text: str


@cache
def built_in() -> dict[str, BuiltIn]:
    texts = {n: Path(__file__).with_name(f"{n}.toml").read_text("utf-8") for n in BUILT_IN}
    return {n: BuiltIn(n, tomllib.loads(text)["description"], text) for n, text in texts.items()}


def read_file(path: Path) -> str:
    if not path.is_file():
        raise UserError(f"{path} is neither a file nor a built-in recipe ({', '.join(BUILT_IN)}).")
    try:
        with path.open(encoding="utf-8-sig") as file:
            return file.read(LONGEST + 1)
    except UnicodeDecodeError:
        raise UserError(f"{path} is not a recipe: TOML is UTF-8 text.") from None
