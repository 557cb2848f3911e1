"""Where an import may look. Whoever runs a command may look anywhere; a browser may not."""

import os
from dataclasses import dataclass
from pathlib import Path

from curation.errors import UserError

OUTSIDE = "it is outside the folders that can be imported from"


@dataclass(frozen=True)
class Fence:
    """`folders` are resolved, or None for anywhere. A folder around `private` leaves it out."""

    folders: tuple[Path, ...] | None = None
    private: Path | None = None

    def admits(self, path: Path | str) -> bool:
        """Judges by where links lead, and alike whether or not anything is there."""
        if self.folders is None:
            return True
        real = Path(os.path.realpath(path))
        around = [folder for folder in self.folders if real.is_relative_to(folder)]
        if self.private and real.is_relative_to(self.private):
            return any(self.private in folder.parents for folder in around)
        return bool(around)

    def check(self, path: Path) -> None:
        if not self.admits(path):
            raise UserError(f"{path} cannot be read: {OUTSIDE}.")


ANYWHERE = Fence()
