"""A model's flags arrive as an import, so they can be traced, superseded and withdrawn."""

import hashlib
import math
from collections import Counter
from collections.abc import Collection, Sequence

from curation.db import insert, writing
from curation.entries import SourceSpec
from curation.facts import Contradicted
from curation.ledger import imports
from curation.ledger.report import Report
from curation.ledger.writer import source_for
from curation.models import Corpus, Import, Utterance, VoiceFlag

SOURCE = SourceSpec("voice-model")
CLEARLY_WEAKER = 1.05
"""Within this ratio of errors, the later system is taken to be as good."""

Flag = tuple[int, str, float]
"""An utterance's key, what is heard in it, and a confidence."""


def add_flags(
    corpus: Corpus,
    about: Contradicted,
    name: str,
    flags: Sequence[Flag],
    judged: Collection[int],
    error: float,
) -> None:
    """`judged` has an utterance of each speaker whom the system judged, with that `error`.

    For these speakers it supersedes earlier flags about the same thing, unless it is weaker than
    their system. Labels follow with `catch_up`.
    """
    if not judged:
        return
    heard, speakers = set(_speakers(judged).values()), _speakers([pk for pk, *_ in flags])
    with writing():
        superseded, kept = [], set()
        for earlier in list(corpus.imports.filter(kind=_kind(about), state=Import.State.ACTIVE)):
            rows = VoiceFlag.objects.filter(imported=earlier)
            own = list(rows.values_list("speaker", "utterance", "value", "confidence"))
            stronger = error > CLEARLY_WEAKER * earlier.options.get("error", math.inf)
            staying = [row for row in own if stronger or row[0] not in heard]
            kept |= {row[0] for row in staying}
            if not staying:
                superseded.append(earlier)
            elif staying != own:
                rest = [row[1:] for row in staying]
                _store(corpus, about, earlier.name, rest, earlier.options, [earlier])
        flags = [flag for flag in flags if speakers[flag[0]] not in kept]
        if [each.sha256 for each in superseded] == [_digest(about, flags)]:
            least = min(error, superseded[0].options.get("error", error))
            corpus.imports.filter(pk=superseded[0].pk).update(options={"error": least})
        elif flags or superseded:
            _store(corpus, about, name, flags, {"error": error}, superseded)


def _store(
    corpus: Corpus,
    about: Contradicted,
    name: str,
    flags: Sequence[Flag],
    options: dict[str, float],
    replacing: Sequence[Import],
) -> None:
    sha256 = _digest(about, flags)
    imported = corpus.imports.create(
        name=name,
        kind=_kind(about),
        sha256=sha256,
        source=source_for(SOURCE),
        options=options,
        report=Report(Counter({"voice flags": len(flags)})).as_json(),
    )
    speakers = _speakers([pk for pk, *_ in flags])
    rows = [(imported.pk, speakers[flag[0]], about.value, *flag) for flag in flags]
    insert(VoiceFlag, "imported speaker about utterance value confidence", rows)
    # A restored import can leave the same flags behind a second time.
    twins = corpus.imports.filter(sha256=sha256, state=Import.State.ACTIVE)
    imports.activate(imported, {*replacing, *twins})


def _speakers(utterances: Collection[int]) -> dict[int, int]:
    clips = Utterance.objects.filter(pk__among=utterances)
    return dict(clips.values_list("pk", "appearance__speaker"))


def _kind(about: Contradicted) -> str:
    return f"voice flags on {about}"


def _digest(about: Contradicted, flags: Sequence[Flag]) -> str:
    return hashlib.sha256(repr((_kind(about), sorted(flags))).encode()).hexdigest()
