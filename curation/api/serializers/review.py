from rest_framework import serializers as s

from curation.api.serializers.shapes import one_of, shape, text, texts
from curation.api.serializers.speakers import Claim, Link, Record, Video
from curation.facts import Action, Subject
from curation.models import Conflict, Decision
from curation.review import bulk
from curation.review.screen import Screen


class ConflictSerializer(s.ModelSerializer[Conflict]):
    corpus = s.CharField(source="speaker.corpus.name")
    speakers = texts("The corpus's ids: two for a duplicate.")
    name = text(source="speaker.name")
    video_id = s.CharField(source="video.name", allow_null=True)

    class Meta:
        model = Conflict
        fields: tuple[str, ...] = (
            *("id", "kind", "speakers", "name", "corpus", "video_id", "summary", "state"),
            *("reopened", "version", "priority"),
        )


class DecisionSerializer(s.ModelSerializer[Decision]):
    corpus = s.CharField(source="conflict.speaker.corpus.name")
    speaker_id = s.CharField(source="conflict.speaker.code")
    records = texts()
    undone_by = s.IntegerField(source="undone_by.pk", allow_null=True)

    class Meta:
        model = Decision
        fields = (
            *("id", "conflict", "corpus", "speaker_id", "username", "created_at", "action"),
            *("subject", "value", "records", "summary", "citation", "note", "binding", "batch"),
            *("undoes", "undone_by"),
        )


_Option = shape(
    "Option",
    value=text("To send as `option`.", source="option.value"),
    label=text(source="option.label"),
    reason=text(source="option.reason"),
    suggested=s.BooleanField(),
    records=Record(
        many=True,
        allow_null=True,
        source="option.candidate.person.records",
        help_text="A candidate's.",
    ),
)
_Evidence = shape(
    "Evidence",
    id=s.IntegerField(source="speaker.pk"),
    speaker_id=text(source="speaker.code"),
    name=text(source="speaker.name"),
    links=Link(many=True),
    videos=Video(many=True, source="first_videos"),
)


class OneConflictSerializer(ConflictSerializer):
    """For a conflict that has been given one user's `screen`."""

    question = text(source="screen.heading")
    suggestion = text(source="screen.question.suggestion", allow_null=True)
    options = _Option(many=True, source="screen.choices")
    subjects = texts("What another `value` may be given for.", source="screen.subjects")
    suspects = s.SerializerMethodField(help_text="The records that `wrong_person` may name.")
    claims = Claim(many=True, source="screen.question.claims", allow_null=True)
    video = Video(source="screen.video", allow_null=True)
    evidence = _Evidence(many=True, source="screen.panels")
    opinions = s.IntegerField(source="screen.awaiting", help_text="How many were given so far.")
    barred = s.BooleanField(source="screen.barred", help_text="The next answer is another's.")
    history = DecisionSerializer(many=True, source="screen.history")

    class Meta(ConflictSerializer.Meta):
        fields = (
            *ConflictSerializer.Meta.fields,
            *("question", "suggestion", "options", "subjects", "suspects", "claims", "video"),
            *("evidence", "opinions", "barred", "history"),
        )

    def get_suspects(self, conflict: Conflict) -> list[str]:
        screen: Screen = vars(conflict)["screen"]
        return [handle for handle, _ in screen.suspects]


def _version() -> s.IntegerField:
    return s.IntegerField(help_text="The conflict's, as it was read.")


Answer = shape(
    "Answer",
    "An `option`, a cited `value` for a `subject`, `wrong_person` or `cannot_tell`.",
    version=_version(),
    action=one_of(
        [Action.CHOOSE, Action.WRONG_PERSON, Action.CANNOT_TELL], default=Action.CHOOSE.value
    ),
    option=text(default=""),
    subject=one_of(Subject, required=False),
    value=text(default=""),
    records=texts("With `wrong_person`: some of the conflict's `suspects`.", default=list),
    citation=text(default=""),
    note=text(default=""),
)
Note = shape("Note", note=s.CharField())
Reopening = shape("Reopening", version=_version(), note=text(default=""))
LookUp = shape("LookUp", text=text("A name or a QID; else the speaker's name.", default=""))
Skipping = shape(
    "Skipping", after=s.IntegerField(required=False, help_text="A conflict to move on from.")
)

BulkQuestion = shape("BulkQuestion", answer=one_of(bulk.ANSWERS, default=bulk.SUGGESTED))
BulkAnswer = shape(
    "BulkAnswer",
    answer=one_of(bulk.ANSWERS, default=bulk.SUGGESTED),
    token=s.CharField(help_text="The preview's."),
    note=text(default=""),
)
_Draft = shape(
    "Draft",
    conflict=s.IntegerField(source="conflict_id"),
    speaker_id=text(source="conflict.speaker.code"),
    name=text(source="conflict.speaker.name"),
    summary=text(),
)
BulkPreview = shape(
    "BulkPreview",
    token=text("Names exactly what would be saved."),
    left_out=s.IntegerField(help_text="How many of the conflicts do not offer the answer."),
    decisions=_Draft(many=True),
)
Saved = shape(
    "Saved",
    "The entries that were added. Several share a `batch`.",
    batch=s.UUIDField(allow_null=True),
    decisions=s.ListField(child=s.IntegerField()),
)
