import io

import pytest
from django.core.management import CommandError, call_command

from curation.facts import REQUESTED, Kind


def test_the_sample_has_every_kind_of_conflict_that_a_policy_asks(sample, command):
    listed = command("conflicts")
    assert {each["kind"] for each in listed} == set(Kind) - set(REQUESTED)
    assert len(listed) == command("status")["open_conflicts"]
    [pair] = command("conflicts", "--kind", "duplicate")
    assert pair["speakers"] == ["s058", "s060"]


def test_a_name_that_the_output_cannot_encode_is_escaped(sample):
    out = io.TextIOWrapper(io.BytesIO(), "ascii", write_through=True)
    call_command("conflicts", stdout=out)
    assert rb"No\xe9mi" in out.buffer.getvalue()


def test_status_counts_nothing_in_a_new_workspace(command):
    status = command("status")
    assert {status[name] for name in ("speakers", "videos", "appearances", "open_conflicts")} == {0}


@pytest.mark.parametrize(
    ("args", "reason"),
    [
        (["conflicts", "--corpus", "nowhere"], "There is no corpus 'nowhere'"),
        (["ingest", "no-such-file.csv"], "no-such-file.csv"),
        (["imports", "--withdraw", "999999"], "There is no import"),
        (["corpus", "--years", "2018", "2005"], "in order"),
    ],
)
def test_a_mistake_gets_a_short_message(sample, command, args, reason):
    with pytest.raises(CommandError, match=reason):
        command(*args)


def test_help_lists_the_commands_and_status_loads_no_numerical_code(workspace):
    assert {"conflicts", "experiment", "ingest"} <= set(workspace.run("--help").stdout.split())
    workspace.env["PYTHONPROFILEIMPORTTIME"] = "1"
    loaded = set(workspace.run("status").stderr.split())
    assert "django" in loaded
    assert not loaded & {"librosa", "numpy", "sklearn", "torch"}
