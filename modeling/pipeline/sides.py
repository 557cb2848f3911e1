"""From a recipe's protocol and its corpora to who trains the extractor, who trains, who tests."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, cast

from curation.errors import UserError
from curation.releases.frozen import DRAWN
from curation.releases.splits import two_sided
from modeling.evaluation import Fold, LeftOut, Plan, Task, draw_split, fittable, plan
from modeling.evaluation.protocol import plan_training
from modeling.evaluation.records import TEST, TRAIN, TRAINING_ONLY_TIERS
from modeling.pipeline.voices import Holdings, Lesson, Voice
from modeling.recipes.protocol import Protocol

TEST_SHARE = 0.4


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
    return _arranged(task, protocol, seed, own, corpora, voices, chosen, split)


def everyone(
    task: Task, protocol: Protocol, seed: int, own: str, corpora: Mapping[str, Holdings]
) -> Arrangement:
    """For a saved model: all the labelled speakers of `own` train, and nobody is tested."""
    voices = [replace(voice, side=TRAIN) for voice in corpora[own].voices]
    protocol = protocol.model_copy(update={"test_corpus": "", "balance_genders": False})
    chosen = plan_training(voices, protocol.settings(task, seed))
    return _arranged(task, protocol, seed, own, corpora, voices, chosen, "")


def _arranged(
    task: Task,
    protocol: Protocol,
    seed: int,
    own: str,
    corpora: Mapping[str, Holdings],
    voices: list[Voice],
    chosen: Plan,
    split: str,
) -> Arrangement:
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
    voices, splits, split_ages = corpora[own]
    if other := protocol.test_corpus:
        if other == own:
            raise UserError(f"The recipe tests on {own}, so it must train on another corpus.")
        sides = [replace(v, side=TRAIN) for v in voices]
        sides += [replace(v, side=TEST) for v in corpora[other].voices]
        return sides, f"all of {own} against all of {other}"
    usable = two_sided(splits)
    name = protocol.split or (DRAWN if protocol.test_share else _own_split(task, list(usable)))
    # The extractor's subset stays out of a draw, as VoxCeleb1 does in the first paper.
    kept = protocol.extractor.subset if protocol.extractor.corpus in ("", own) else ""
    if name == DRAWN and (protocol.test_share or kept or name not in usable):
        share = protocol.test_share or TEST_SHARE
        apart = [v for v in voices if kept and v.subset.startswith(kept)]
        rest = [v for v in voices if not (kept and v.subset.startswith(kept))]
        drawn = cast("list[Voice]", draw_split(rest, test_share=share, seed=seed))
        return drawn + apart, f"drawn with seed {seed}, {share:.0%} for the test"
    if name not in usable:
        known = ", ".join(dict.fromkeys([*usable, DRAWN]))
        raise UserError(f"{own} has no split {name!r} with two sides. Choose from: {known}.")
    if protocol.one_age and (ages := split_ages.get(name)):
        voices = [
            v if ages.get(v.speaker, v.age) == v.age else replace(v, age=None) for v in voices
        ]
    return [replace(v, side=usable[name].get(v.speaker, "")) for v in voices], name


def _own_split(task: Task, names: list[str]) -> str:
    """One made for the task, else the corpus's own column or only split, else the drawn one."""
    other = "gender" if task == "age" else "age"
    words = {name: name.replace("_", "-").split("-") for name in names}
    general = [name for name in names if other not in words[name] and name != DRAWN]
    for found in ([n for n in names if task in words[n]], {"default"} & {*names}, general):
        if len(found) == 1:
            return next(iter(found))
    if len(general) > 1:
        raise UserError(f"The corpus has several splits. Name one: {', '.join(names)}.")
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
