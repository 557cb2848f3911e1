import json
import re
import sqlite3
import zipfile

import pytest
from django.core.management import CommandError
from django.db import connection

from curation.backup import tables
from curation.jobs import queue, running
from curation.models import Corpus, Decision, Job, ServiceSetting, Speaker, Utterance
from tests.curation.jobs.processes import inside
from tests.later import write_later
from tests.reviewing import answer, first
from tests.workspace import Workspace

own_transactions = pytest.mark.django_db(transaction=True)


def rewritten(path, change):
    """A copy whose members have gone through `change`, and whose checksums are right."""
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(path.with_name("other.zip"), "w") as new:
        members = {name: old.read(name) for name in old.namelist()}
        manifest = json.loads(members["manifest.json"])
        change(members, manifest)
        for name, content in (members | {"manifest.json": json.dumps(manifest)}).items():
            new.writestr(name, content)
    return path.with_name("other.zip")


def tables_in(path):
    with zipfile.ZipFile(path) as archive:
        return {
            name: archive.read(name)
            for name in archive.namelist()
            if re.match("tables.(?!curation_hold)", name)
        }


@own_transactions
def test_restoring_brings_back_the_moment_of_the_backup(command, sample, web, home, tmp_path):
    answer(web, first("mislabel"), action="cannot_tell", note="Zoë\t“\\N”\n")
    command("release", "v1", "--out", tmp_path / "out")
    for name in ("models/best/model.json", "cache/features"):
        (home / name).parent.mkdir(parents=True)
        (home / name).write_text("kept")
    command("backup", tmp_path / "before.zip")
    assert (tmp_path / "before.zip").stat().st_mode & 0o077 == 0
    with pytest.raises(CommandError, match="exists already"):
        command("backup", tmp_path / "before.zip")

    answer(web, first("gender"), action="cannot_tell")
    (home / "models/best/model.json").unlink()
    with pytest.raises(CommandError, match="--replace"):
        command("restore", tmp_path / "before.zip")
    assert Decision.objects.count() == 2
    assert command("restore", tmp_path / "before.zip", "--replace")["files"] == 1

    command("backup", tmp_path / "after.zip")
    assert tables_in(tmp_path / "after.zip") == tables_in(tmp_path / "before.zip")
    assert (home / "models/best/model.json").read_text() == "kept"
    assert web.get("/imports/").status_code == 302
    web.force_login(Decision.objects.get().user)
    answer(web, first("gender"), action="cannot_tell")
    assert Decision.objects.count() == 2


@own_transactions
def test_a_damaged_backup_changes_nothing(command, sample, home, tmp_path):
    command("backup", path := tmp_path / "backup.zip")
    Corpus.objects.update(guidelines="Written since")
    with zipfile.ZipFile(path) as archive:
        middle = archive.getinfo("tables/curation_claim").header_offset + 900
    whole = path.read_bytes()

    def refused(path, why="damaged"):
        with pytest.raises(CommandError, match=why):
            command("restore", path, "--replace")
        assert Corpus.objects.get().guidelines == "Written since"

    for content in (whole[:-100], b"speaker,age\n", whole[:middle] + b"??" + whole[middle + 2 :]):
        (tmp_path / "broken.zip").write_bytes(content)
        refused(tmp_path / "broken.zip")

    def without_speakers(members, manifest):
        members["tables/curation_speaker"] = members["tables/curation_speaker"].splitlines()[0]
        manifest["tables"]["curation_speaker"] = 0

    def reaching_out(members, manifest):
        members["files/models/../../planted"] = b""
        manifest["files"] = ["models/../../planted"]

    refused(rewritten(path, without_speakers))
    refused(rewritten(path, reaching_out))
    refused(rewritten(path, lambda _, m: m["migrations"].append("curation.9999_x")), "later")
    refused(rewritten(path, lambda _, m: m.update(format_version=99)), "later")
    assert not (home.parent / "planted").exists()


@own_transactions
def test_no_job_runs_across_a_restore(command, tmp_path):
    job = running.claim(queue.create("rebuild", "Rebuild", {}).pk)
    command("backup", tmp_path / "backup.zip")
    with pytest.raises(CommandError, match="“Rebuild” is running"):
        command("restore", tmp_path / "backup.zip", "--replace")
    Job.objects.update(state="done")
    command("restore", tmp_path / "backup.zip")
    job.refresh_from_db()
    assert (job.state, queue.due()) == ("failed", [])
    assert "restored" in job.error


@own_transactions
def test_a_backup_sees_nothing_that_is_written_meanwhile(command, tmp_path, monkeypatch):
    def dump(model, file, dump=tables.dump):
        other = connection.copy()
        with other.cursor() as cursor:
            cursor.execute(
                f"INSERT INTO {ServiceSetting._meta.db_table} (service, endpoint, search_endpoint,"
                " key, contact) VALUES (%s, '', '', '', '')",
                [model._meta.db_table],
            )
        other.close()
        return dump(model, file)

    monkeypatch.setattr(tables, "dump", dump)
    command("backup", tmp_path / "backup.zip")
    assert ServiceSetting.objects.exists()
    command("restore", tmp_path / "backup.zip")
    assert not ServiceSetting.objects.exists()


LATER = """
from django.db import migrations
from django.db.models import F

def mark(apps, editor):
    apps.get_model("curation", "Corpus").objects.update(guidelines=F("name"))

class Migration(migrations.Migration):
    dependencies = [("curation", "{leaf}")]
    operations = [
        migrations.RunPython(mark), migrations.RenameField("ServiceSetting", "contact", "email")
    ]
"""


@own_transactions
def test_a_later_version_restores_it_elsewhere_and_moves_it_back(command, sample, tmp_path):
    """On a team's set-up this goes from PostgreSQL to SQLite and back."""
    command("release", "v1", "--out", tmp_path / "here")
    command("backup", old := tmp_path / "old.zip")
    with Workspace(tmp_path / "home") as other:
        other.env["DATABASE_URL"] = ""
        other.run("restore", old)
        other.run("backup", tmp_path / "moved.zip")
        path = inside(other, "result = Utterance.objects.earliest('pk').path")
        assert path.startswith(f"{other.home}/")

        migrations = json.loads(zipfile.ZipFile(old).read("manifest.json"))["migrations"]
        write_later(tmp_path, LATER, migrations)
        (tmp_path / "later_settings.py").write_text(
            "from voxledger.settings import *\nMIGRATION_MODULES = {'curation': 'later'}"
        )
        today = dict(other.env)
        other.env["PYTHONPATH"] += f":{tmp_path}"
        other.env["DJANGO_SETTINGS_MODULE"] = "later_settings"
        other.run("restore", old, "--replace")
        with sqlite3.connect(other.home / "voxledger.sqlite3") as database:
            database.execute("SELECT email FROM curation_servicesetting")
            assert database.execute("SELECT guidelines FROM curation_corpus").fetchone() == (
                "sample",
            )
        other.env = today
        assert "later version" in other.run("status", status=1).stderr

    labels, paths = (
        list(Speaker.objects.order_by("pk").values("code", "label__gender", "label__birth_year")),
        set(Utterance.objects.values_list("path")),
    )
    command("restore", tmp_path / "moved.zip", "--replace")
    assert labels == list(Speaker.objects.order_by("pk").values(*labels[0]))
    assert paths == set(Utterance.objects.values_list("path"))
    command("release", "v1", "--out", tmp_path / "back")
    for file in (tmp_path / "here").iterdir():
        assert file.read_bytes() == (tmp_path / "back" / file.name).read_bytes()
