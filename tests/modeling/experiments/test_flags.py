import shutil

import pytest

from curation.facts import Contradicted
from curation.ledger import imports
from curation.ledger.labels import catch_up
from curation.ledger.voice_flags import add_flags
from curation.models import Conflict, Corpus, Import, Utterance
from tests.modeling.small import RECIPE
from tests.reviewing import answer, first, label_of, state_of


@pytest.fixture
def flag(small):
    """Flags a clip of s00, who is female and 20."""

    def flag(about, *heard, error=5.0, speaker="s00"):
        clip = Utterance.objects.filter(appearance__speaker__code=speaker).latest("pk")
        flags = [(clip.pk, value, 0.93) for value in heard]
        add_flags(Corpus.objects.get(), Contradicted(about), "a model", flags, [clip.pk], error)
        catch_up()
        return clip

    return flag


def open_summaries():
    return list(Conflict.objects.filter(state="open").values_list("summary", flat=True))


def test_an_experiment_flags_flipped_genders_on_both_sides_and_withholds_nothing(
    command, run, small_folder, tmp_path, web
):
    folder = shutil.copytree(small_folder, tmp_path / "flipped")
    table = (folder / "speakers.csv").read_text()
    (folder / "speakers.csv").write_text(
        table.replace("s00,female", "s00,male").replace("s04,female", "s04,male")
    )
    command("ingest", folder, "--corpus", "small")
    found = run()
    conflicts = command("conflicts", "--kind", "voice")
    flipped = [each["speakers"] for each in conflicts if each["summary"].startswith("Labelled")]
    assert sorted(flipped) == [["s00"], ["s04"]]
    assert found["voice_conflicts"] == len(conflicts)
    assert label_of(first("voice")).gender == "male"
    assert "Review the voice conflicts" in web.get(found["url"]).text

    before = Import.objects.count()
    assert run()["runs"][0]["metrics"] == found["runs"][0]["metrics"]
    assert Import.objects.count() == before
    deaf = RECIPE.replace("gaussians = 4", "gaussians = 2").replace(
        "dimensions = 8", "dimensions = 2"
    )
    run(deaf)
    assert {c["id"] for c in conflicts} <= {
        c["id"] for c in command("conflicts", "--kind", "voice")
    }
    assert run(f"flag_clips = 0\n{RECIPE}")["voice_conflicts"] is None


def test_the_review_screen_has_the_clip_and_the_confidence(flag, web):
    clip = flag("gender", "male")
    page = web.get(first("voice").get_absolute_url()).text
    assert f"/utterances/{clip.pk}.wav" in page
    assert "Sounds male" in page
    assert "93.0%" in page


def test_an_answer_stands_when_a_later_model_hears_the_same(flag, web):
    flag("age", "55")
    assert open_summaries() == ["Aged 20; a model hears about 55"]
    answer(web, first("voice"), option="label_stands")
    flag("age", "60")
    assert open_summaries() == []


@pytest.mark.parametrize(
    ("about", "heard", "reply"),
    [
        ("gender", "male", {"action": "choose", "subject": "gender", "value": "non-binary"}),
        ("gender", "male", {"action": "choose", "subject": "gender", "value": "female"}),
        ("age", "55", {"action": "choose", "subject": "age", "value": "50"}),
        ("speaker", "", {"action": "wrong_person"}),
        ("speaker", "", {"action": "cannot_tell"}),
    ],
)
def test_each_kind_of_answer_closes_it(flag, web, about, heard, reply):
    flag(about, heard)
    conflict = first("voice")
    answer(web, conflict, citation="Their own site", **reply)
    assert state_of(conflict) == "decided"
    assert open_summaries() == []


def test_flags_have_a_report_like_any_import(flag):
    flag("gender", "male")
    report = Import.objects.get(kind="voice flags on gender").report
    assert (report["read"], report["skipped"], report["problems"]) == ({"voice flags": 1}, 0, [])


def test_a_weaker_model_takes_no_flag_away_and_a_stronger_one_does(flag):
    flag("age", "55", error=5)
    flag("age", error=9)
    flag("age", "70", error=9)
    assert open_summaries() == ["Aged 20; a model hears about 55"]
    flag("age", error=4)
    assert open_summaries() == []


def test_flags_remember_the_strongest_model_that_raised_them(flag):
    flag("age", "55", error=9)
    flag("age", "55", error=5)
    flag("age", error=9)
    assert len(open_summaries()) == 1


def test_a_model_takes_no_flag_from_a_speaker_whom_it_did_not_hear(flag):
    flag("gender", "male")
    flag("gender", "female", error=1, speaker="s01")
    assert len(open_summaries()) == 2


def test_flags_go_with_a_later_model_or_a_withdrawal(flag):
    flag("gender", "male")
    flag("speaker", "")
    flag("gender")
    assert open_summaries() == ["A model hears another voice than in the other videos (93%)"]
    imports.withdraw(Import.objects.get(kind="voice flags on speaker"))
    catch_up()
    assert open_summaries() == []


def test_a_speaker_who_is_no_longer_heard_keeps_only_their_own_flag(flag):
    clips = Utterance.objects.filter(appearance__speaker__code__in=["s00", "s01"])
    both = sorted(dict(clips.values_list("appearance__speaker", "pk")).values())
    flags = [(pk, "", 0.93) for pk in both]
    add_flags(Corpus.objects.get(), Contradicted.SPEAKER, "a model", flags, both, 5)
    original = Import.objects.get(kind="voice flags on speaker")
    for _ in range(2):
        imports.show(original)
        flag("speaker", error=1, speaker="s01")
        assert [each.speaker.code for each in Conflict.objects.filter(state="open")] == ["s00"]
    flag("speaker", error=9)
    assert len(open_summaries()) == 1
    flag("speaker", error=5)
    assert open_summaries() == []


def test_flags_of_a_model_whose_error_was_not_stored_go_with_the_next(flag):
    flag("age", "55")
    Import.objects.filter(kind="voice flags on age").update(options={})
    flag("age")
    assert open_summaries() == []
