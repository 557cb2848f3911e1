import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from curation.importers import published
from curation.ledger.download import git_blob_id
from curation.models import Import, Job, Speaker
from tests.real_data import DATA, needs_real_data

LISTS = {
    "vox1_meta.csv": (
        "VoxCeleb1 ID\tVGGFace1 ID\tGender\tNationality\tSet\nid10001\tAda_Vale\tf\tIreland\tdev\n"
    ),
    "voxceleb_person_videos.json": '{"id10001": ["1zcIwhmdeo4"]}',
}


@pytest.fixture
def site(tmp_path, settings, monkeypatch):
    """The folder that a local server publishes."""
    for name, text in LISTS.items():
        (tmp_path / name).write_text(text)
    files = [published.File(name, git_blob_id(tmp_path / name), 100) for name in LISTS]
    monkeypatch.setattr(published, "FILES", files)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        settings.DOWNLOAD_URL = f"http://127.0.0.1:{server.server_port}"
        yield tmp_path
        server.shutdown()


def download(web, work_off):
    web.post("/imports/download/")
    work_off()
    return Job.objects.latest("pk")


def test_the_published_files_are_downloaded_and_imported_once(site, web, work_off):
    assert [download(web, work_off).state for _ in range(2)] == ["done", "done"]
    assert Speaker.objects.get().get_absolute_url() == "/corpora/voxceleb/speakers/id10001/"
    assert Import.objects.count() == 2


def test_a_changed_file_imports_nothing_and_a_retry_fetches_only_that(site, web, work_off):
    videos = site / "voxceleb_person_videos.json"
    videos.write_text('{"id10001": ["AAAAAAAAAAA"]}')
    job = download(web, work_off)
    assert "does not match its published hash" in job.error
    assert not Import.objects.exists()
    videos.write_text(LISTS[videos.name])
    (site / "vox1_meta.csv").unlink()
    web.post(f"{job.get_absolute_url()}retry/")
    work_off()
    assert Import.objects.count() == 2


def test_a_site_that_is_down_is_named(web, work_off):
    assert "Could not download http://127.0.0.1:9/" in download(web, work_off).error


@needs_real_data
def test_the_pinned_hashes_are_those_of_the_real_files():
    local = {"vox2_meta.csv": "vox2_meta_named.csv"}
    paths = {f.blob_id: DATA / "voxceleb" / local.get(f.name, f.name) for f in published.FILES}
    found = {blob: git_blob_id(path) for blob, path in paths.items() if path.exists()}
    assert list(found) == list(found.values())
    assert len(found) == len(paths) - 1
