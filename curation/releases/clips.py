"""A release's utterances. They are read from its imports, whose rows never change."""

from curation.models import Appearance, Corpus, Utterance, Video
from curation.releases.formats import Clip
from curation.releases.frozen import Frozen


def clips_of(corpus: Corpus, frozen: Frozen) -> list[Clip]:
    """In order, without strangers'. One import may give a clip's length, and another its audio."""
    speakers, strangers = set(frozen.speakers.column("speaker_id")), frozen.strangers()
    listed = Utterance.objects.filter(imported__in=corpus.imports.filter(pk__among=frozen.imports))
    appearances = Appearance.objects.filter(pk__in=listed.values("appearance"))
    places = {
        pk: (speaker, Video.name_of(key))
        for pk, speaker, key in appearances.values_list("pk", "speaker__code", "video__key")
        if speaker in speakers
    }
    clips: dict[tuple[int, str], Clip] = {}
    rows = listed.order_by("pk").values_list("appearance", "clip", "seconds", "path", "start")
    for appearance, name, seconds, path, start in rows:
        if earlier := clips.get((appearance, name)):
            seconds = seconds or earlier.seconds
            path, start = (path, start) if path else (earlier.path, earlier.start)
        if (place := places.get(appearance)) and place not in strangers:
            clips[appearance, name] = Clip(*place, name, seconds, path, start)
    return sorted(clips.values())
