import csv
import io

import pytest
import soundfile

from curation.models import Utterance
from modeling.models import Experiment
from tests.modeling.small import RECIPE

LIST = "/corpora/small/experiments/"
HOSTILE = "=<img src=x>_&\\\\input{x}%</script>"


def downloaded(web, experiment, name):
    return b"".join(web.get(experiment.get_absolute_url() + name).streaming_content).decode()


def test_only_clips_that_have_audio_get_a_player(small, run, web):
    url = run(f"flag_clips = 0\n{RECIPE}")["url"]
    assert "<audio" in web.get(url).text
    Utterance.objects.update(path="")
    assert "<audio" not in web.get(url).text


def test_the_form_starts_an_experiment_whose_page_becomes_its_report(small, web, work_off):
    assert "No experiment yet" in web.get(LIST).text
    page = web.post(LIST, {"recipe": "custom", "text": RECIPE}, follow=True)
    assert "Waiting for a worker" in page.text
    url = Experiment.objects.get().get_absolute_url()
    assert web.get(url + "report.html").status_code == 404
    work_off()
    assert web.get(url, headers={"HX-Request": "true"})["HX-Refresh"] == "true"
    report = web.get(url).text
    for part in ("Best fixed guess", "MAE by age", "Predicted against true", "Label curves"):
        assert part in report
    assert "Predicted female" in report
    assert "/corpora/small/speakers/s" in report
    assert url in web.get(LIST).text


def test_a_refused_recipe_is_kept_in_the_form(small, web, small_folder):
    text = f'{RECIPE}[embeddings.x]\nkind = "imported"\npath = "{small_folder}/speakers.csv"'
    page = web.post(LIST, {"recipe": "custom", "text": text}).text
    assert "embeddings.x.path: must be in the data folder" in page
    assert "ubm_iterations = 1" in page
    assert "name one of quick" in web.post(LIST, {"recipe": str(small_folder)}).text
    assert not Experiment.objects.exists()


def test_a_report_reads_no_prediction(experiment, web, django_assert_max_num_queries):
    other = experiment.runs.get(predictor="linear")
    with django_assert_max_num_queries(20) as queries:
        assert "Age: iv + linear" in web.get(other.get_absolute_url()).text
    assert not any("prediction" in query["sql"] for query in queries)


def test_runs_of_any_experiments_are_compared_on_what_they_share(experiment, run, web):
    men = run(RECIPE.replace("folds = 2", 'folds = 2\nprotocol.only_gender = "male"'))
    ids = [experiment.runs.get(predictor="ridge").pk, men["runs"][0]["id"], "x", 10**30]
    assert "on the 12 utterances in common" in web.get(f"{LIST}compare/", {"run": ids}).text
    assert "Tick two or more" in web.get(f"{LIST}compare/").text


def test_downloads_hold_the_results_and_keep_text_as_text(small, run, web):
    text = RECIPE.replace('"Age"', f'"{HOSTILE}"').replace('["iv"]', f'["{HOSTILE}"]')
    found = run(text.replace("embeddings.iv", f'embeddings."{HOSTILE}"'))
    experiment = Experiment.objects.get()
    first, *_, last = csv.DictReader(io.StringIO(downloaded(web, experiment, "results.csv")))
    assert float(first["value"]) == found["runs"][0]["metrics"]["mae"]
    assert first["table"][:2] == first["system"][:2] == "'="
    assert last["system"] == "Uniform guess"
    assert len(downloaded(web, experiment, "predictions.csv").splitlines()) == 1 + 3 * 60
    latex = downloaded(web, experiment, "tables.tex")
    assert f"{found['runs'][0]['metrics']['mae']:.2f} (" in latex
    assert r"\_\&\textbackslash{}input\{x\}\%" in latex
    compared = web.get(f"{LIST}compare/", {"run": [each["id"] for each in found["runs"]]}).text
    for html in (downloaded(web, experiment, "report.html"), web.get(found["url"]).text, compared):
        assert "&lt;img src=x" in html
        assert "<img src=x" not in html


def test_only_registered_audio_is_served_and_in_ranges(small, web, client, small_folder):
    utterance = Utterance.objects.first()
    url = f"/utterances/{utterance.pk}.wav"
    whole = web.get(url).content
    assert soundfile.info(io.BytesIO(whole)).duration == pytest.approx(1.2)
    part = web.get(url, headers={"Range": "bytes=10-"})
    assert (part.status_code, part.content) == (206, whole[10:])
    assert part["Content-Range"] == f"bytes 10-{len(whole) - 1}/{len(whole)}"
    assert web.get(url, headers={"Range": "bytes=0-0"}).content == b"R"
    assert web.get(url, headers={"Range": "bytes=999999-"}).status_code == 416
    Utterance.objects.update(start=0.5, seconds=0.25)
    assert soundfile.info(io.BytesIO(web.get(url).content)).duration == pytest.approx(0.25)
    Utterance.objects.update(path=small_folder / "speakers.csv", start=None)
    assert web.get(url).status_code == 404
    client.logout()
    assert client.get(url).status_code == 302


def test_the_api_starts_and_reads_experiments(small, web, work_off):
    def post(**asked):
        return web.post("/api/experiments/", asked, "application/json")

    for asked in ({"corpus": "small"}, {"corpus": "none", "recipe": "quick"}, {"text": RECIPE}):
        assert post(**asked).status_code == 400
    started = post(corpus="small", text=RECIPE)
    assert (started.status_code, started.json()["state"]) == (202, "queued")
    work_off()
    [found] = web.get("/api/experiments/?corpus=small").json()["results"]
    assert (found["state"], found["tables"][0]["split"]) == ("done", "default")
    [run] = web.get("/api/runs/", {"experiment": found["id"], "task": "gender"}).json()["results"]
    asked = {"run": run["id"], "test": "true", "speaker_id": "s03"}
    answers = web.get("/api/predictions/", asked).json()["results"]
    assert [(each["clip"], each["true_gender"]) for each in answers] == [
        ("a", "male"),
        ("b", "male"),
    ]
    assert web.delete(f"/api/runs/{run['id']}/").status_code in (403, 405)
