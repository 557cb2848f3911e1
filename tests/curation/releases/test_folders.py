import hashlib
import json

import pytest
from django.core.management import CommandError

from curation.errors import UserError
from curation.models import Release
from curation.releases.export import zipped
from curation.releases.folders import verify
from tests.curation.releases.reading import by, contents


def test_an_export_verifies_as_a_folder_and_as_a_zip(folder, command, release, tmp_path):
    out = release("1", "--format", "kaldi")
    (out / "notes.txt").write_text("mine")
    result = command("verify", out)
    assert (result["ok"], result["unlisted"]) == (True, ["notes.txt"])
    assert "wav.scp" in result["intact"]
    archive = tmp_path / "download.zip"
    archive.write_bytes(zipped(Release.objects.get(), ["kaldi"]))
    assert command("verify", archive)["intact"] == result["intact"]


def test_changed_and_missing_files_fail(folder, command, release):
    out = release()
    (out / "ages.csv").write_bytes((out / "ages.csv").read_bytes().replace(b",27,", b",28,"))
    (out / "splits.csv").unlink()
    with pytest.raises(CommandError, match=r"ages\.csv, splits\.csv"):
        command("verify", out)


def test_an_edited_sum_is_found_where_the_release_is_at_home(folder, release):
    out = release()
    manifest = json.loads((out / "manifest.json").read_text())
    (out / "ages.csv").write_bytes(b"")
    manifest["files"]["ages.csv"]["sha256"] = hashlib.sha256(b"").hexdigest()
    (out / "manifest.json").write_text(json.dumps(manifest))
    assert verify(out)["changed"] == ["manifest.json"]


def test_a_manifest_cannot_vouch_for_a_file_outside_its_folder(folder, release):
    out = release()
    manifest = json.loads((out / "manifest.json").read_text()) | {"corpus": "elsewhere"}
    outside = hashlib.sha256((folder / "speakers.csv").read_bytes()).hexdigest()
    manifest["files"]["../talks/speakers.csv"] = {"sha256": outside}
    (out / "manifest.json").write_text(json.dumps(manifest))
    assert verify(out)["missing"] == ["../talks/speakers.csv"]


@pytest.mark.parametrize("text", ["", "[]", "{}", '{"files": {}}', '{"files": {"a": 1}}'])
def test_what_is_no_release_gets_a_clear_error(db, tmp_path, text):
    with pytest.raises(UserError, match=r"holds no manifest\.json"):
        verify(tmp_path)
    (tmp_path / "manifest.json").write_text(text)
    with pytest.raises(UserError, match="is damaged"):
        verify(tmp_path)
    with pytest.raises(UserError, match="neither a folder nor a whole zip"):
        verify(tmp_path / "manifest.json")


@pytest.mark.parametrize("name", ["speakers.csv", "README.md", "wav.scp"])
def test_nobodys_file_is_overwritten(folder, command, tmp_path, name):
    out = tmp_path / "mine"
    out.mkdir()
    (out / name).write_text("mine")
    with pytest.raises(CommandError, match="no unchanged export"):
        command("release", "1", "--format", "kaldi", "--out", out)
    assert contents(out) == {name: b"mine"}


def test_a_folder_gains_formats_and_keeps_nothing_of_an_earlier_release(folder, command, release):
    out = release("1", "--format", "kaldi")
    command("release", "1", "--format", "lhotse", "--out", out)
    assert {"wav.scp", "supervisions.jsonl"} <= set(command("verify", out)["intact"])
    command("release", "2", "--out", out)
    assert contents(out) == contents(release("2"))


def test_an_export_can_be_imported_as_a_corpus(folder, command, release, decide):
    decide("mislabel", "0002", option="male")
    out = release("1", "--format", "kaldi", "--seed", 9)
    command("ingest", *out.glob("*.csv"), "--corpus", "copy")
    again = release("1", "--corpus", "copy")
    assert (again / "splits.csv").read_text() == (out / "splits.csv").read_text()
    labels = "speaker_id", "gender", "birth_year"
    assert list(by(again / "speakers.csv", *labels)) == list(by(out / "speakers.csv", *labels))
