"""The job that turns an experiment's best systems on its own labels, and opens voice conflicts."""

from typing import Any
from urllib.parse import urlencode

from django.urls import reverse

from curation.errors import UserError
from curation.facts import Contradicted
from curation.jobs.running import Run
from curation.ledger.labels import catch_up
from curation.ledger.statistics import open_conflicts
from curation.ledger.voice_flags import add_flags
from modeling.experiments.working import cell_of, recipe_of, reopen
from modeling.models import Experiment
from modeling.pipeline import flags
from modeling.pipeline.bench import Bench
from modeling.pipeline.sides import arrange
from modeling.pipeline.unseen import unseen
from modeling.reports import results

_JUDGES = {"age": flags.age_flags, "gender": flags.gender_flags}


def flags_job(run: Run, bench: Bench) -> dict[str, Any]:
    experiment = Experiment.objects.filter(pk=run.params["experiment"]).first()
    if experiment is None:
        raise UserError("This experiment was removed with the sample.")
    recipe, corpus = recipe_of(experiment), experiment.corpus
    found: dict[Contradicted, tuple[str, flags.Hearing]] = {}
    corpora = reopen(experiment, recipe, bench)
    voices = flags.worth_hearing(corpora[corpus.name].voices, recipe.flag_clips, recipe.seed)
    # Gender is last, so its embedding compares the videos: no gender system lacks one.
    for number, (task, best) in enumerate(sorted(results.best(experiment.runs.all()).items())):
        bench.begin(f"Comparing {task}s with voices", 0.3 + 0.3 * number, 0.3)
        cell = cell_of(recipe, task, best.system)
        arranged = arrange(cell.system.task, cell.protocol, recipe.seed, corpus.name, corpora)
        only = cell.protocol.settings(cell.system.task, 0).only_gender
        judged = [v for v in voices if v.label(cell.system.task) and only in (None, v.gender)]
        predicted = unseen(cell.system, best.chosen, arranged, judged, bench)
        found[Contradicted(task)] = best.system, _JUDGES[task](judged, predicted)
    bench.begin("Comparing each speaker's videos", 0.9, 0.1)
    extractor = cell.system.embedding.fit(arranged.lesson, bench)
    found[Contradicted.SPEAKER] = cell.embedding, flags.video_flags(voices, extractor, bench)
    for about, (system, (own, heard, error)) in found.items():
        rows = [(flag.voice.row, flag.heard, round(flag.confidence, 3)) for flag in own]
        name = f"{system}, of experiment {experiment.pk}"
        add_flags(corpus, about, name, rows, [voice.row for voice in heard], error)
    catch_up(run.part("Opening conflicts", 1, 0, cancellable=False))
    opened = open_conflicts([corpus]).filter(kind="voice").count()
    return {
        "url": f"{reverse('queue', args=[corpus.name])}?{urlencode({'kind': 'voice'})}",
        "open": opened,
        "message": f"Heard {len(voices):,} clips. Open voice conflicts: {opened:,}.",
    }
