"""What a release is told before it is frozen."""

from dataclasses import dataclass

from curation.errors import UserError

LONGEST_TEXT = 500

PRIVATE = {
    "titles": "videos' titles and descriptions",
    "annotators": "annotators' names",
    "birth_dates": "exact days of birth",
}
"""What stays out unless it is asked for."""


@dataclass(frozen=True)
class Options:
    """`seed` and `test_share` deal only the speakers who have no side in the drawn split yet."""

    titles: bool = False
    annotators: bool = False
    birth_dates: bool = False
    seed: int = 0
    test_share: float = 0.4
    authors: str = ""
    licence: str = ""

    def __post_init__(self) -> None:
        if not 0 < self.test_share < 1:
            raise UserError(f"The test share must be between 0 and 1, not {self.test_share}.")
        if not 0 <= self.seed < 2**32:
            raise UserError(f"The seed is a whole number from 0 to {2**32 - 1:,}.")
        for text in (self.authors, self.licence):
            if len(text) > LONGEST_TEXT or not text.isprintable():
                raise UserError(
                    f"Write the authors and the licence in one line of {LONGEST_TEXT} characters "
                    "at most."
                )


DEFAULTS = Options()
