from rest_framework import serializers as s

from curation.api.serializers.shapes import counts, flag, number, one_of, shape, text, texts
from curation.models import Exclusion, Release
from curation.policy import POLICIES
from curation.releases import compare
from curation.releases.citation import citation
from curation.releases.formats import FORMATS
from curation.releases.options import DEFAULTS, PRIVATE


class ReleaseSerializer(s.ModelSerializer[Release]):
    counts = s.DictField(source="manifest.counts")

    class Meta:
        model = Release
        fields: tuple[str, ...] = ("version", "policy", "created_at", "counts")


class OneReleaseSerializer(ReleaseSerializer):
    manifest = s.DictField()
    citation = s.SerializerMethodField()
    formats = s.SerializerMethodField(help_text="Those that it can be downloaded in.")

    class Meta(ReleaseSerializer.Meta):
        fields = (*ReleaseSerializer.Meta.fields, "manifest", "citation", "formats")

    def get_citation(self, release: Release) -> str:
        return citation(release.manifest)

    def get_formats(self, release: Release) -> list[str]:
        return [name for name, each in FORMATS.items() if not each.lack(release.manifest["has"])]


class ExclusionSerializer(s.ModelSerializer[Exclusion]):
    speaker_id = s.CharField(source="speaker.code")

    class Meta:
        model = Exclusion
        fields = ("speaker", "speaker_id", "reason", "username", "created_at")


NewRelease = shape(
    "NewRelease",
    version=s.CharField(),
    policy=one_of(POLICIES, default="default"),
    **{name: flag(f"Includes {what}.") for name, what in PRIVATE.items()},
    seed=s.IntegerField(default=DEFAULTS.seed),
    test_share=s.FloatField(default=DEFAULTS.test_share),
    authors=text(default=DEFAULTS.authors),
    licence=text(default=DEFAULTS.licence),
)
Format = shape("Format", name=text(), summary=text(), needs=text("What a release must hold."))
Formats = shape(
    "Formats", format=s.ListField(child=one_of(FORMATS), default=list, help_text="Besides `csv`.")
)
Since = shape("Since", since=s.CharField(help_text="The other release's version."))
WhichChanges = shape(
    "WhichChanges",
    since=s.CharField(help_text="The other release's version."),
    label=one_of(compare.LABELS, required=False),
    change=one_of(compare.CHANGES, required=False),
)
Change = shape(
    "Change",
    speaker_id=text(),
    **{name: text(allow_null=True) for name in ("name", "video_id", "was_tier", "now_tier")},
    label=text(),
    change=text(),
    was=s.JSONField(allow_null=True),
    now=s.JSONField(allow_null=True),
    reasons=texts(),
)
Reason = shape("Reason", reason=text(default=""))
Ids = shape("Ids", speakers=texts("All of the person's ids."))
OtherTeam = shape(
    "OtherTeam",
    source=text(),
    **counts("labels", "compared", "equal", "within_one_year"),
    mean_difference=number(),
    mean_absolute_difference=number(),
)
OtherAge = shape(
    "OtherAge",
    **{name: text() for name in ("source", "speaker_id", "name", "theirs", "tier")},
    video_id=text(allow_null=True),
    ours=s.FloatField(),
    difference=s.FloatField(help_text="Ours minus theirs, or minus the nearer end of their band."),
)
