"""A table whose ids are row numbers is imported again in another order."""

import pytest

from curation.matching import lineage
from curation.models import Conflict, Import, SpeakerLabel
from tests.reviewing import answer, first, state_of

HEAD = "record_id,name,birth_year,description"
CHEF, ROWER, JUDGE = "Ada Vale,1970,chef", "Ada Vale,1950,rower", "Ada Vale,1961,judge"


@pytest.fixture
def people(ingest):
    ingest("speakers.csv", "speaker_id,name\na,Ada Vale\n")

    def people(*rows, head=HEAD, options=("--replace",)):
        lines = [head, *(f"{number},{row}" for number, row in enumerate(rows, 1))]
        ingest("people.csv", "\n".join(lines), *options)

    return people


def born():
    return SpeakerLabel.objects.get().birth_year


def choose(client, year):
    conflict = first("identity")
    options = client.get(conflict.get_absolute_url()).context["screen"].question.options
    answer(client, conflict, option=next(o.value for o in options if str(year) in o.label))
    assert born() == year
    return conflict


@pytest.mark.parametrize("options", [("--replace",), ()])
def test_a_choice_follows_the_person(people, ana, options):
    people(CHEF, ROWER)
    conflict = choose(ana, 1970)
    people(ROWER, CHEF, options=options)
    assert (born(), state_of(conflict)) == (1970, "decided")
    assert not Conflict.objects.filter(state="open")


def test_it_follows_them_into_a_table_that_says_more(people, ana):
    people(CHEF, ROWER)
    choose(ana, 1970)
    people(
        f"{ROWER},m", "Ada Vale,1970-03-02,chef,f", head=f"{HEAD},gender".replace("year", "date")
    )
    assert (born(), SpeakerLabel.objects.get().gender) == (1970, "female")


@pytest.mark.parametrize("rows", [(JUDGE, ROWER), (ROWER, JUDGE), ("Ada Vale,1970,pilot", ROWER)])
def test_it_reopens_where_a_stranger_has_taken_their_place(people, ana, rows):
    people(CHEF, ROWER)
    conflict = choose(ana, 1970)
    people(*rows)
    conflict.refresh_from_db()
    assert (born(), conflict.state, conflict.reopened) == (None, "open", True)


def test_a_choice_made_on_a_restored_table_is_about_that_table(people, ana, command):
    people(CHEF, ROWER)
    people(ROWER, CHEF)
    old, new = tables()
    command("imports", "--withdraw", new)
    command("imports", "--restore", old)
    choose(ana, 1970)
    command("imports", "--withdraw", old)
    command("imports", "--restore", new)
    assert born() == 1970


def test_a_stored_choice_by_number_means_the_table_of_its_day(people, ana, command):
    people(CHEF, ROWER)
    people(ROWER, CHEF)
    conflict = choose(ana, 1970)
    conflict.decisions.update(records=["people|2"], seen=["people|1", "people|2"])
    command("rebuild")
    assert born() == 1970
    people(CHEF, ROWER, "Bo Reed,1980,chef")
    assert born() == 1970


def test_whoever_was_ruled_out_stays_so_and_nobody_else_is(people, ana, ingest):
    ingest("almanac.csv", "name,birth_year\nAda Vale,1968\n")
    people(CHEF)
    answer(ana, first("birth_year"), action="wrong_person", records="people|1")
    people("Bo Reed,1980,chef", CHEF)
    assert born() == 1968
    people("Ada Vale,1968,judge", CHEF)
    assert (born(), SpeakerLabel.objects.get().birth_year_tier) == (1968, "corroborated")


def test_that_nobody_can_tell_holds_for_the_same_people_only(people, ana):
    people(CHEF, ROWER)
    answer(ana, conflict := first("identity"), action="cannot_tell")
    people(ROWER, CHEF)
    assert state_of(conflict) == "decided"
    people(ROWER, JUDGE)
    assert state_of(conflict) == "open"


def test_a_page_from_before_the_renumbering_is_refused(people, ana):
    people(CHEF, "Ada Vale,1970,pilot")
    conflict = first("identity")
    people("Ada Vale,1970,pilot", CHEF)
    ana.post(conflict.get_absolute_url(), {"version": conflict.version, "option": "1"})
    assert not conflict.decisions.exists()


def tables():
    return Import.objects.filter(name="people.csv").order_by("pk").values_list("pk", flat=True)


def test_a_choice_made_while_the_next_table_is_read_is_about_the_one_shown(
    people, ana, ingest, monkeypatch
):
    people(CHEF, ROWER)

    def meanwhile():
        monkeypatch.undo()
        ingest("others.csv", "name,birth_year\nBo Reed,1980\n")
        choose(ana, 1970)

    monkeypatch.setattr("curation.ledger.ingest.update_statistics", meanwhile)
    people(ROWER, CHEF)
    assert born() == 1970


@pytest.mark.parametrize("again", [False, True])
def test_a_stored_choice_by_number_is_not_about_a_table_that_was_withdrawn(
    people, ana, command, again
):
    people(CHEF, ROWER)
    people(ROWER, CHEF)
    old, new = tables()
    command("imports", "--withdraw", new)
    if again:
        people(ROWER, CHEF)
    else:
        command("imports", "--restore", old)
    conflict = choose(ana, 1970)
    conflict.decisions.update(records=[f"people|{1 + again}"], seen=["people|1", "people|2"])
    command("rebuild")
    assert born() == 1970
    people(JUDGE, ROWER, CHEF)
    assert born() == 1970


@pytest.mark.parametrize(
    ("head", "chef", "rower"), [(HEAD, "nm07,", "nm08,"), (HEAD.partition(",")[2], "", "")]
)
def test_a_choice_outlasts_a_new_description_where_the_key_is_no_number(
    people, ana, ingest, head, chef, rower
):
    ingest("people.csv", f"{head}\n{chef}{CHEF}\n{rower}{ROWER}")
    choose(ana, 1970)
    ingest("people.csv", f"{head}\n{chef}Ada Vale,1970,cook\n{rower}{ROWER}", "--replace")
    assert born() == 1970


def test_a_new_description_does_not_bring_back_whoever_was_ruled_out(people, ana, ingest):
    ingest("almanac.csv", "name,birth_year\nAda Vale,1968\n")
    people(CHEF)
    answer(ana, first("birth_year"), action="wrong_person", records="people|1")
    people("Ada Vale,1970,cook")
    assert born() == 1968


def test_following_namesakes_compares_each_with_few_others(people, ana, monkeypatch):
    rows = [f"Ada Vale,{1940 + n % 50},job {n}" for n in range(200)]
    people(*rows)
    answer(ana, conflict := first("identity"), action="cannot_tell")
    compared, differences = [], lineage._Entry.differences
    monkeypatch.setattr(
        lineage._Entry, "differences", lambda *pair: compared.append(1) or differences(*pair)
    )
    people(*(f"{row},f" for row in reversed(rows)), head=f"{HEAD},gender")
    assert state_of(conflict) == "decided"
    assert len(compared) < 20 * len(rows)
