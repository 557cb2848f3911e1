"""A model's flags arrive as an import, so they can be traced, superseded and withdrawn."""

import hashlib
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


def add_flags(
    corpus: Corpus,
    about: Contradicted,
    name: str,
    flags: Sequence[tuple[int, str, float]],
    judged: Collection[int],
    error: float,
) -> None:
    """Each flag is an utterance's key, what is heard in it, and a confidence.

    `judged` has an utterance of each speaker whom the system judged, with that `error`. It
    supersedes earlier flags about the same thing, unless it is weaker than their system or missed
    one of their speakers. Labels follow with `catch_up`.
    """
    if not judged:
        return
    kind = f"voice flags on {about}"
    clips = Utterance.objects.filter(pk__among={*judged, *(pk for pk, *_ in flags)})
    speakers = dict(clips.values_list("pk", "appearance__speaker"))
    heard = set(speakers.values())
    with writing():
        superseded, kept = [], set()
        for earlier in corpus.imports.filter(kind=kind, state=Import.State.ACTIVE):
            own = set(VoiceFlag.objects.filter(imported=earlier).values_list("speaker", flat=True))
            stronger = error > CLEARLY_WEAKER * earlier.options.get("error", 0)
            if own and (stronger or not own <= heard):
                kept |= own
            else:
                superseded.append(earlier)
        flags = [flag for flag in flags if speakers[flag[0]] not in kept]
        sha256 = hashlib.sha256(repr((kind, sorted(flags))).encode()).hexdigest()
        if [each.sha256 for each in superseded] == [sha256]:
            least = min(error, superseded[0].options.get("error", error))
            corpus.imports.filter(pk=superseded[0].pk).update(options={"error": least})
        elif flags or superseded:
            imported = corpus.imports.create(
                name=name,
                kind=kind,
                sha256=sha256,
                source=source_for(SOURCE),
                options={"error": error},
                report=Report(Counter({"voice flags": len(flags)})).as_json(),
            )
            rows = [(imported.pk, speakers[flag[0]], about.value, *flag) for flag in flags]
            insert(VoiceFlag, "imported speaker about utterance value confidence", rows)
            imports.activate(imported, superseded)
