from rest_framework import serializers as s

from curation.api.serializers.shapes import counts, number, one_of, shape, text, texts
from curation.ledger.statistics import INVENTORY
from curation.models import Corpus
from curation.review import audit
from curation.review.rules import guidelines_of


class CorpusSerializer(s.ModelSerializer[Corpus]):
    inventory = s.DictField(child=s.IntegerField(), help_text=f"{', '.join(INVENTORY)}.")
    guidelines = s.SerializerMethodField()

    class Meta:
        model = Corpus
        fields = (
            *("name", "is_sample", "first_year", "last_year", "inventory"),
            *("second_opinion", "guidelines"),
        )

    def get_guidelines(self, corpus: Corpus) -> str:
        return guidelines_of(corpus)


Rules = shape(
    "Rules",
    second_opinion=s.BooleanField(required=False),
    guidelines=text("Empty brings back the built-in ones.", required=False),
)
Years = shape(
    "Years",
    "The years that the recordings mostly come from, or two nulls.",
    first=s.IntegerField(allow_null=True),
    last=s.IntegerField(allow_null=True),
)
Annotator = shape(
    "Annotator",
    username=s.CharField(),
    **counts("answers", "this_week", "cannot_tell", "undone", "notes"),
    latest=s.DateTimeField(),
)
Agreement = shape(
    "Agreement",
    kind=text("A kind of conflict, or `all`."),
    **counts("pairs", "agreed"),
    alpha=number("Krippendorff's alpha."),
)
Audit = shape(
    "Audit",
    field=s.CharField(),
    **counts("sampled", "answered", "wrong"),
    rate=number(),
    low=number("With `high`, Wilson's 95% interval."),
    high=number(),
)
NewAudit = shape(
    "NewAudit", field=one_of(audit.FIELDS), size=s.IntegerField(min_value=1, max_value=audit.MOST)
)
Drawn = shape("Drawn", **counts("drawn"))

TwoGroups = shape("TwoGroups", first=s.CharField(), second=s.CharField())
_Grouped = shape("GroupedSpeaker", speaker_id=text(source="id"), name=text(), groups=texts())
_Asked = shape("DuplicateConflict", **counts("id"), state=text(), summary=text())
CrossingPerson = shape(
    "CrossingPerson",
    confirmed=s.BooleanField(),
    speakers=_Grouped(many=True),
    conflicts=_Asked(many=True),
)
CrossingVideo = shape("CrossingVideo", video_id=text(source="video"), speakers=_Grouped(many=True))
