"""What a model hears. It can ask a question, and never sets, changes or withholds a label."""

from collections import defaultdict
from collections.abc import Iterator

from curation.facts import Contradicted, Dossier, Heard, Kind, Subject
from curation.policy.ages import disowned
from curation.policy.outcome import Age, Label, Option, Outcome, Question

BINARY = ("female", "male")
LEAST_YEARS = 10
"""An age that is nearer than this to what was heard, perhaps once corrected, raises no question."""

_STANDS = Option("label_stands", "The label stands", "I rechecked the sources")
_SAME = Option("label_stands", "It is this speaker", "I rechecked the video")


def questions(dossier: Dossier, outcome: Outcome) -> Iterator[Question]:
    if not dossier.heard:
        return
    # The surest is last, and so counts.
    by_video: defaultdict[int | None, dict[str, Heard]] = defaultdict(dict)
    for heard in sorted(dossier.heard, key=lambda each: each.confidence):
        by_video[None if heard.about == Contradicted.GENDER else heard.video][heard.about] = heard
    yield from _gender(by_video.pop(None, {}).get(Contradicted.GENDER), outcome.gender)
    ages = {age.video: age for age in outcome.ages if age.age is not None}
    for video, own in by_video.items():
        if not disowned(dossier, video):
            yield from _in_video(video, own, ages.get(video) or ages.get(None) or Age(video))


def _gender(heard: Heard | None, label: Label | None) -> Iterator[Question]:
    """A model that knows two genders has nothing to say of any other."""
    if heard and label and label.value in BINARY and label.value != heard.value:
        summary = f"Labelled {label.value}; a model hears {heard.value} ({_percent(heard)})"
        yield Question(Kind.VOICE, Subject.VOICE, summary, [_STANDS], label.claims)


def _in_video(video: int | None, heard: dict[str, Heard], label: Age) -> Iterator[Question]:
    """Another voice would explain another age, so it is asked about first."""
    age = heard.get(Contradicted.AGE)
    if stranger := heard.get(Contradicted.SPEAKER):
        summary = f"A model hears another voice than in the other videos ({_percent(stranger)})"
        yield Question(Kind.VOICE, Subject.VOICE, summary, [_SAME], video=video)
    elif age and label.age is not None and abs(label.age - float(age.value)) >= LEAST_YEARS:
        summary = f"Aged {label.age:g}; a model hears about {age.value}"
        yield Question(Kind.VOICE, Subject.VOICE, summary, [_STANDS], label.claims, video=video)


def _percent(heard: Heard) -> str:
    return f"{min(heard.confidence, 0.99):.0%}"
