from django.core.files.uploadedfile import SimpleUploadedFile

ODD = b"speaker_id,name,Geboren am Tag X\na,Ada Vale,1970\nb,Bo Reed,530s\n"


def upload(api, status=201, **files):
    sent = [SimpleUploadedFile(f"{name}.csv", content) for name, content in files.items()]
    response = api.raw.post("/api/uploads/", {"files": sent})
    assert response.status_code == status, response.content
    return response.json()


def test_an_upload_is_corrected_imported_withdrawn_and_restored(api, work_off):
    sent = upload(api, speakers=ODD, junk=b"\x89PNG\r\n\x1a\n\0\0\0")
    path = f"uploads/{sent['token']}/"
    assert api.get(path) == sent
    junk, speakers = sent["files"]
    assert junk["error"]
    assert [column["field"] for column in speakers["columns"]] == ["speaker_id", "name", ""]
    assert "junk.csv" in api.post(f"{path}import/", 400)["detail"]

    files = {
        "junk.csv": {"left_out": True},
        "speakers.csv": {"corpus": "talks", "columns": {"Geboren am Tag X": "birth_year"}},
    }
    corrected = api.post(f"{path}preview/", 200, files=files)["files"][1]
    assert (corrected["corpus"], corrected["columns"][2]["field"]) == ("talks", "birth_year")
    api.post(f"{path}import/", 202, files=files)
    work_off()
    assert api.one("speakers/", speaker_id="a")["birth_year"] == 1970
    api.get(path, 404)

    imported = f"imports/{api.one('imports/', corpus='talks')['id']}/"
    assert api.get(imported)["report"]["problems"][0]["raw"] == "530s"
    for verb, speakers in (("withdraw", 0), ("restore", 2)):
        api.post(f"{imported}{verb}/", 202)
        work_off()
        assert len(api.all("speakers/")) == speakers


def test_a_correction_that_names_nothing_imports_nothing(api):
    path = f"uploads/{upload(api, speakers=ODD)['token']}/"
    for said in ({"columns": {"Born": "birth_year"}}, {"dates": "x"}, {"corpus": "a/b"}):
        api.post(f"{path}import/", 400, files={"speakers.csv": said})
    api.post(f"{path}import/", 400, files={"other.csv": {}})
    assert api.all("jobs/") == []
    api.send("delete", path, 204)
    api.get(path, 404)


def test_files_that_cannot_be_kept_leave_nothing_behind(api, home):
    upload(api, 400)
    upload(api, 400, **{"é" * 200: ODD})
    assert not list(home.glob("uploads/*"))


def test_too_many_files_are_refused_with_the_limit(api):
    files = {f"table{number}": ODD for number in range(101)}
    assert "at most 100 files" in upload(api, 400, **files)["detail"]


def test_the_sample_is_loaded_and_removed(api, work_off):
    api.post("imports/sample/", 202)
    work_off()
    assert api.one("corpora/")["is_sample"]
    api.send("delete", "imports/sample/", 202)
    work_off()
    assert api.all("corpora/") == []


def test_a_job_is_cancelled_and_retried(api):
    path = f"jobs/{api.post('imports/download/', 202)['id']}/"
    api.post(f"{path}retry/", 400)
    assert api.post(f"{path}cancel/", 200)["state"] == "cancelled"
    assert api.post(f"{path}retry/", 202)["state"] == "queued"
    assert api.one("jobs/", kind="download", state="queued")["username"] == "cleo"
