from pathlib import Path

import pytest

from curation.models import Import, Utterance
from modeling.audio.synthetic import synthesise, write_wav


@pytest.fixture
def path(command, tmp_path):
    path = tmp_path / "audio" / "a" / "talk" / "1.wav"
    path.parent.mkdir(parents=True)
    write_wav(path, synthesise(age=30, gender="female", speaker="a", seconds=1))
    command("ingest", tmp_path / "audio", "--corpus", "talks")
    return path


def test_the_speaker_page_plays_a_registered_clip(path, web):
    url = f"/utterances/{Utterance.objects.get().pk}.wav"
    assert f'data-clip="{url}"' in web.get("/corpora/talks/speakers/a/").text
    response = web.get(url)
    assert (response["Content-Type"], len(response.content)) == ("audio/wav", path.stat().st_size)


def test_a_missing_or_withdrawn_clip_is_not_served(path, web, command):
    url = f"/utterances/{Utterance.objects.get().pk}.wav"
    command("imports", "--withdraw", Import.objects.get().pk)
    assert web.get(url).status_code == 404
    command("imports", "--restore", Import.objects.get().pk)
    path.unlink()
    assert web.get(url).status_code == 404


def test_the_samples_voices_can_be_heard_before_any_experiment(command, web):
    command("sample")
    assert all(Path(each.path).is_file() for each in Utterance.objects.all())
    assert web.get(f"/utterances/{Utterance.objects.last().pk}.wav").status_code == 200
