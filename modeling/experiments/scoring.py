"""The job that has a saved model hear a whole corpus. Its answers never become labels."""

from pathlib import Path
from typing import Any

from django.db import transaction
from django.db.models import Max

from curation.db import insert
from curation.errors import UserError
from curation.jobs.running import Run
from curation.ledger.people import same_person
from curation.models import Import, Utterance
from curation.releases.exclusions import left_out
from modeling.experiments.holdings import clip_of
from modeling.models import Score, Scoring
from modeling.pipeline.bench import Bench
from modeling.saved import folder
from modeling.saved.model import Answer

CLIPS_AT_ONCE = 256
_COLUMNS = " ".join(["scoring", "utterance", *Answer._fields])


def scoring_job(run: Run, bench: Bench) -> dict[str, Any]:
    """Goes through the utterances in order, so after a stop it goes on from its last score."""
    scoring = Scoring.objects.filter(job=run.job).first()
    if scoring is None:
        raise UserError("This scoring was removed with the sample.")
    model = folder.read(Path(run.params["folder"]))
    active = scoring.corpus.imports.filter(state=Import.State.ACTIVE)
    heard = Utterance.objects.filter(imported__in=active).exclude(path="")
    excluded = left_out(scoring.corpus, same_person(scoring.corpus))
    heard = heard.exclude(appearance__speaker__code__in=excluded)
    # A clip whose folder has moved is registered twice, and the newer place counts.
    newest = sorted(heard.values("appearance", "clip").annotate(n=Max("pk")).values_list("n"))
    if not newest:
        raise UserError(f"{scoring.corpus.name} lists utterances, but none has an audio file.")
    last = scoring.scores.aggregate(last=Max("utterance"))["last"] or 0
    left = [pk for (pk,) in newest if pk > last]
    for start in range(0, len(left), CLIPS_AT_ONCE):
        done = len(newest) - len(left) + start
        bench.begin(f"{done:,} of {len(newest):,} utterances", done / len(newest))
        rows = Utterance.objects.filter(pk__in=left[start : start + CLIPS_AT_ONCE])
        clips = {row.pk: clip_of(row.path, row.start, row.seconds) for row in rows}
        answers = zip(clips, model.answers(list(clips.values()), bench), strict=True)
        with transaction.atomic():
            insert(Score, _COLUMNS, [(scoring.pk, pk, *answer) for pk, answer in answers])
    refused = scoring.scores.filter(age=None, gender=None).count()
    message = f"Scored {len(newest) - refused:,} of {len(newest):,} utterances."
    return {"url": scoring.get_absolute_url(), "onward": True, "message": message}
