"""The overview, the mislabel dashboard and the leakage page."""

import html
import json
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from curation.entries import Field, Side, Trial, Utterance, Video
from curation.facts import Action
from curation.filters import AppearanceFilter
from curation.ledger import leakage, mislabels, statistics
from curation.models import Appearance
from curation.policy.scrutiny import STAGES, Gap
from curation.review import corrections, decisions
from curation.review.replies import Reply
from curation.values.countries import country_statements
from curation.values.dates import date_statement
from tests.curation.ledger.world import World, appearing, person, video_id

PAGES = "", "mislabels/", "leakage/"
CROSSING = "leakage/?first=age:+test&second=Old"

# The name, the corpus's gender and subset, and what the two tables say.
PEOPLE = {
    "a": ("Ada Quill", "f", "Old dev", "female", "female"),
    "b": ("Quill Ada", "f", "New dev", "", ""),
    "c": ("Cosima Vane", "m", "Old dev", "female", "female"),
    "d": ("Delphine Stow", "m", "New <b>test", "female", ""),
    "e": ("Emil Croft", "f", "New dev", "male", ""),
    "f": ("Florian Mere", "m", "Old test", "female", "male"),
    "g": ("Gale Brook", "f", "", "non-binary", ""),
    "h": ("Hugo Wick", "m", "New dev", "", ""),
}


def dated(number, about, value):
    return Video(video_id(number), statements=[date_statement(about, value)])


@pytest.fixture
def world(web):
    world = World()
    world.add(
        "corpus",
        *(person(row[0], row[1], code=code, subset=row[2]) for code, row in PEOPLE.items()),
        *appearing("a", 1, 2, 3, 4, 5, 6, 7, 8, 9),
        *(each for code in "bch" for each in appearing(code, 1)),
        *(Side("age", code, "test" if code in "bd" else "train") for code in "abcdh"),
    )
    clip = Utterance("h", video_id(1), "1")
    world.add("trials", clip, Trial(True, *["/".join(clip[:3])] * 2))
    for source, column, born in (("almanac", 3, "1970"), ("register", 4, "1971")):
        people = [
            person(row[0], row[column], born if code == "c" else "1970")
            for code, row in PEOPLE.items()
            if row[column]
        ]
        for each, country in zip(people, ["France", "Norway"] * 2, strict=False):
            each.statements.extend(country_statements(country))
        world.add(source, *people)
    world.add(
        "youtube",
        *(dated(number, Field.RECORDING_DATE, "2010") for number in (1, 2, 3, 6)),
        dated(3, Field.RECORDING_DATE, "2015"),
        dated(4, Field.UPLOAD_DATE, "2012-02-02"),
        dated(5, Field.RECORDING_DATE, "1971"),
    )
    world.decide("female", speaker__code="c", kind="mislabel")
    world.decide("female", speaker__code="e")
    speaker, wrong = world.corpus.speakers.get(code="a"), Reply(Action.WRONG_PERSON)
    corrections.correct(speaker, world.user, corrections.version_of(speaker), wrong, video_id(6))
    return world


def test_the_corpus_is_compared_with_reviews_and_outside_consensus(world):
    gender = mislabels.genders(world.corpus)
    counts = {"compared": 6, "agrees": 3, "upheld": 1, "differs": 3, "open": 2, "reviewed": 1}
    counts |= {"male_to_female": 2, "to_or_from_non_binary": 1, "disputed": 1, "unchecked": 1}
    assert {name: gender[name] for name in counts} == counts
    assert gender["rate"] == 0.5


def test_sources_are_set_against_each_other_and_against_reviews(world):
    between = {
        (row["field"], row["first"], row["second"]): (row["agrees"], row["differs"])
        for row in mislabels.between_sources(world.corpus)
    }
    assert between["gender", "almanac", "register"] == (3, 1)
    assert between["birth_year", "almanac", "register"] == (3, 1)
    record = {r["source"]: (r["right"], r["wrong"]) for r in mislabels.against_review(world.corpus)}
    assert record == {"almanac": (1, 1), "corpus": (1, 1), "register": (1, 0)}


def test_the_funnel_accounts_for_every_appearance(world):
    stages = mislabels.funnel(world.corpus)
    assert [stage["appearances"] for stage in stages] == [12, 9, 7, 5, 3]
    lost = {gap: count for stage in stages for gap, count in stage["lost"].items()}
    assert lost == dict.fromkeys(lost, 1) | {"no_evidence": 3}


def test_leaks_follow_the_decision_on_a_pair(world):
    def leaks():
        rows = leakage.figures(world.corpus)["leaks"]
        counts = "people", "confirmed", "ids", "videos"
        return {(row["first"], row["second"]): [row[name] for name in counts] for row in rows}

    assert leaks()["age: test", "age: train"] == leaks()["New", "Old"] == [1, 0, 0, 1]
    assert leaks()["trials", "age: train"] == [0, 0, 1, 1]
    decision = world.decide("same", kind="duplicate")
    assert leaks()["age: test", "Old"] == [1, 1, 0, 1]
    decisions.undo(decision, world.user)
    world.decide("different", kind="duplicate")
    assert leaks()["age: test", "Old"] == [0, 0, 0, 1]


@pytest.mark.parametrize("path", PAGES)
def test_every_number_leads_to_as_many_rows(world, web, path):
    world.decide("same", kind="duplicate")
    url = f"/corpora/talks/{path}"
    main = web.get(url).text.partition("<main")[2]
    assert "<b>" not in main
    counts = {}
    # A count of withheld labels leads to the conflicts, which are counted first in its row.
    for link, count in re.findall(r'<a [^>]*href="([^"]+)">(\d+)(?: [^<]+)?</a>', main):
        counts.setdefault(html.unescape(link), int(count))
    assert len(counts) > 10
    for link, count in counts.items():
        page = web.get(url + link if link.startswith("?") else link).context["page"]
        assert (link, len(page.object_list), page.paginator.count) == (link, count, count)


def test_more_speakers_take_no_more_queries(world, web):
    def queries():
        with CaptureQueriesContext(connection) as asked:
            for path in (*PAGES, CROSSING, f"{CROSSING}&show=videos"):
                assert web.get(f"/corpora/talks/{path}").status_code == 200
        return len(asked)

    queries()
    before, more = queries(), []
    for n in range(20, 40):
        more += [person(f"Guest {n}", "f", code=f"{s}{n}", subset=f"{s} dev") for s in ("Old", "X")]
        more += [Side("age", f"X{n}", "test"), *appearing(f"X{n}", n), *appearing(f"Old{n}", n)]
    world.add("corpus", *more)
    assert len(leakage.between(world.corpus, "age: test", "Old")["people"]) == 21
    assert queries() == before


def test_the_figures_are_plain_json(world):
    for read in (statistics.overview, mislabels.figures, leakage.figures):
        assert json.loads(json.dumps(read(world.corpus))) == read(world.corpus)


def test_an_unknown_group_is_named_as_the_fault(world, web):
    assert (
        "Choose two different groups" in web.get("/corpora/talks/leakage/?first=x&second=Old").text
    )


@pytest.mark.parametrize("path", PAGES)
def test_a_bare_corpus_says_what_to_import(web, path):
    World().add("corpus", person("Ada Quill", code="a"))
    assert 'href="/imports/">Import' in web.get(f"/corpora/talks/{path}").text


def test_the_dashboard_opens_its_queue_by_keyboard(workspace, page):
    workspace.run("sample")
    workspace.serve("--no-worker")
    workspace.first_login(page)
    page.goto(f"{workspace.url}/corpora/sample/mislabels/")
    with page.expect_navigation():
        page.keyboard.press("r")
    assert "3 open" in page.inner_text(".strip")


def test_the_known_count_of_appearances_is_the_true_one(world):
    rows = Appearance.objects.filter(listed=True)
    asked = [{"once": "per_video"}, {"has": "utterances"}]
    for query in asked + [{"reaches": each} for each in STAGES] + [{"lost": each} for each in Gap]:
        filters = AppearanceFilter(query, rows)
        assert (query, filters.plan_for(world.corpus)) == (query, filters.qs.count())
    assert AppearanceFilter({"once": "per_video", "q": "ada"}, rows).plan_for(world.corpus) is None
