"""Which releases to compare, and keeping the result, which takes seconds at a large size."""

import hashlib
import uuid
from contextlib import suppress
from functools import lru_cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

import orjson
from django.conf import settings
from django.db.models import QuerySet

from curation.jobs import queue
from curation.jobs.running import Run
from curation.models import Corpus, Release
from curation.releases.compare import Change, differences

_VERSION = version("voxledger")


def chosen(corpus: Corpus) -> QuerySet[Release]:
    """Oldest first, without those that experiments froze for themselves."""
    return corpus.releases.exclude(version__regex=r"^experiment-[0-9]+(-[0-9-]+)?$").order_by("pk")


def predecessor(release: Release) -> Release | None:
    return chosen(release.corpus).filter(pk__lt=release.pk).last()


def changes(old: Release, new: Release) -> list[Change]:
    """Releases never change, so each pair is worked out once and kept in the cache folder."""
    both = [_VERSION, *((each.created_at, each.manifest) for each in (old, new))]
    path = settings.HOME / "cache" / "changes" / hashlib.sha256(orjson.dumps(both)).hexdigest()
    # A power cut can leave the file short.
    with suppress(FileNotFoundError, orjson.JSONDecodeError):
        return _read(path)
    found, draft = differences(old, new), path.with_name(uuid.uuid4().hex)
    # With no room for it, the comparison is only slower the next time.
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(orjson.dumps(found, default=tuple))
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    return found


@lru_cache(maxsize=4)
def _read(path: Path) -> list[Change]:
    return list(map(Change._make, orjson.loads(path.read_bytes())))


def start_comparing(release: Release, username: str) -> None:
    """Spares the first reader of a new release's changes the wait."""
    if old := predecessor(release):
        title = f"Compare {release.corpus.name} {old.version} and {release.version}"
        queue.start("comparison", title, {"old": old.pk, "new": release.pk}, username)


def comparison_job(run: Run) -> dict[str, Any]:
    # They are gone if the sample was removed meanwhile.
    old, new = (Release.objects.filter(pk=run.params[name]).first() for name in ("old", "new"))
    return {"message": f"{len(changes(old, new)) if old and new else 0:,} labels differ."}
