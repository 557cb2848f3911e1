"""A model's flags arrive as an import, so they can be traced, superseded and withdrawn."""

import hashlib
from collections import Counter
from collections.abc import Sequence

from curation.db import insert, writing
from curation.entries import SourceSpec
from curation.facts import Contradicted
from curation.ledger import imports
from curation.ledger.report import Report
from curation.ledger.writer import source_for
from curation.models import Corpus, Import, Utterance, VoiceFlag

SOURCE = SourceSpec("voice-model")


def replace_flags(
    corpus: Corpus, about: Contradicted, name: str, flags: Sequence[tuple[int, str, float]]
) -> None:
    """Each flag is an utterance's key, what is heard in it, and a confidence.

    They supersede the corpus's earlier flags about the same thing. Labels follow with `catch_up`.
    """
    kind = f"voice flags on {about}"
    sha256 = hashlib.sha256(repr((kind, sorted(flags))).encode()).hexdigest()
    clips = Utterance.objects.filter(pk__among=[pk for pk, *_ in flags])
    speakers = dict(clips.values_list("pk", "appearance__speaker"))
    with writing():
        earlier = list(corpus.imports.filter(kind=kind, state=Import.State.ACTIVE))
        if any(each.sha256 == sha256 for each in earlier) or not (flags or earlier):
            return
        imported = corpus.imports.create(
            name=name,
            kind=kind,
            sha256=sha256,
            source=source_for(SOURCE),
            report=Report(Counter({"voice flags": len(flags)})).as_json(),
        )
        rows = [(imported.pk, speakers[flag[0]], about.value, *flag) for flag in flags]
        insert(VoiceFlag, "imported speaker about utterance value confidence", rows)
        imports.activate(imported, earlier)
