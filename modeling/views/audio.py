"""Plays registered utterances. An address names a row, never a file."""

import io
import re

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from curation.errors import UserError
from curation.ledger.ingest import may_open
from curation.review.videos import playable

LONGEST_SECONDS = 30
_RANGE = re.compile(r"bytes=(\d{1,12})-(\d{0,12})")


def audio(request: HttpRequest, pk: int) -> HttpResponse:
    """Decoded to WAV, which every browser plays, and which is no other kind of file's content."""
    # Imported here, since the other pages need no numerical code.
    from modeling.audio import decode
    from modeling.audio.synthetic import RATE, write_wav
    from modeling.experiments.holdings import clip_of

    row = get_object_or_404(playable(), pk=pk)
    if not may_open(row):
        raise Http404
    path, start, end = clip_of(row.path, row.start, row.seconds)
    cut = start + LONGEST_SECONDS
    try:
        samples = decode(path, RATE, start, min(end or cut, cut))
    except UserError as error:
        raise Http404(str(error)) from error
    file = io.BytesIO()
    write_wav(file, samples.clip(-1, 1))
    return _ranged(file.getvalue(), request.headers.get("Range", ""))


def _ranged(content: bytes, asked: str) -> HttpResponse:
    """Browsers seek, and Safari plays, only where ranges are served."""
    headers = {"Accept-Ranges": "bytes", "Cache-Control": "private, max-age=600"}
    if not (found := _RANGE.fullmatch(asked)):
        return HttpResponse(content, "audio/wav", headers=headers)
    first, last = int(found[1]), min(int(found[2] or len(content)), len(content) - 1)
    if first > last:
        return HttpResponse(status=416, headers={"Content-Range": f"bytes */{len(content)}"})
    headers["Content-Range"] = f"bytes {first}-{last}/{len(content)}"
    return HttpResponse(content[first : last + 1], "audio/wav", status=206, headers=headers)
