from curation.jobs import queue
from curation.models import Utterance
from curation.team.accounts import new_token
from modeling.models import Experiment
from tests.reviewing import client_of

LIST = "/corpora/small/experiments/"


def test_only_a_curator_is_offered_to_start_cancel_or_go_on(small, web, member):
    viewer = client_of(member("vi", "viewer"))

    def offered(url, button):
        return [f">{button}</button>" in client.get(url).text for client in (web, viewer)]

    assert offered(LIST, "Start") == [True, False]
    web.post(LIST, {"recipe": "quick"})
    experiment = Experiment.objects.get()
    assert offered(experiment.get_absolute_url(), "Cancel") == [True, False]
    queue.cancel(experiment.job)
    assert offered(experiment.get_absolute_url(), "Go on") == [True, False]


def test_a_token_downloads_the_audio_that_the_page_plays(small, web, client, member):
    played = web.get(f"/utterances/{Utterance.objects.earliest('pk').pk}.wav").content
    client.logout()
    headers = {"Authorization": f"Bearer {new_token(member('vi', 'viewer'), 'tests')[1]}"}
    clips = client.get("/api/corpora/small/clips/", headers=headers).json()["results"]
    url = f"/api/clips/{min(clip['id'] for clip in clips)}/audio/"
    response = client.get(url, headers=headers)
    assert (response["Content-Type"], response.content) == ("audio/wav", played)
    assert client.get(url).status_code == 401
    assert client.get("/api/clips/999999/audio/", headers=headers).status_code == 404
