import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError

from curation.jobs import queue, running
from curation.ledger.ingest import discard_abandoned
from curation.models import Corpus, Import, Job, Source, Speaker, SpeakerLabel
from tests.reviewing import answer, first, messages

ODD = b"speaker_id,name,Geboren am Tag X\na,Ada Vale,1970\nb,Bo Reed,530s\n"


def upload(web, **files):
    sent = [SimpleUploadedFile(f"{name}.csv", content) for name, content in files.items()]
    return web.post("/uploads/", {"files": sent}, follow=True)


def test_a_column_is_corrected_in_the_preview_and_a_bad_cell_is_reported(web, work_off, home):
    page = upload(web, speakers=ODD)
    [preview] = page.context["previews"]
    assert [column.field for column in preview.columns] == ["speaker_id", "name", ""]
    assert not Import.objects.exists()
    fields = ["speaker_id", "name", "birth_year"]
    web.post(page.wsgi_request.path, {"import": "", "0-corpus": "talks", "0-field": fields})
    work_off()
    born = SpeakerLabel.objects.values_list("speaker__code", "birth_year")
    assert dict(born) == {"a": 1970, "b": None}
    assert "530s" in web.get(Import.objects.get().get_absolute_url()).text
    assert not list((home / "uploads").iterdir())


def test_an_unreadable_file_is_named_and_can_be_left_out(web, work_off):
    page = upload(web, junk=b"\x89PNG\r\n\x1a\n\0\0\0", speakers=ODD)
    url = page.wsgi_request.path
    assert [bool(each.error) for each in page.context["previews"]] == [True, False]
    assert "Nothing was imported" in messages(web.post(url, {"import": ""}))
    web.post(url, {"import": "", "0-leave-out": "on"})
    work_off()
    assert Import.objects.get().name == "speakers.csv"


def test_two_columns_cannot_be_one_field(web):
    url = upload(web, speakers=ODD).wsgi_request.path
    page = web.post(url, {"import": "", "0-field": ["speaker_id", "name", "name"]})
    assert "Only one column" in page.context["previews"][0].error
    assert not Job.objects.exists()


def test_a_discarded_upload_is_gone(web, home):
    url = upload(web, speakers=ODD).wsgi_request.path
    web.post(url, {"discard": ""})
    assert web.get(url).status_code == 404
    assert not list((home / "uploads").iterdir())


def test_an_import_is_withdrawn_and_restored_from_its_page(web, work_off):
    web.post(upload(web, speakers=ODD).wsgi_request.path, {"import": ""})
    work_off()
    for said, speakers in (({}, 0), ({"restore": ""}, 2)):
        web.post(Import.objects.get().get_absolute_url(), said)
        work_off()
        assert SpeakerLabel.objects.count() == speakers


def test_the_sample_is_loaded_and_removed_without_a_trace(web, work_off):
    web.post("/imports/sample/")
    work_off()
    assert "This is the sample" in web.get("/", follow=True).text
    answer(web, first("mislabel"), action="cannot_tell")
    web.get("/corpora/sample/conflicts/next/")
    web.post("/corpora/sample/releases/", {"version": "1"})
    work_off()
    assert Corpus.objects.get().releases.exists()
    web.post("/imports/sample/", {"remove": ""})
    work_off()
    own = (
        model for model in apps.get_models() if model._meta.app_label in ("curation", "modeling")
    )
    assert {model.__name__ for model in own if model.objects.exists()} == {"Job"}


@pytest.mark.parametrize(
    "second",
    [b"speaker_id\n" + b"c\n" * 30_000 + b"d" * 2_000_000, b"a,b\n1,2\n"],
    ids=["late", "at once"],
)
def test_a_failed_import_leaves_nothing(command, tmp_path, second):
    (tmp_path / "a.csv").write_bytes(ODD)
    (tmp_path / "b.csv").write_bytes(second)
    with pytest.raises(CommandError, match=r"b\.csv"):
        command("ingest", tmp_path / "a.csv", tmp_path / "b.csv", "--corpus", "talks")
    assert not any(model.objects.exists() for model in (Import, Speaker, Corpus))


def test_a_job_that_was_taken_for_dead_leaves_its_successors_draft(db):
    first = running.Run(running.claim(queue.create("ingest", "Import", {}).pk))
    queue.resume(first.job, "")
    second = running.Run(running.claim(first.job.pk))
    Import.objects.create(source=Source.objects.create(name="table"), job=second.job)
    discard_abandoned(first)
    assert Import.objects.exists()
    discard_abandoned(second)
    assert not Import.objects.exists()
