"""What the review screen shows of a `voice` conflict."""

from typing import Any

from django import template
from django.db.models import Min

from curation.facts import Contradicted
from curation.models import Conflict, Import, Utterance

register = template.Library()

VIDEOS_TO_COMPARE = 3


@register.simple_tag
def voice_evidence(conflict: Conflict) -> dict[str, Any]:
    """Each flag with its clip, and a clip each of some other videos of the speaker."""
    flags = conflict.speaker.voice_flags.filter(imported__state=Import.State.ACTIVE)
    if conflict.video_id:
        flags = flags.exclude(about=Contradicted.GENDER)
        flags = flags.filter(utterance__appearance__video=conflict.video_id)
    else:
        flags = flags.filter(about=Contradicted.GENDER)
    clips = Utterance.objects.select_related("appearance__video").exclude(path="")
    clips = clips.filter(appearance__speaker=conflict.speaker, imported__state=Import.State.ACTIVE)
    related = flags.select_related("imported", "utterance__appearance__video")
    rows = [(flag, flag.utterance or clips.order_by("pk").first()) for flag in related]
    rest = clips.exclude(appearance__in=[clip.appearance_id for _, clip in rows if clip])
    firsts = rest.values("appearance").annotate(first=Min("pk")).order_by("first")
    pks = [row["first"] for row in firsts[:VIDEOS_TO_COMPARE]]
    return {"rows": rows, "others": clips.filter(pk__in=pks).order_by("pk")}
