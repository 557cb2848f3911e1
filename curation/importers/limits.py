"""What a file may hold. All are far above VoxCeleb's largest table: 88 MB and 149,350 rows."""

from pathlib import Path

from curation.errors import UserError

MAX_FILE_BYTES = 1_000_000_000
"""On disk, and again once gzip or xlsx is expanded."""
MAX_JSON_CHARACTERS = 100_000_000
MAX_JSON_VALUES = 10_000_000
"""One JSON document is held in memory whole. JSON Lines is not."""
MAX_SHEET_CELLS = 30_000_000
"""A sheet is held in memory as a rectangle, empty cells included."""
MAX_ROWS = 20_000_000
MAX_COLUMNS = 1_000
MAX_LINE_CHARACTERS = 2_000_000
MAX_CELL_CHARACTERS = 131_072
"""The `csv` module's own limit, which is shared by the whole process and so is left alone."""
MAX_ID_CHARACTERS = 200
MAX_NAME_CHARACTERS = 300


def over_limit(path: Path, what: str, limit: int, unit: str) -> UserError:
    return UserError(f"{path.name}: {what} is over the limit of {limit:,} {unit}.")


def cell_too_long(path: Path, row: int) -> UserError:
    return over_limit(path, f"a cell in row {row}", MAX_CELL_CHARACTERS, "characters")
