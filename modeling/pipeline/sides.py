"""From a recipe's protocol and its corpora to who trains the extractor, who trains, who tests."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, cast

from curation.errors import UserError
from modeling.evaluation import Fold, LeftOut, Task, draw_split, fittable, plan
from modeling.evaluation.records import TEST, TRAIN, TRAINING_ONLY_TIERS
from modeling.pipeline.voices import Holdings, Lesson, Voice
from modeling.recipes.protocol import DRAWN, Protocol


class Arrangement(NamedTuple):
    lesson: Lesson
    folds: list[Fold]
    test: list[Voice]
    split: str
    """In words, for the report."""
    left_out: list[LeftOut]


def arrange(
    task: Task, protocol: Protocol, seed: int, own: str, corpora: Mapping[str, Holdings]
) -> Arrangement:
    """`own` names the experiment's corpus among `corpora`, which hold no unusable clip."""
    voices, split = _with_sides(task, protocol, seed, own, corpora)
    chosen = plan(voices, protocol.settings(task, seed))
    train, test = cast("list[Voice]", chosen.train), cast("list[Voice]", chosen.test)

    source = protocol.extractor.corpus or own
    outside = corpora[source].voices if source not in (own, protocol.test_corpus) else []
    allowed = cast("list[Voice]", fittable([*voices, *outside]))
    pool = _pool(task, protocol, [v for v in allowed if v.id.startswith(f"{source}/")])
    return Arrangement(
        Lesson(task, train, pool, seed=seed), chosen.folds, test, split, chosen.left_out
    )


def _with_sides(
    task: Task, protocol: Protocol, seed: int, own: str, corpora: Mapping[str, Holdings]
) -> tuple[list[Voice], str]:
    voices, splits = corpora[own]
    if other := protocol.test_corpus:
        if other == own:
            raise UserError(f"The recipe tests on {own}, so it must train on another corpus.")
        sides = [replace(v, side=TRAIN) for v in voices]
        sides += [replace(v, side=TEST) for v in corpora[other].voices]
        return sides, f"all of {own} against all of {other}"
    usable = {name: found for name, sides in splits.items() if (found := _train_and_test(sides))}
    name = protocol.split or _own_split(task, list(usable))
    if name in usable:
        return [replace(v, side=usable[name].get(v.speaker, "")) for v in voices], name
    if name != DRAWN:
        known = ", ".join([*usable, DRAWN])
        raise UserError(f"{own} has no split {name!r} with two sides. Choose from: {known}.")
    # The extractor's subset stays out of the draw, as VoxCeleb1 does in the first paper.
    kept = protocol.extractor.subset if protocol.extractor.corpus in ("", own) else ""
    apart = [v for v in voices if kept and v.subset.startswith(kept)]
    rest = [v for v in voices if not (kept and v.subset.startswith(kept))]
    drawn = cast("list[Voice]", draw_split(rest, test_share=protocol.test_share, seed=seed))
    return drawn + apart, f"drawn by speaker, {protocol.test_share:.0%} for the test"


def _train_and_test(sides: Mapping[str, str]) -> dict[str, str]:
    """Empty if it lacks either. Where there is no `train`, as in VoxCeleb, `dev` trains."""
    present = set(sides.values())
    names = {"eval": TEST} | ({} if TRAIN in present else {"dev": TRAIN})
    if not {TRAIN, TEST} <= {names.get(side, side) for side in present}:
        return {}
    return {speaker: names.get(side, side) for speaker, side in sides.items()}


def _own_split(task: Task, names: list[str]) -> str:
    """One made for the task, else the corpus's own column or only split, else one is drawn."""
    other = "gender" if task == "age" else "age"
    words = {name: name.replace("_", "-").split("-") for name in names}
    general = [name for name in names if other not in words[name]]
    for found in ([n for n in names if task in words[n]], {"default"} & {*names}, general):
        if len(found) == 1:
            return next(iter(found))
    if len(general) > 1:
        raise UserError(f"The corpus has several splits. Name one: {', '.join([*names, DRAWN])}.")
    return DRAWN


def _pool(task: Task, protocol: Protocol, voices: Sequence[Voice]) -> list[Voice]:
    wanted = protocol.extractor
    labelled = {v.person for v in voices if wanted.unlabelled and v.label(task) is not None}
    barred = set(TRAINING_ONLY_TIERS) - set(protocol.training_tiers)
    gender = protocol.settings(task, 0).only_gender
    pool = [
        replace(v, age=None) if v.age_tier in barred else v
        for v in voices
        if v.subset.startswith(wanted.subset)
        and v.person not in labelled
        and gender in (None, v.gender)
    ]
    if not pool:
        subsets = ", ".join(sorted({v.subset for v in voices} - {""})) or "none"
        raise UserError(
            f"No speaker outside the test set fits the recipe's extractor. Subsets: {subsets}."
        )
    return sorted(pool, key=lambda voice: voice.id)
