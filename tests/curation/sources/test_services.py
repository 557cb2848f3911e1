"""What holds for every service."""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from curation.sources import SERVICES, ServiceError, sparql
from curation.sources.spellings import spellings
from curation.values.names import likeness
from tests.standins import Human, Upload, World, fetch_all

BY_NAME = [name for name, service in SERVICES.items() if service.subject == "names"]
PEOPLE = [Human(f"Zoë Vale {number}", "female", f"19{number}-05-06") for number in range(40, 60)]
VIDEOS = [Upload(f"{number:011}", f"Talk {number}") for number in range(500)]
AWKWARD = st.lists(
    st.sampled_from(['"', "'", "\\", "\n", "\r", "u0022", "U", "<", ">", "}", "#", "%41", "é", " "])
).map(lambda parts: f"Ada{''.join(parts)}Vale")


def subjects(service):
    if service.subject == "videos":
        return [upload.video for upload in VIDEOS]
    return [person.name for person in PEOPLE] + ["Zoe Vale 41", "Nobody"]


@pytest.fixture(params=SERVICES)
def service(request, stand_ins):
    stand_ins.load(World(PEOPLE, VIDEOS))
    return SERVICES[request.param]


@pytest.fixture
def access(service, stand_ins):
    return stand_ins.access(service.source.name)


def test_every_step_has_a_limit(service):
    assert {step.lane for step in service.steps} == set(service.limits)


def test_the_check_names_what_it_found(service, access):
    assert service.check(access).startswith("Found ")


def test_the_check_fails_where_the_known_entity_is_missing(service, access, stand_ins):
    stand_ins.load(World(probes=False))
    with pytest.raises(ServiceError, match="answered, but did not"):
        service.check(access)


def test_blank_subjects_are_not_asked_about(service, access, stand_ins):
    assert fetch_all(service, access, ["", " \x00"]) == []
    assert not stand_ins.requests[service.source.name]


def test_faults_do_not_change_the_entries(service, access, stand_ins):
    clean = fetch_all(service, access, subjects(service))
    stand_ins.fail_at_random(0.7, seed=1)
    assert fetch_all(service, access, subjects(service), tries=50) == clean != []
    assert any(request.fault for request in stand_ins.requests[service.source.name])


def test_threads_and_batch_sizes_do_not_change_the_entries(service, access):
    some = subjects(service)[:8]
    with ThreadPoolExecutor(4) as pool:
        apart = pool.map(lambda subject: fetch_all(service, access, [subject]), some)
    assert [entry for entries in apart for entry in entries] == fetch_all(service, access, some)


@settings(max_examples=20)
@given(name=AWKWARD)
@example(name='Ada\\u0022 } "Vale"@en')
def test_a_name_stays_text(running, name):
    running.reset()
    running.load(World([Human(name), Human("Bo Reed")], probes=False))
    for service in BY_NAME:
        (person,) = fetch_all(SERVICES[service], running.access(service), [name])
        assert person.name == name
    assert all(request.path == "/sparql" for request in running.requests["wikidata"])


@given(AWKWARD)
def test_a_literal_survives_engines_that_expand_escapes_first(name):
    expanded = re.sub(
        r"\\(u\w{4}|U\w{8})", lambda code: chr(int(code[1][1:], 16)), sparql.literal(name, "en")
    )
    body = re.fullmatch(r'"((?:[^"\\\n\r]|\\[\\"nr])*)"@en', expanded)[1]
    assert re.sub(r"\\(.)", lambda c: {"n": "\n", "r": "\r"}.get(c[1], c[1]), body) == name


@pytest.mark.parametrize(
    ("name", "variant"),
    [
        ("Ada OVale", "Ada O'Vale"),
        ("Ada dArno", "Ada d’Arno"),
        ("Ada M’Bala", "Ada M'Bala"),
        ("A.B. Vale", "A. B. Vale"),
        ("A. B. Vale", "A.B. Vale"),
        ("A.B.Vale", "A. B. Vale"),
        ("Bo Reed, Jr.", "Bo Reed Jr."),
        ("Bo OReed Jr.", "Bo O'Reed, Jr."),
        ("Ha-rin Seol", "Seol Ha-rin"),
        ("Seol Ha-Rin", "Ha-rin Seol"),
        ("Ada Vale-Reed", "Ada Vale Reed"),
        ("Zoe\u0308 Vale", "Zoë Vale"),
    ],
)
def test_a_name_is_also_asked_in_its_other_spellings(name, variant):
    assert {name, variant} <= set(spellings(name))
    assert all(likeness(name, other) for other in spellings(name))


def test_a_plain_name_has_one_spelling():
    assert spellings("Ada McVale") == ["Ada McVale"]


def test_listing_the_services_imports_no_client_library():
    heavy = "{'SPARQLWrapper', 'googleapiclient', 'django'}"
    code = f"import sys, curation.sources; print({heavy} & set(sys.modules))"
    root = Path(__file__).parents[3]
    assert subprocess.check_output([sys.executable, "-c", code], cwd=root).strip() == b"set()"
