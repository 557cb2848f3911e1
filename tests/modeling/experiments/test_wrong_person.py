from curation.facts import Action
from curation.models import Corpus, Speaker
from curation.releases.freeze import freeze
from curation.review import corrections
from curation.review.replies import Reply
from modeling.experiments.holdings import holdings
from tests.modeling.small import SPEAKERS


def test_nothing_learns_from_or_is_tested_on_somebody_elses_video(small, curator):
    speaker, wrong = Speaker.objects.get(code="s03"), Reply(Action.WRONG_PERSON)
    corrections.correct(speaker, curator, corrections.version_of(speaker), wrong, "talk")
    voices = holdings([freeze(Corpus.objects.get(), "1", "default")])["small"].voices
    expected = {f"small/{code}" for code, *_ in SPEAKERS} - {"small/s03"}
    assert {voice.speaker for voice in voices} == expected
