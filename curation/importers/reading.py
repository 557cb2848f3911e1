"""What callers hand to an importer, and what they get back."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from curation.entries import CorpusSpec, Entry, SourceSpec
from curation.errors import UserError

T = TypeVar("T")


@dataclass(frozen=True)
class Options:
    """`mapping` gives a field its column, or none if that is empty. `dates` is `dmy` or `mdy`."""

    mapping: Mapping[str, str] = field(default_factory=dict)
    dates: str = ""


class Column(NamedTuple):
    """`field` is empty for a column that is not read."""

    name: str
    field: str
    samples: list[str]


@dataclass
class Reading:
    """A recognised file. Its rows are read only as `entries` is consumed.

    `source` is set for known files, and `corpus` where the speakers are VoxCeleb's. A file that
    `names_speakers` needs a corpus. `editable` says whether `Options.mapping` applies.
    """

    kind: str
    entries: Iterator[Entry]
    progress: Callable[[], float]
    source: SourceSpec | None = None
    corpus: CorpusSpec | None = None
    names_speakers: bool = True
    columns: list[Column] = field(default_factory=list)
    editable: bool = False


class Unreadable(UserError):  # noqa: N818
    """A table that other `Options` may make readable."""

    def __init__(self, message: str, columns: list[Column]) -> None:
        super().__init__(message)
        self.columns = columns


@dataclass
class Progress:
    """The share of one pass over a file that is done."""

    done: float = 0.0

    def __call__(self) -> float:
        return self.done

    def over(self, items: Collection[T]) -> Iterator[T]:
        for count, item in enumerate(items):
            self.done = count / len(items)
            yield item
        self.done = 1.0
