"""Pages say what is so, and offer only what the reader may do."""

import re

import pytest

from curation.jobs import queue
from curation.models import Import, Job
from tests.reviewing import client_of, first


def test_an_age_for_comparison_is_not_called_unreadable(command, web, tmp_path):
    (tmp_path / "train.tsv").write_text(
        "client_id\tpath\tsentence\tup_votes\tdown_votes\tage\tgender\n"
        "abc\ta.mp3\tHello.\t2\t0\ttwenties\tmale\n"
    )
    command("ingest", tmp_path / "train.tsv", "--corpus", "voices")
    page = web.get("/corpora/voices/speakers/abc/").text
    assert "”, for comparison only" in page
    assert "unreadable" not in page


def posted_to(client, url):
    page = client.get(url).text
    forms = re.findall(r"<form([^>]*method=.post.[^>]*)>(.*?)</form>", page, re.DOTALL)
    return {
        action
        for attributes, body in forms
        if re.search(r"<button(?![^>]*(listen|unseen))", body)
        for action in re.findall(r'action="([^"]*)"', attributes + body) or [url]
    }


@pytest.mark.parametrize("role", ["viewer", "annotator"])
def test_no_page_has_a_button_that_the_role_may_not_use(db, home, command, member, role):
    client = client_of(member("somebody", role))
    targets = posted_to(client, "/")
    command("sample")
    failed, waiting = (queue.create("check", "Test", {}) for _ in range(2))
    Job.objects.filter(pk=failed.pk).update(state="failed")
    own = "", "conflicts/", "history/", "quality/", "sources/", "releases/"
    things = failed, waiting, Import.objects.all()[0], first("gender"), first("gender").speaker
    for url in (
        "/imports/",
        *(f"/corpora/sample/{each}" for each in own),
        *(each.get_absolute_url() for each in things),
    ):
        targets |= posted_to(client, url)
    assert [url for url in targets - {"/logout/"} if client.post(url).status_code == 403] == []


def test_a_job_without_a_message_shows_none(web):
    Job.objects.filter(pk=queue.create("check", "Test", {}).pk).update(state="done")
    assert "None" not in web.get("/jobs/").text


def test_a_column_is_headed_by_the_name_that_any_of_its_files_gives(command, web, tmp_path):
    for name, columns, row in (("a", "", ""), ("b", ",name", ",Ada Vale")):
        (tmp_path / f"{name}.csv").write_text(f"speaker_id,gender{columns}\ns1,f{row}\n")
    command("ingest", tmp_path, "--corpus", "talks", "--source", "talks")
    assert "<small>Ada Vale</small>" in web.get("/corpora/talks/speakers/s1/").text


def test_an_import_that_read_no_file_has_its_pages(sample, web):
    Import.objects.update(report={"read": {"voice flags": 2}})
    for url in ("/imports/", Import.objects.all()[0].get_absolute_url()):
        assert web.get(url).status_code == 200
