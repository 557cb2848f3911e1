from curation.ledger import leakage, mislabels


def test_the_figures_are_the_pages(api, sample, command):
    assert api.one("corpora/")["inventory"] == sample.inventory
    figures = api.get("corpora/sample/figures/")
    assert figures["open_conflicts"] == command("status")["open_conflicts"]
    assert sum(row["conflicts"] for row in figures["withheld"]) == figures["open_conflicts"]
    assert api.get("corpora/sample/mislabels/") == mislabels.figures(sample)
    assert api.get("corpora/sample/leakage/") == leakage.figures(sample)


def test_a_leak_lists_its_people_and_videos(api, ingest):
    ingest("speakers.csv", "speaker_id,name,split\na,Ada Vale,train\nb,Ada Vale,test\n")
    ingest("videos.csv", "speaker_id,video_id\na,AAAAAAAAAA1\nb,AAAAAAAAAA1\n")
    leak = api.get("corpora/talks/leakage/")["leaks"][0]
    two = {"first": leak["first"], "second": leak["second"]}
    person = api.one("corpora/talks/leakage/people/", **two)
    assert [each["speaker_id"] for each in person["speakers"]] == ["a", "b"]
    assert api.one("corpora/talks/leakage/videos/", **two)["video_id"] == "AAAAAAAAAA1"
    api.get("corpora/talks/leakage/people/", 400, first="x", second="y")


def test_one_rule_changes_without_the_other(api, talks):
    api.send("patch", "corpora/talks/", 200, guidelines="Listen twice.")
    corpus = api.send("patch", "corpora/talks/", 200, second_opinion=True)
    assert (corpus["guidelines"], corpus["second_opinion"]) == ("Listen twice.", True)
    assert api.all("events/", username="cleo")[0]["summary"].startswith("Required a second")


def test_years_are_set_and_cleared(api, talks, work_off):
    api.post("corpora/talks/years/", 400, first=2018, last=None)
    job = api.post("corpora/talks/years/", 202, first=2005, last=2018)
    work_off()
    assert api.get(f"jobs/{job['id']}/")["state"] == "done"
    assert api.get("corpora/talks/")["last_year"] == 2018
    api.post("corpora/talks/years/", 202, first=None, last=None)
    assert api.get("corpora/talks/")["last_year"] is None


def test_an_audit_is_drawn_answered_and_measured(api, talks):
    assert api.post("corpora/talks/audits/", field="birth_year", size=5) == {"drawn": 2}
    right, wrong = api.all("conflicts/", kind="audit")
    api.decide(right, option=api.get(f"conflicts/{right['id']}/")["options"][0]["value"])
    api.decide(wrong, subject="birth_year", value="1966", citation="A register")
    result = api.one("corpora/talks/audits/")
    assert (result["answered"], result["wrong"], result["rate"]) == (2, 1, 0.5)
    assert api.one("corpora/talks/progress/")["answers"] == 2
