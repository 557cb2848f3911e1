"""The schema is sound, and nothing that can be drawn from it crashes the server.

VOXLEDGER_TEST_EXAMPLES makes the run longer. No job is run, so no drawn address is ever asked.
"""

import os
import re
import subprocess
import sys

import pytest
import schemathesis
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections, transaction
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance

from curation.ledger import uploads
from curation.models import Conflict, Decision, Import, Job, Speaker

EXAMPLES = int(os.environ.get("VOXLEDGER_TEST_EXAMPLES", "4"))


def test_the_schema_is_valid_and_made_without_a_warning(tmp_path):
    from drf_spectacular.management.commands.spectacular import Command

    call_command(Command(), "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yaml")
    assert "/api/experiments/" in (tmp_path / "schema.yaml").read_text()


def test_status_imports_none_of_the_api(workspace):
    command = [sys.executable, "-X", "importtime", "-m", "voxledger", "status"]
    workspace.run("status")
    imports = subprocess.run(command, env=workspace.env, capture_output=True, text=True).stderr
    assert "curation.ledger.statistics" in imports
    assert not re.findall(r"drf_spectacular\.\S*|curation\.api\S*", imports)


@pytest.fixture
def schema(api, real):
    """Requests must leave open the connection that holds the test's transaction."""
    schema = schemathesis.openapi.from_dict(api.get("schema/"))
    schema.app = get_wsgi_application()
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield schema
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


@pytest.fixture
def real(api, sample, member, work_off):
    """Path parameters that name something, so that drawn requests get past the look-up."""
    api.post("corpora/sample/releases/", 202, version="1")
    work_off()
    bulk = "corpora/sample/queue/bulk/?kind=birth_year&answer=cannot_tell"
    batch = api.post(bulk, answer="cannot_tell", token=api.get(bulk)["token"])["batch"]
    models = {"speakers": Speaker, "conflicts": Conflict, "decisions": Decision}
    models |= {"imports": Import, "jobs": Job}
    ids = {name: model.objects.values_list("pk", flat=True) for name, model in models.items()}
    ids["team"] = [member("ana").pk]
    token = uploads.keep([SimpleUploadedFile("a.csv", b"speaker_id,name\na,Ada\n")])
    named = {"corpus": "sample", "version": "1", "name": "youtube", "batch": batch, "token": token}
    return lambda path: [named | {"id": pk} for pk in ids.get(path.split("/")[2], [1])]


def test_no_drawn_request_gets_a_500_or_an_answer_outside_the_schema(api, schema, real):
    headers = {"Authorization": f"Bearer {api.secret}", "Host": "localhost"}
    statuses = set()
    for operation in (each.ok() for each in schema.get_all_operations()):
        modes = [operation.as_strategy(mode) for mode in schemathesis.GenerationMode]

        @settings(
            max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
        )
        @given(st.one_of(modes), st.sampled_from([*real(operation.path) * 5, {}]))
        def ask(case, known):
            for name in case.path_parameters or ():
                case.path_parameters[name] = known.get(name, case.path_parameters[name])
            with transaction.atomic():
                response = case.call(headers=headers)
                transaction.set_rollback(True)
            statuses.add(response.status_code)
            case.validate_response(
                response, checks=[not_a_server_error, response_schema_conformance]
            )

        ask()
    assert {200, 201, 202, 400} <= statuses
