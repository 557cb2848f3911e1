"""What users stored with 0.1.0 opens whole. Its releases are in `tests/curation/releases`."""

import hashlib
import io
import json
import sys
import zipfile
from pathlib import Path

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader

from curation import schema
from curation.backup import tables
from curation.ledger.labels import catch_up
from curation.models import Decision, Role, SpeakerLabel
from curation.team.roles import has_role
from modeling.models import Experiment, SavedModel
from tests.later import write_later
from tests.reviewing import answer, client_of, first, state_of, undo

STORED = Path(__file__).with_name("version_1")
BACKUP = zipfile.ZipFile(io.BytesIO((STORED / "backup.zip").read_bytes()))
MIGRATIONS = json.loads(BACKUP.read("manifest.json"))["migrations"]
EXPECTED = json.loads((STORED / "expected.json").read_text("utf-8"))
own_transactions = pytest.mark.django_db(transaction=True)


def rows_of(lines):
    """By primary key. PostgreSQL respells JSON, so that is parsed."""
    names, *batches = map(json.loads, lines.splitlines())
    rows = [dict(zip(names, map(parsed, row), strict=True)) for batch in batches for row in batch]
    return {row.get("id", row[names[0]]): row for row in rows}


def parsed(value):
    return json.loads(value) if isinstance(value, str) and value[:1] in ("[", "{") else value


def dumped(model):
    list(tables.dump(model, file := io.BytesIO()))
    return file.getvalue()


def assert_no_cell_is_lost(home):
    """Later versions may add rows and columns. Today's policy gives these speakers the same."""
    assert catch_up() == EXPECTED["status"]["speakers"]
    today = tables.tables_of(apps)
    for member in BACKUP.namelist():
        if member.startswith("tables/"):
            found = rows_of(dumped(today[member.removeprefix("tables/")]))
            stored = rows_of(BACKUP.read(member).replace(b'"/data/', f'"{home}/'.encode()))
            kept = {pk: {name: found[pk][name] for name in row} for pk, row in stored.items()}
            assert kept == stored, member


def assert_it_works_as_before(command, out):
    labels = list(SpeakerLabel.objects.order_by("pk").values())
    for _ in ("as stored", "as derived again"):
        assert command("status").items() >= EXPECTED["status"].items()
        for found, expected in zip(command("conflicts"), EXPECTED["conflicts"], strict=True):
            assert found.items() >= expected.items()
        assert list(SpeakerLabel.objects.order_by("pk").values()) == labels
        command("rebuild")

    command("release", "1", "--out", out)
    sums = {path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in out.iterdir()}
    assert sums == EXPECTED["release"]

    carla, ana, vera = User.objects.order_by("pk")
    assert (has_role(ana, Role.ANNOTATOR), has_role(ana, Role.CURATOR)) == (True, False)
    assert not vera.is_active
    web = client_of(carla)
    assert "iv + svr" in web.get(Experiment.objects.get().get_absolute_url()).text
    answer(web, conflict := first("gender"), option="male")
    assert state_of(conflict) == "decided"
    undo(web, chosen := Decision.objects.earliest("pk"))
    assert (chosen.conflict.kind, state_of(chosen.conflict)) == ("identity", "open")


def assert_it_predicts_as_before(command, model):
    for expected in EXPECTED["predict"]:
        [found] = command("predict", model, STORED / expected["path"])
        for field in ("age", "age_low", "age_high", "gender"):
            assert found[field] == pytest.approx(expected[field], abs=0.011)
        odds = expected["gender_probability"]
        assert found["gender_probability"] == pytest.approx(odds, abs=0.0011)


def test_a_saved_model_predicts_the_same(command):
    assert_it_predicts_as_before(command, STORED / "model")


@own_transactions
def test_a_backup_restores_whole(command, home, tmp_path):
    command("restore", STORED / "backup.zip")
    assert_no_cell_is_lost(home)
    assert_it_works_as_before(command, tmp_path / "out")
    assert_it_predicts_as_before(command, SavedModel.objects.get().folder)


@own_transactions
def test_a_database_migrates_whole(command, tmp_path):
    with connection.constraint_checks_disabled(), transaction.atomic():
        schema.drop_tables()
        old = tables.tables_of(schema.build(MIGRATIONS))
        for name, model in old.items():
            list(tables.load(model, BACKUP.open(f"tables/{name}")))
        with connection.cursor() as cursor:
            for statement in connection.ops.sequence_reset_sql(no_style(), [*old.values()]):
                cursor.execute(statement)
    assert sorted(schema.applied()) == MIGRATIONS

    schema.prepare()
    assert_no_cell_is_lost("/data")
    assert_it_works_as_before(command, tmp_path / "out")


LATER = """
from django.db import migrations, models
from django.db.models.functions import Length

def fill(apps, editor):
    apps.get_model("curation", "Claim").objects.update(later=Length("raw"))

class Migration(migrations.Migration):
    dependencies = [("curation", "{leaf}")]
    operations = [
        migrations.AddField("Claim", "later", models.IntegerField(default=0)),
        migrations.AddIndex("Claim", models.Index("later", name="later")),
        migrations.AlterField("Decision", "conflict", models.ForeignKey(
            "Conflict", models.PROTECT, db_constraint=False
        )),
        migrations.AddField("Utterance", "later", models.GeneratedField(
            expression=Length("clip"), output_field=models.IntegerField(), db_persist=True
        )),
        migrations.RunPython(fill),
    ]
"""


@pytest.fixture
def later_version(transactional_db, settings, tmp_path, monkeypatch):
    write_later(tmp_path, LATER, schema.applied())
    monkeypatch.syspath_prepend(tmp_path)
    settings.MIGRATION_MODULES = {"curation": "later"}
    schema.prepare()
    yield
    settings.MIGRATION_MODULES = {}
    del sys.modules["later"]
    with connection.constraint_checks_disabled(), transaction.atomic():
        schema.drop_tables()
        schema.migrate()


@own_transactions
def test_a_backup_restores_through_migrations_that_add_columns(later_version, command, home):
    command("restore", STORED / "backup.zip")
    assert_no_cell_is_lost(home)
    later = MigrationLoader(None).project_state().apps
    claims, clips = (later.get_model("curation", name) for name in ("Claim", "Utterance"))
    assert all(len(raw) == n for raw, n in claims.objects.values_list("raw", "later"))

    # That version's own backups leave a computed column to the database.
    rows = dumped(clips)
    with transaction.atomic():
        with connection.cursor() as cursor:
            cursor.execute(f"DELETE FROM {clips._meta.db_table}")
        list(tables.load(clips, io.BytesIO(rows)))
    assert set(clips.objects.values_list("later", flat=True)) == {len("synthetic-1")}
