"""A mistake in DATABASE_URL or REDIS_URL stops the start with a short message."""

import sys

import pytest
from django.core.exceptions import ImproperlyConfigured

from voxledger import team


@pytest.mark.parametrize(
    ("variable", "url"),
    [
        ("DATABASE_URL", "secret"),
        ("DATABASE_URL", "mysql://me:secret@127.0.0.1:9/name"),
        ("DATABASE_URL", "postgresql://me:secret/1@127.0.0.1:9/name"),
        ("REDIS_URL", "secret@127.0.0.1:9"),
    ],
)
def test_an_unusable_address_is_refused_without_being_quoted(workspace, variable, url):
    workspace.env[variable] = url
    said = workspace.run("status", status=1).stderr
    assert said.startswith(f"VoxLedger cannot start: {variable} takes an address such as")
    assert "secret" not in said


@pytest.mark.parametrize(
    ("module", "read", "url"),
    [
        ("psycopg", team.database, "postgresql://127.0.0.1:9/name"),
        ("redis", team.broker, "redis://127.0.0.1:9/0"),
    ],
)
def test_a_missing_client_names_the_extra(monkeypatch, module, read, url):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(ImproperlyConfigured, match="team extra"):
        read(url)
