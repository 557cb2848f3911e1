"""When the sample goes, all that its releases left goes with it."""

from typing import Any

from curation.db import erase
from curation.models import Corpus, DrawnSide, Exclusion, ReleaseFile


def forget(corpus: Corpus, **_: Any) -> None:
    erase(ReleaseFile.objects.filter(release__corpus=corpus))
    erase(DrawnSide.objects.filter(speaker__corpus=corpus))
    erase(Exclusion.objects.filter(speaker__corpus=corpus))
