import pytest
from django.core.management import CommandError

from tests.curation.releases.reading import EVERYWHERE, by, contents

PAGE = "/corpora/talks/speakers/0006/"


def released(release, version):
    return set(by(release(version) / "speakers.csv", "speaker_id"))


def test_no_file_names_a_person_who_is_left_out_under_any_id(folder, command, release):
    before = contents(release("1"))
    left_out = command("exclude", "0006", "--reason", "Asked by letter")
    assert [each["speaker_id"] for each in left_out] == ["0005", "0006"]
    formats = ["--format=enrichment", "--format=lhotse", "--format=kaldi"]
    after = contents(release("2", "--with-titles", *formats))
    assert b'"left_out": 2' in after.pop("manifest.json")
    for name, content in after.items():
        assert not any(word in content for word in (b"0005", b"0006", b"Roth", b"letter")), name
    assert contents(release("1")) == before


def test_an_id_that_turns_out_to_be_theirs_is_left_out_too(folder, command, release, ingest, web):
    command("exclude", "0001")
    ingest("late.csv", "speaker_id,name\n0008,Ada Quill\n0009,Ida Nord\n", "--corpus", "talks")
    assert released(release, "1") & {"0001", "0008", "0009"} == {"0009"}
    assert "left out of releases" in web.get("/corpora/talks/speakers/0008/").text


def test_the_request_holds_when_the_link_between_the_ids_is_lost(folder, command, release):
    command("exclude", "0006")
    names = next(each for each in command("imports") if each["name"] == "speakers.csv")
    command("imports", "--withdraw", names["id"])
    assert released(release, "1").isdisjoint({"0005", "0006"})


def test_several_can_be_left_out_at_once(folder, command, release):
    command("exclude", *(f"000{n}" for n in range(1, 7)))
    assert released(release, "1") == {"-007"}
    assert release("1", *EVERYWHERE).joinpath("spk2gender").read_text() == "-007 f\n"


def test_a_request_can_be_lifted(folder, command, release):
    command("exclude", "0006")
    assert command("exclude", "0005", "0006", "--undo") == []
    assert {"0005", "0006"} <= released(release, "1")
    with pytest.raises(CommandError, match="is not left out"):
        command("exclude", "0006", "--undo")


def test_an_unknown_id_leaves_nobody_out(folder, command):
    with pytest.raises(CommandError, match="no speaker '9999'"):
        command("exclude", "0001", "9999")
    assert command("exclude") == []


def test_a_curator_does_it_on_the_speakers_page(folder, web, release):
    page = web.post(f"{PAGE}exclusion/", {"reason": "<b>Asked</b>"}, follow=True).text
    assert "will leave out 0005, 0006" in page
    assert "Left out by carla: &lt;b&gt;Asked" in page
    assert "0006" not in released(release, "1")
    web.post(f"{PAGE}exclusion/", {"undo": ""})
    assert "0006" in released(release, "2")


def test_a_viewer_can_neither_do_it_nor_read_the_reason(folder, command, client, django_user_model):
    command("exclude", "0006", "--reason", "Asked by letter")
    client.force_login(django_user_model.objects.create_user("vera"))
    assert client.post(f"{PAGE}exclusion/", {"undo": ""}).status_code == 403
    for url in (PAGE, "/corpora/talks/releases/"):
        page = client.get(url).text
        assert "Emil Roth" in page
        assert "letter" not in page
