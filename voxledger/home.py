"""The folder that holds all of a workspace's state."""

import secrets
from pathlib import Path

from filelock import FileLock


def secret_key(home: Path) -> str:
    """Made on first use, under a lock: a server and a worker may start together."""
    path = home / "secret_key"
    with FileLock(home / "secret_key.lock"):
        if not path.exists():
            draft = path.with_suffix(".new")
            draft.touch(mode=0o600)
            draft.write_text(secrets.token_urlsafe(50))
            draft.replace(path)
    return path.read_text().strip()
