"""A speaker's videos, as the review screen and the speaker page list them."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Min, QuerySet

from curation.entries import Field
from curation.facts import Claim, Dossier
from curation.ledger.dossiers import imports_for
from curation.models import Corpus, Import, Speaker, Utterance, Video, VideoText
from curation.policy.outcome import Age, Outcome


class Shown(NamedTuple):
    """`title_dates` are the words to highlight in the title."""

    video: Video
    text: VideoText | None
    claims: Sequence[Claim]
    age: Age | None
    clip: Utterance | None

    def _words(self, about: Field) -> list[str]:
        return [claim.raw for claim in self.claims if claim.field == about]

    @property
    def title_dates(self) -> list[str]:
        return self._words(Field.TITLE_DATE)

    @property
    def description_dates(self) -> list[str]:
        return self._words(Field.DESCRIPTION_DATE)

    @property
    def uploaded(self) -> str:
        return min((c.value for c in self.claims if c.field == Field.UPLOAD_DATE), default="")


def texts_of(corpus: Corpus, videos: Sequence[int]) -> dict[int, VideoText]:
    """For each video, the newest text that has a title."""
    stored = VideoText.objects.filter(video__among=videos, imported__in=imports_for(corpus))
    ordered = sorted(stored, key=lambda text: (bool(text.title), text.imported_id))
    return {text.video_id: text for text in ordered}


def playable() -> QuerySet[Utterance]:
    return Utterance.objects.filter(imported__state=Import.State.ACTIVE).exclude(path="")


def _first_clips(speaker: Speaker) -> dict[int, Utterance]:
    clips = playable().filter(appearance__speaker=speaker)
    first = dict(clips.values_list("appearance__video").annotate(Min("pk")))
    found = Utterance.objects.filter(pk__among=first.values()).in_bulk() if first else {}
    return {video: found[pk] for video, pk in first.items()}


def videos_of(speaker: Speaker, dossier: Dossier, outcome: Outcome) -> list[Shown]:
    """Those with an age first, then those with a title."""
    listed = Video.objects.filter(appearances__speaker=speaker, appearances__listed=True)
    videos = list(listed)
    texts = texts_of(speaker.corpus, [video.pk for video in videos])
    claims = {each.video: [*each.dates, *each.ages] for each in dossier.recordings}
    ages = {age.video: age for age in outcome.ages}
    clips = _first_clips(speaker)
    shown = [
        Shown(v, texts.get(v.pk), claims.get(v.pk, ()), ages.get(v.pk), clips.get(v.pk))
        for v in videos
    ]
    return sorted(shown, key=_order)


def _order(shown: Shown) -> tuple[bool, bool, int, str]:
    year = shown.age.recording_year if shown.age else None
    return year is None, not (shown.text and shown.text.title), year or 0, shown.video.key
