"""A release exports to the same bytes, whatever has happened since."""

import hashlib
import io
import json
from datetime import timedelta
from pathlib import Path

import pytest
from django.core.management import CommandError
from django.utils import timezone

from curation.errors import UserError
from curation.models import Corpus, Import, Release, ReleaseContent, ReleaseFile, VideoText
from curation.releases import formats
from curation.releases.export import first_files, zipped
from curation.releases.formats import ALWAYS, FORMATS, Clip, Material
from curation.releases.frozen import FORMAT_VERSION, Frozen
from tests.curation.releases import talks
from tests.curation.releases.reading import EVERYWHERE, contents
from tests.workspace import Workspace

VERSION_1 = Path(__file__).with_name("version_1")


def sums_of(stored):
    """Parquet names the PyArrow that wrote it, so there the contents stand for the bytes."""
    import pyarrow.parquet as pq

    frozen = Frozen.from_bytes(stored)
    places = frozen.ages.pick("speaker_id", "video_id")
    clips = [Clip(*place, "1", 2.5, "") for place in places]
    files = first_files(frozen)
    for name in [name for name in FORMATS if name != ALWAYS]:
        for file, content in formats.write(name, Material(frozen, lambda: clips, files)).items():
            table = pq.read_table(io.BytesIO(content)) if file.endswith(".parquet") else None
            files[file] = content if table is None else repr(table.to_pydict()).encode()
    return {name: hashlib.sha256(content).hexdigest() for name, content in sorted(files.items())}


def test_a_release_of_format_version_1_opens_and_exports_as_it_did():
    """Never regenerate these files. A change to an export needs a new format version."""
    expected = json.loads((VERSION_1 / "sums.json").read_text())
    found = sums_of((VERSION_1 / "frozen.zlib").read_bytes())
    assert {name: found.get(name) for name in expected} == expected


def test_a_release_from_a_later_version_asks_for_an_upgrade(monkeypatch):
    frozen = Frozen.from_bytes((VERSION_1 / "frozen.zlib").read_bytes())
    with monkeypatch.context() as later:
        later.setattr("curation.releases.frozen.FORMAT_VERSION", FORMAT_VERSION + 1)
        stored = frozen.to_bytes()
    with pytest.raises(UserError, match="Upgrade"):
        Frozen.from_bytes(stored)


def test_edits_withdrawals_and_expiry_change_nothing(folder, command, release, decide, ingest):
    first = contents(release("1", "--with-titles", *EVERYWHERE))
    archive = zipped(Release.objects.get(), ["kaldi"])
    decide("mislabel", "0002", option="male")
    ingest("more.txt", "0001/second/9 3.5\n", "--corpus", "talks")
    command("exclude", "0001")
    Import.objects.update(text_expires_at=timezone.now() - timedelta(days=1))
    for each in command("imports"):
        command("imports", "--withdraw", each["id"])
    assert not VideoText.objects.exclude(title="").exists()

    assert contents(release("1", "--corpus", "talks", *EVERYWHERE)) == first
    # As if those formats were first asked for only now.
    ReleaseFile.objects.exclude(format=ALWAYS).delete()
    assert contents(release("1", "--corpus", "talks", *EVERYWHERE)) == first
    assert zipped(Release.objects.get(), ["kaldi"]) == archive
    assert b"Ada in 2012" in first["final_dataframe_extended.csv"]


def test_a_new_pyarrow_changes_no_file_that_was_exported(folder, release, monkeypatch):
    first = contents(release("1", "--format", "parquet"))
    monkeypatch.setattr("curation.releases.formats.parquet.parquet_bytes", lambda _: b"other")
    later = contents(release("1", "--format", "croissant"))
    assert later["ages.parquet"] == first["ages.parquet"]
    assert hashlib.sha256(first["ages.parquet"]).hexdigest() in later["croissant.json"].decode()


def test_another_process_on_sqlite_writes_the_same_files(command, release, tmp_path):
    """The suite also runs on PostgreSQL, and then this compares the two."""
    folder = talks.write(tmp_path)
    parts = sorted(folder.iterdir())
    for part in reversed(parts):
        command("ingest", part, "--corpus", "talks")
    ours = contents(release("1", "--with-titles", *EVERYWHERE))
    with Workspace(tmp_path / "other") as other:
        other.env |= {"DATABASE_URL": "", "PYTHONHASHSEED": "1"}
        other.run("ingest", *parts, "--corpus", "talks")
        other.run("release", "1", "--with-titles", *EVERYWHERE, "--out", tmp_path / "theirs")
    theirs = contents(tmp_path / "theirs")
    manifests = [
        json.loads(each.pop("manifest.json")) | {"frozen_at": ""} for each in (ours, theirs)
    ]
    assert ours == theirs
    assert manifests[0] == manifests[1]


@pytest.mark.parametrize("option", ["--policy=paper", "--with-titles", "--seed=3"])
def test_a_version_is_not_frozen_again_with_other_options(folder, release, option):
    release("1")
    with pytest.raises(CommandError, match="Choose a new version"):
        release("1", option)


def test_the_samples_releases_go_with_it(command, release):
    command("sample")
    command("exclude", "s001")
    release("1", "--format", "parquet")
    command("sample", "--remove")
    assert not any(model.objects.exists() for model in (Corpus, ReleaseContent, ReleaseFile))
