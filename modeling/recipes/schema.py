"""The shape of a recipe, and the systems that its tables stand for."""

import math
from collections import Counter
from itertools import product
from typing import Annotated, Any, NamedTuple, Self

from pydantic import Field, model_validator

from modeling.embeddings.compensation import COMPENSATIONS
from modeling.evaluation import Task
from modeling.pipeline.embedding import AnyEmbedding, Embedding
from modeling.pipeline.systems import Setting, System
from modeling.pipeline.table import SYSTEMS
from modeling.recipes.fields import Name, Spec, one_of
from modeling.recipes.protocol import Protocol

PLAIN = "none"
MOST_SYSTEMS = 200
MOST_CANDIDATES = 500
LARGEST_COUNT = 4096


class Cell(NamedTuple):
    """A system in its place. `embedding` is the recipe's name for it."""

    name: str
    table: int
    embedding: str
    system: System
    protocol: Protocol


class Table(Spec):
    """Every combination of its embeddings, predictors and compensations is a system."""

    title: Name
    task: Task
    embeddings: list[Name] = Field(min_length=1)
    predictors: list[Name] = Field(min_length=1)
    compensations: list[Annotated[str, one_of([PLAIN, *COMPENSATIONS])]] = Field(
        default=[PLAIN], min_length=1
    )
    across: bool = False
    grid: dict[str, Annotated[list[Any], Field(min_length=1)]] = {}
    protocol: Protocol = Protocol()

    @model_validator(mode="after")
    def _possible(self) -> Self:
        known = SYSTEMS[self.task]
        if unknown := [name for name in self.predictors if name not in known]:
            raise ValueError(f"the {self.task} predictors are {', '.join(known)}, not {unknown[0]}")
        if self.task != "age" and self.compensations != [PLAIN]:
            raise ValueError("compensations work on age classes, so they are for the age task")
        for names in (self.embeddings, self.predictors, self.compensations):
            if len(set(names)) < len(names):
                raise ValueError(f"{Counter(names).most_common(1)[0][0]} is listed twice")
        if math.prod(map(len, self.grid.values())) > MOST_CANDIDATES:
            raise ValueError(f"a grid may have at most {MOST_CANDIDATES} points")
        return self

    def system(self, embedding: Embedding, predictor: str, compensation: str) -> System:
        """Each predictor takes the part of the grid that names its own parameters."""
        kind = SYSTEMS[self.task][predictor]
        defaults = kind(self.task, embedding, predictor, compensation, {}).defaults()
        grid = {
            name: [_like(defaults[name], value, f"{self.title}: grid.{name}") for value in values]
            for name, values in self.grid.items()
            if name in defaults
        }
        return kind(self.task, embedding, predictor, compensation, grid)


def _like(default: Setting, value: Any, where: str) -> Setting:
    if isinstance(default, bool | str):
        fits, wanted = type(value) is type(default), f"like {str(default).lower()}"
    elif isinstance(default, int):
        fits = type(value) is int and 1 <= value <= LARGEST_COUNT
        wanted = f"whole numbers from 1 to {LARGEST_COUNT}"
    else:
        fits, wanted = type(value) in (int, float) and 0 < value < 1e12, "numbers above 0"
    if not fits:
        raise ValueError(f"{where} takes values that are {wanted}, not {str(value)[:80]!r}")
    return type(default)(value)


class Recipe(Spec):
    title: Name = "Custom recipe"
    description: str = Field(default="", max_length=2000, pattern=r"^[^\x00]*$")
    seed: int = Field(default=0, ge=0, lt=2**31)
    flag_clips: int = Field(default=20_000, ge=0, le=10_000_000)
    protocol: Protocol = Protocol()
    embeddings: dict[Name, AnyEmbedding] = Field(min_length=1)
    tables: list[Table] = Field(min_length=1)

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        sizes = (len(t.embeddings) * len(t.predictors) * len(t.compensations) for t in self.tables)
        if sum(sizes) > MOST_SYSTEMS:
            raise ValueError(f"a recipe may have at most {MOST_SYSTEMS} systems")
        if len({table.title for table in self.tables}) < len(self.tables):
            raise ValueError("two tables have the same title")
        for table in self.tables:
            if unknown := [name for name in table.embeddings if name not in self.embeddings]:
                known = ", ".join(self.embeddings)
                raise ValueError(f"{table.title}: the embeddings are {known}, not {unknown[0]}")
        cells = self.cells()
        for number, table in enumerate(self.tables):
            taken = {name for c in cells if c.table == number for name in c.system.defaults()}
            if unknown := sorted(set(table.grid) - taken):
                known = ", ".join(sorted(taken))
                raise ValueError(f"{table.title}: the grid may name {known}, not {unknown[0]}")
        return self

    def cells(self) -> list[Cell]:
        cells = []
        for number, table in enumerate(self.tables):
            protocol = self.protocol.varied(table.protocol)
            for parts in product(table.embeddings, table.predictors, table.compensations):
                embedding, predictor, compensation = parts
                name = " + ".join([embedding, *[compensation] * (compensation != PLAIN), predictor])
                system = table.system(self.embeddings[embedding], predictor, compensation)
                cells.append(Cell(name, number, embedding, system, protocol))
        uses = Counter((cell.system.task, cell.name) for cell in cells)
        return [
            cell._replace(name=f"{cell.name} ({self.tables[cell.table].title})")
            if uses[cell.system.task, cell.name] > 1
            else cell
            for cell in cells
        ]

    def used_embeddings(self) -> list[Embedding]:
        used = {name for table in self.tables for name in table.embeddings}
        return [embedding for name, embedding in self.embeddings.items() if name in used]

    def other_corpora(self) -> list[str]:
        protocols = [self.protocol.varied(table.protocol) for table in self.tables]
        return sorted({n for p in protocols for n in (p.test_corpus, p.extractor.corpus) if n})
