from rest_framework import serializers as s

from curation.api.serializers.shapes import flag, shape, text, texts
from curation.importers import FIELDS
from curation.models import Import, Job


class JobSerializer(s.ModelSerializer[Job]):
    result = s.DictField()

    class Meta:
        model = Job
        fields: tuple[str, ...] = (
            *("id", "kind", "title", "username", "state", "cancel_requested", "stage", "progress"),
            *("rate", "error", "result", "created_at", "run_after", "expected_at", "finished_at"),
        )


class OneJobSerializer(JobSerializer):
    class Meta(JobSerializer.Meta):
        fields = (*JobSerializer.Meta.fields, "log")


class ImportSerializer(s.ModelSerializer[Import]):
    corpus = s.CharField(
        source="corpus.name", allow_null=True, help_text="Null: evidence for every corpus."
    )
    source = s.CharField(source="source.name")  # type: ignore[assignment]

    class Meta:
        model = Import
        fields: tuple[str, ...] = (
            *("id", "name", "kind", "state", "corpus", "source", "sha256", "job", "created_at"),
            "text_expires_at",
        )


class OneImportSerializer(ImportSerializer):
    report = s.DictField(help_text="What was read, added, skipped or changed.")

    class Meta(ImportSerializer.Meta):
        fields = (*ImportSerializer.Meta.fields, "report")


Files = shape("Files", files=s.ListField(child=s.FileField(allow_empty_file=True)))
_Column = shape("Column", name=text(), field=text("Empty: it is not read."), samples=texts())
_FilePreview = shape(
    "FilePreview",
    name=text(),
    kind=text(),
    corpus=text(source="corpus.name", allow_null=True),
    source=text(source="source.name", allow_null=True),
    columns=_Column(many=True),
    editable=s.BooleanField(help_text="Whether its columns can be corrected."),
    error=text("Why it cannot be imported like this."),
    left_out=s.BooleanField(),
)
Upload = shape("Upload", token=text(), files=_FilePreview(many=True))
_FileChoices = shape(
    "FileChoices",
    corpus=text(default=""),
    source=text(default=""),
    dates=text("`dmy` or `mdy`, where dates could be either.", default=""),
    columns=s.DictField(
        child=s.ChoiceField(list(FIELDS), allow_blank=True),
        default=dict,
        help_text="By a column's name, the field to read it as. Empty leaves it unread.",
    ),
    replace=flag("Supersedes an import of the same name."),
    left_out=flag(),
)
ServerPath = shape(
    "ServerPath",
    path=text("A folder or file under VOXLEDGER_DATA_FOLDERS, in full or from there."),
    corpus=text(default=""),
    source=text(default=""),
    dates=text("`dmy` or `mdy`, where dates could be either.", default=""),
    replace=flag("Supersedes imports of the same name."),
)
UploadChoices = shape(
    "UploadChoices",
    files=s.DictField(child=_FileChoices(), default=dict, help_text="By the file's name."),
)
