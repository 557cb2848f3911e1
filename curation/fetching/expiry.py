"""YouTube allows its text to be kept for 30 days. The claims that were read from it stay."""

from datetime import timedelta

from django.utils import timezone

from curation.db import update, writing
from curation.matching.topics import to_marks
from curation.models import Fetch, Import, VideoText

TEXT_KEPT = timedelta(days=30)
_STEP = 10_000


def drop_expired() -> None:
    """The text is in imports, whether they show or not, and in the replies of unfinished ones."""
    now = timezone.now()
    if (abandoned := Fetch.objects.filter(started_at__lte=now - TEXT_KEPT)).exists():
        abandoned.delete()
    for imported in Import.objects.filter(text_expires_at__lte=now):
        texts = VideoText.objects.filter(imported=imported).exclude(title="", description="")
        while rows := list(texts.values_list("title", "pk")[:_STEP]):
            blanked = [("", "", to_marks(title), pk) for title, pk in rows]
            with writing():
                update(VideoText, "title description marks", blanked)
        Import.objects.filter(pk=imported.pk).update(text_expires_at=None)
