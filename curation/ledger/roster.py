"""Finds or adds the speakers, videos and appearances that an import names."""

import re
from collections.abc import Iterable

from curation.db import insert, insert_ids
from curation.importers.cells import YOUTUBE_ID
from curation.models import (
    Appearance,
    AppearanceListing,
    Import,
    Speaker,
    SpeakerListing,
    Video,
)

_WORDS_OR_DATE = re.compile(r"([A-Z]?[a-z]{3,}[_-]?)+\d*|[\d_-]+")


def is_youtube_id(name: str, all_youtube: bool) -> bool:
    """A folder such as `interview_1` or `2019-03-14` has eleven characters only by chance."""
    return bool(YOUTUBE_ID.fullmatch(name)) and (all_youtube or not _WORDS_OR_DATE.fullmatch(name))


class Roster:
    """Maps an import's ids to rows. Its methods must be called inside `writing`."""

    def __init__(self, imported: Import, all_youtube: bool) -> None:
        self.imported = imported
        self.all_youtube = all_youtube
        self.speakers: dict[str, int] = {}
        self.videos: dict[str, int] = {}
        self.appearances: dict[tuple[str, str], int] = {}

    def add_speakers(self, codes: Iterable[str]) -> None:
        new = [code for code in dict.fromkeys(codes) if code not in self.speakers]
        if not new:
            return
        corpus = self.imported.corpus_id
        stored = Speaker.objects.filter(corpus=corpus, code__among=new).values_list("code", "pk")
        found = dict(stored)
        missing = [code for code in new if code not in found]
        pks = insert_ids(Speaker, "corpus code", [(corpus, code) for code in missing])
        found.update(zip(missing, pks, strict=True))
        insert(SpeakerListing, "imported speaker", [(self.imported.pk, found[c]) for c in new])
        self.speakers |= found

    def video_key(self, speaker: str, video: str) -> str:
        """Without a speaker, a video can only be YouTube's; the key is then empty otherwise."""
        if is_youtube_id(video, self.all_youtube or not speaker):
            return video
        return f"{self.speakers[speaker]}/{video}" if speaker else ""

    def add_videos(self, keys: Iterable[str]) -> None:
        new = [key for key in dict.fromkeys(keys) if key not in self.videos]
        if not new:
            return
        self.videos.update(Video.objects.filter(key__among=new).values_list("key", "pk"))
        missing = [key for key in new if key not in self.videos]
        self.videos.update(
            zip(missing, insert_ids(Video, "key", [(k,) for k in missing]), strict=True)
        )

    def add_appearances(self, pairs: Iterable[tuple[str, str]]) -> None:
        keys = {p: self.video_key(*p) for p in dict.fromkeys(pairs) if p not in self.appearances}
        if not keys:
            return
        self.add_videos(keys.values())
        new = {pair: (self.speakers[pair[0]], self.videos[key]) for pair, key in keys.items()}
        stored = Appearance.objects.filter(video__among={video for _, video in new.values()})
        found = {(s, video): pk for s, video, pk in stored.values_list("speaker", "video", "pk")}
        missing = [row for row in new.values() if row not in found]
        found.update(zip(missing, insert_ids(Appearance, "speaker video", missing), strict=True))
        listed = {pair: found[row] for pair, row in new.items()}
        insert(
            AppearanceListing,
            "imported appearance",
            [(self.imported.pk, pk) for pk in listed.values()],
        )
        self.appearances |= listed
