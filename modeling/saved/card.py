"""A model's card. Pages import this, so it stays light."""

from collections.abc import Mapping
from typing import Any

USE = (
    "It is meant for describing speech corpora, and for finding labels that deserve a second look.",
    "It tells how a voice sounds. That is not a person's age or gender, and it must not decide "
    "anything about a person, such as whether they are an adult.",
    "It knows only female and male, and answers with one of them for every voice.",
    "Its intervals and probabilities hold for speakers and recordings like those it was trained "
    "on. With other ages, languages, microphones or styles of speech, expect larger errors.",
    "The licences of the training corpus and of any pretrained encoder may limit its use. Its "
    "weights derive from people's voices, so share it only where that corpus may be shared.",
)
SYNTHETIC = "It was trained on synthetic voices, and says nothing about real people."


def sections(about: Mapping[str, Any]) -> dict[str, dict[str, str]]:
    """Facts by name, under their headings."""
    found = {
        task.capitalize(): _part(task, about[task]) for task in ("age", "gender") if task in about
    }
    return found | {
        "Origin": {
            "Corpus": f"{about['corpus']}, release {about['release']}",
            "Recipe": f"{about['recipe']}, seed {about['seed']}",
            "Saved": f"{about['saved']}, by VoxLedger {about['voxledger']}",
        }
    }


def cautions(about: Mapping[str, Any]) -> list[str]:
    return [*[SYNTHETIC] * about["synthetic"], *USE]


def markdown(about: Mapping[str, Any]) -> str:
    lines = [
        f"# A VoxLedger model of {about['corpus']}",
        "",
        "    voxledger predict FOLDER AUDIO...",
    ]
    for heading, facts in sections(about).items():
        lines += ["", f"## {heading}", "", *(f"- {k}: {_literal(v)}" for k, v in facts.items())]
    lines += ["", "## Use and limits", "", *(f"- {line}" for line in cautions(about))]
    return "\n".join([*lines, ""])


def _part(task: str, facts: Mapping[str, Any]) -> dict[str, str]:
    metric, title, digits = ("mae", "MAE", 2) if task == "age" else ("f1", "F1", 3)

    def shown(value: float | None) -> str:
        return "undefined" if value is None else f"{value:.{digits}f}"

    metrics, (low, high) = facts["test"]["metrics"], facts["test"]["intervals"][metric]
    settings = sorted((facts["embedding"] | facts["chosen"]).items())
    found = {
        "System": facts["system"],
        "Settings": ", ".join(f"{name} {value}" for name, value in settings),
        "Trained on": f"{facts['speakers']:,} speakers ({', '.join(facts['genders'])}), "
        f"{facts['utterances']:,} utterances",
        "Out of fold": f"{title} {shown(facts['out_of_fold'])} on those speakers",
        "Before the refit": f"{title} {shown(metrics[metric])} "
        f"(95%: {shown(low)} to {shown(high)}) "
        f"on {facts['tested_on']:,} test speakers; split: {facts['split']}",
    }
    if task == "gender":
        return found
    youngest, young, middle, old, oldest = (f"{age:.0f}" for age in facts["ages"])
    return found | {
        "Over decades": f"MAE {shown(metrics['decade_mae'])} on the test speakers",
        "Ages": f"{youngest} to {oldest}, which bound its answers; 90% are from {young} to {old}, "
        f"and the median is {middle}",
        "Interval": f"90%, from out-of-fold errors on clips with about "
        f"{facts['speech_seconds']:.0f} s of speech",
    }


def _literal(text: str) -> str:
    """A recipe names its own systems, and those names must not become markup."""
    return "".join(f"\\{each}" if each in "\\`*[]<>" else each for each in text)
