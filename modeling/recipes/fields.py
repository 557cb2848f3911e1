"""What the sections of a recipe are made of."""

from collections.abc import Collection
from pathlib import Path
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, BaseModel, ConfigDict, StringConstraints, ValidationInfo


class Spec(BaseModel):
    """A section. Unknown keys and values of the wrong type are refused."""

    model_config = ConfigDict(extra="forbid", frozen=True, strict=True, allow_inf_nan=False)


class Origin(NamedTuple):
    """Paths are relative to `folder`. A `confined` recipe, from the web, may not leave it."""

    folder: Path
    confined: bool = True


def one_of(names: Collection[str]) -> AfterValidator:
    def check(value: str) -> str:
        if value not in names:
            raise ValueError(f"{value[:80]!r} is not one of {', '.join(names)}")
        return value

    return AfterValidator(check)


def local_path(text: str, info: ValidationInfo) -> str:
    """The absolute path of an existing file or folder."""
    folder, confined = Origin(*info.context or (Path(), False))
    path = (folder / (text if confined else Path(text).expanduser())).resolve()
    if confined and not path.is_relative_to(folder.resolve()):
        raise ValueError(f"must be in the data folder's {folder.name}/, for a recipe from the web")
    if not path.exists():
        raise ValueError(f"there is no {text} in {folder.name if confined else folder}/")
    return str(path)


LocalPath = Annotated[str, StringConstraints(max_length=255), AfterValidator(local_path)]
Name = Annotated[str, StringConstraints(min_length=1, max_length=120, pattern=r"^[^\x00-\x1f]*$")]
