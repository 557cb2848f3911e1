"""Speakers, what is known of them, and where they appear."""

from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from curation.api import filters
from curation.api.base import InCorpus, Listed, beside, operation, route
from curation.api.serializers import speakers as shapes
from curation.api.serializers.releases import Ids, Reason
from curation.api.serializers.review import DecisionSerializer
from curation.facts import Action
from curation.ledger.dossiers import Dossiers, imports_for
from curation.matching.match import Link
from curation.models import AgeLabel, Appearance, Claim, Decision, Import, Speaker, Utterance
from curation.policy.default import apply_default
from curation.releases import exclusions
from curation.review import corrections
from curation.review.history import claim_history
from curation.review.replies import Reply
from curation.review.videos import Shown, videos_of
from curation.team.roles import ANNOTATORS


class Speakers(Listed):
    """Speakers with their present labels. A label that is withheld or unknown is empty."""

    queryset = Speaker.objects.filter(listed=True).select_related("corpus", "label")
    serializer_class = shapes.SpeakerSerializer
    filterset_class = filters.Speakers

    @operation(shapes.OneSpeakerSerializer)
    def retrieve(self) -> Any:
        """One speaker, with the `version` that a correction needs."""
        return self.get_object()

    @route("get")
    @operation(shapes.Link, paged=True)
    def links(self) -> list[Link]:
        """The records that are, may be or are not this speaker, best first."""
        return _links(self.get_object())

    @route("get")
    @operation(shapes.PastClaim, paged=True)
    def claims(self) -> list[Claim]:
        """Everything that was ever claimed about the speaker, newest first."""
        speaker = self.get_object()
        history = claim_history(speaker, _links(speaker))
        for claim, state in history:
            vars(claim)["state"] = state
        return [claim for claim, _ in history]

    @route("get")
    @operation(shapes.Video, paged=True)
    def videos(self) -> list[Shown]:
        """The speaker's videos, with their dates and ages."""
        speaker = self.get_object()
        dossier = Dossiers(speaker.corpus).one(speaker)
        return videos_of(speaker, dossier, apply_default(dossier))

    @route("post", needs=ANNOTATORS)
    @operation(DecisionSerializer, 201, takes=shapes.Correction)
    def corrections(self, version: int, action: str, video_id: str, **said: Any) -> Decision:
        """Sets a label with a citation or, with `wrong_person`, disowns a video."""
        reply = Reply(Action(action), **said)
        return corrections.correct(self.get_object(), self.user, version, reply, video_id)

    @route("post")
    @operation(Ids, takes=Reason)
    def exclusion(self, reason: str) -> dict[str, list[str]]:
        """Leaves the person out of future releases."""
        return {"speakers": exclusions.exclude(self.get_object(), reason, self.user.username)}

    @beside(exclusion, "delete")
    @operation()
    def include(self) -> None:
        """Lets future releases hold the person again."""
        exclusions.include(self.get_object(), self.user.username)


def _links(speaker: Speaker) -> list[Link]:
    outcome = apply_default(Dossiers(speaker.corpus).one(speaker))
    return sorted(outcome.links, key=lambda link: -link.score)


class Ages(InCorpus, Listed):
    """The present age labels: one for each appearance that has an age."""

    queryset = AgeLabel.objects.filter(age__isnull=False).select_related("speaker", "video")
    serializer_class = shapes.AgeSerializer
    filterset_class = filters.Ages

    def get_queryset(self) -> QuerySet[Any]:
        rows = super().get_queryset().filter(speaker__corpus=self.corpus)
        return rows.order_by("speaker__code", "pk")


class Appearances(InCorpus, Listed):
    """Who speaks in which video."""

    queryset = Appearance.objects.filter(listed=True).select_related("speaker", "video")
    serializer_class = shapes.AppearanceSerializer
    filterset_class = filters.Appearances

    def get_queryset(self) -> QuerySet[Any]:
        rows = super().get_queryset().filter(speaker__corpus=self.corpus)
        return rows.order_by("speaker__code", "video_id")


class Clips(InCorpus, Listed):
    """Utterances. One that several imports list is given once, with its audio if any has it."""

    queryset = Utterance.objects.select_related("appearance__speaker", "appearance__video")
    serializer_class = shapes.ClipSerializer
    filterset_class = filters.Clips

    def get_queryset(self) -> QuerySet[Any]:
        # By what is left out, or SQLite would sort a whole import's clips for each page.
        others = Import.objects.exclude(pk__in=imports_for(self.corpus))
        listed = super().get_queryset().exclude(imported__in=others)
        clips: QuerySet[Any] = listed.annotate(silent=Q(path=""))
        same = clips.filter(appearance=OuterRef("appearance"), clip=OuterRef("clip"))
        earlier = Q(silent=OuterRef("silent"), pk__lt=OuterRef("pk"))
        return clips.filter(~Exists(same.filter(Q(silent__lt=OuterRef("silent")) | earlier)))
