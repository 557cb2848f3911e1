"""Plays a clip. A URL names an utterance, never a path, so only registered files are served."""

from pathlib import Path

from django.http import FileResponse, Http404, HttpRequest
from django.shortcuts import get_object_or_404

from curation.review.videos import playable

TYPES = {
    ".flac": "flac",
    ".m4a": "mp4",
    ".mp3": "mpeg",
    ".ogg": "ogg",
    ".opus": "ogg",
    ".wav": "wav",
}


def clip(request: HttpRequest, pk: int) -> FileResponse:
    path = Path(get_object_or_404(playable(), pk=pk).path)
    try:
        return FileResponse(path.open("rb"), content_type=f"audio/{TYPES[path.suffix.lower()]}")
    except (OSError, KeyError):
        raise Http404 from None
