"""What a curator can, and cannot, reach on the server from a browser."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from curation.models import Import, Job, Speaker, Utterance
from modeling.audio.synthetic import synthesise, write_wav
from tests.reviewing import client_of, messages


def put(path, text=""):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


@pytest.fixture
def data(settings, tmp_path):
    settings.DATA_FOLDERS = [tmp_path / "data"]
    put(tmp_path / "data/talks/speakers.csv", "speaker,gender\nanna,f\n")
    put(tmp_path / "data/talks/wav/anna/s1/1.wav")
    return tmp_path / "data"


@pytest.fixture
def private(tmp_path):
    """Its name begins like the data folder's."""
    put(tmp_path / "data-private/speakers.csv", "speaker,gender\nsecret,f\n")
    with put(tmp_path / "data-private/secret/s1/1.wav").open("wb") as file:
        write_wav(file, synthesise(age=30, gender="female", speaker="a", clip="a", seconds=1))
    return tmp_path / "data-private"


@pytest.fixture
def import_(web, work_off):
    def import_(path, **fields):
        page = web.post("/imports/server/", {"path": str(path), **fields}, follow=True)
        work_off()
        return messages(page)

    return import_


def registered():
    return sorted(Utterance.objects.exclude(path="").values_list("path", flat=True))


def test_a_folder_is_imported_with_its_audio(data, import_, web):
    assert str(data) in web.get("/imports/").text
    import_("talks", corpus="lab")
    assert Speaker.objects.get(corpus__name="lab").label.gender == "female"
    assert registered() == [str(data / "talks/wav/anna/s1/1.wav")]


def test_the_api_has_the_same_fence(data, private, web, work_off):
    def post(path):
        return web.post("/api/imports/server/", {"path": str(path)}, "application/json")

    assert (post(private).status_code, post("talks/wav").status_code) == (400, 202)
    work_off()
    assert registered() == [str(data / "talks/wav/anna/s1/1.wav")]


def test_only_a_curator_learns_of_the_folders(data, member):
    assert str(data) not in client_of(member("anna")).get("/imports/").text


def test_by_default_no_path_can_be_named(private, import_):
    assert "VOXLEDGER_DATA_FOLDERS" in import_(private)
    assert not Job.objects.exists()


def test_a_path_outside_is_refused_as_if_it_were_absent(data, private, import_, settings):
    (data / "link").symlink_to(private)
    settings.HOME = put(data / "home/uploads/speakers.csv").parents[1]
    for path in (private, "../data-private", "link", "link/speakers.csv", "home", "x" * 5000, "no"):
        assert "There is no folder or file" in import_(path)
    assert not Job.objects.exists()


def test_links_lead_anywhere_inside_and_nowhere_outside(data, private, import_):
    talks = data / "talks"
    (talks / "more").symlink_to(private)
    (talks / "more.csv").symlink_to(private / "speakers.csv")
    (talks / "wav/secret").symlink_to(private / "secret")
    (talks / "wav/anna/s2").symlink_to(private / "secret/s1")
    (talks / "wav/anna/s1/2.wav").symlink_to(private / "secret/s1/1.wav")
    (talks / "wav/anna/s1/3.wav").symlink_to(put(data / "store/3.wav"))
    import_("talks")
    assert [speaker.code for speaker in Speaker.objects.all()] == ["anna"]
    assert registered() == [str(talks / f"wav/anna/s1/{n}.wav") for n in (1, 3)]
    assert Job.objects.get().log.count("outside the folders") == 5


def test_a_clip_that_becomes_a_link_to_outside_is_not_played(data, private, import_, web):
    clip = data / "talks/wav/anna/s1/1.wav"
    clip.write_bytes((private / "secret/s1/1.wav").read_bytes())
    import_("talks")
    url = f"/utterances/{Utterance.objects.get().pk}.wav"
    assert web.get(url).status_code == 200
    clip.unlink()
    clip.symlink_to(private / "secret/s1/1.wav")
    assert web.get(url).status_code == 404


def test_kaldi_lists_reach_nothing_outside(data, private, import_):
    secret = private / "secret/s1/1.wav"
    entries = ["talks/wav/anna/s1/1.wav", secret, f"../../{secret.relative_to(data.parent)}"]
    entries += [f"sox {secret} -t wav - |", private / "absent.wav"]
    put(data / "kaldi/wav.scp", "".join(f"u{n} {each}\n" for n, each in enumerate(entries)))
    put(data / "kaldi/utt2spk", "".join(f"u{n} anna\n" for n in range(len(entries))))
    import_("kaldi")
    assert set(registered()) <= {str(data / "talks/wav/anna/s1/1.wav"), *map(str, data.rglob("*"))}
    assert Import.objects.get().report["skipped"] >= 3

    (data / "kaldi/spk2age").symlink_to(private / "speakers.csv")
    import_("kaldi")
    assert "outside the folders" in Job.objects.latest("pk").error


def test_uploads_register_no_audio(data, private, web, work_off):
    clip = private / "secret/s1/1.wav"
    files = {
        "list.txt": f"{clip}\n",
        "speakers.csv": f"speaker,video,path,audio\nsecret,s1,{clip},{clip}\n",
        "utt2spk": "u1 secret\n",
        "wav.scp": f"u1 {clip}\n",
    }
    uploads = [SimpleUploadedFile(name, text.encode()) for name, text in files.items()]
    preview = web.post("/uploads/", {"files": uploads})["Location"]
    web.post(preview, {"import": "", "2-leave-out": "on"})
    work_off()
    assert Utterance.objects.exists()
    assert not registered()
