import json
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from curation.models import Corpus
from curation.releases.export import open_frozen
from curation.releases.freeze import freeze
from curation.releases.splits import draw
from tests.curation.releases.reading import rows


def sides(out, split="drawn"):
    return {r["speaker_id"]: r["side"] for r in rows(out / "splits.csv") if r["split"] == split}


def crowd(numbers):
    lines = (f"p{n},{'fm'[n % 2]},{20 + n % 50}\n" for n in numbers)
    return "speaker_id,gender,age\n" + "".join(lines)


def test_an_imported_split_drops_the_other_id_from_training(folder, release, decide):
    found = sides(release("1"), "default")
    assert (found.get("0005"), found["0006"], found["0001"]) == (None, "test", "train")
    decide("duplicate", "0005", option="different")
    assert sides(release("2"), "default")["0005"] == "train"


def test_the_drawn_split_is_alike_in_gender_and_age(ingest, release):
    ingest("speakers.csv", crowd(range(500)), "--corpus", "crowd")
    tested = [int(code[1:]) for code, side in sides(release()).items() if side == "test"]
    assert set(Counter((n % 2, n % 50 // 10) for n in tested).values()) == {20}


def test_the_seed_alone_sets_the_draw(ingest, release):
    drawn = []
    for corpus, seed in (("a", 1), ("b", 1), ("c", 2)):
        ingest("speakers.csv", crowd(range(60)), "--corpus", corpus)
        drawn.append(sides(release("1", "--corpus", corpus, "--seed", seed, "--test-share", 0.25)))
    assert drawn[0] == drawn[1] != drawn[2]
    assert Counter(drawn[2].values())["test"] == 15


def experiment_on(corpus, version):
    frozen = freeze(Corpus.named(corpus), version, "default", provisional=True)
    return dict(open_frozen(frozen).drawn.rows)


def test_an_experiment_leaves_the_first_release_its_seed(ingest, release):
    for corpus in "ab":
        ingest("speakers.csv", crowd(range(60)), "--corpus", corpus)
    tried = experiment_on("a", "e1")
    ours, fresh = (release("1", "--corpus", each, "--seed", 2) for each in "ab")
    assert tried != sides(ours) == sides(fresh) == experiment_on("a", "e2")
    assert "Earlier experiments may have trained" in (ours / "README.md").read_text()
    assert sides(release("2", "--corpus", "a", "--seed", 3)) == sides(ours)


def test_with_no_seed_a_release_settles_the_sides_of_experiments(ingest, release):
    ingest("early.csv", crowd(range(30)), "--corpus", "crowd")
    first = experiment_on("crowd", "e1")
    ingest("late.csv", crowd(range(30, 60)), "--corpus", "crowd")
    second = experiment_on("crowd", "e2")
    assert second == second | first == sides(release("1")) == sides(release("2", "--seed", 3))


def test_speakers_keep_their_side_even_across_a_release_without_them(ingest, release, command):
    early = ingest("early.csv", crowd(range(40)), "--corpus", "crowd")
    first = sides(release("1"))
    ingest("late.csv", crowd(range(30, 80)), "--corpus", "crowd")
    command("imports", "--withdraw", early["id"])
    second = sides(release("2", "--seed", 5))
    command("imports", "--restore", early["id"])
    third = release("3", "--seed", 6)
    assert sides(third) == first | second == second | first
    assert "dealt 0 of 80 speakers" in (third / "README.md").read_text()


def test_a_merge_moves_a_speaker_to_test(ingest, release):
    ingest("speakers.csv", crowd(range(10)), "--corpus", "crowd")
    first = sides(release("1"))
    one = {side: code for code, side in first.items()}
    names = "".join(f"{code},Emil Roth\n" for code in one.values())
    ingest("names.csv", f"speaker_id,name\n{names}", "--corpus", "crowd")
    assert sides(release("2")) == first | {one["train"]: "test"}


def test_those_who_join_one_by_one_reach_both_sides():
    kind = ("female", True, True, 2)
    dealt = [draw({f"s{n}": kind}, {f"s{n}": f"s{n}"}, {}, 0, 0.4)[f"s{n}"] for n in range(300)]
    assert 90 < dealt.count("test") < 150


@given(
    st.lists(st.tuples(st.integers(0, 8), st.sampled_from(["", "train", "test"])), max_size=20),
    st.integers(0, 99),
)
def test_no_person_is_on_two_sides_and_nobody_leaves_test(speakers, seed):
    person = {f"s{n}": f"p{who}" for n, (who, _) in enumerate(speakers)}
    earlier = {f"s{n}": side for n, (_, side) in enumerate(speakers) if side}
    found = draw(dict.fromkeys(person, ("", False, True, -1)), person, earlier, seed, 0.4)
    assert len({(person[code], side) for code, side in found.items()}) == len({*person.values()})
    tested = {person[code] for code, side in earlier.items() if side == "test"}
    for code in earlier:
        assert found[code] == ("test" if person[code] in tested else "train")


@pytest.mark.parametrize(("named", "split"), [(("dev", "test"), "default"), (("train",), "drawn")])
def test_the_2021_lists_have_two_sides_whatever_the_corpus_calls_its_own(
    ingest, release, named, split
):
    lines = "".join(f"p{n},f,{named[n % len(named)]}\n" for n in range(10))
    ingest("speakers.csv", f"speaker_id,gender,split\n{lines}", "--corpus", "crowd")
    out = release("1", "--format", "enrichment")
    train, test = (json.loads((out / f"gender-{s}_set.txt").read_text()) for s in ("train", "test"))
    assert test == [code for code, side in sides(out, split).items() if side == "test"]
    assert 0 < len(train) == 10 - len(test) < 10
