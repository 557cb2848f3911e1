"""The data card: a README.md whose header also tells Hugging Face how to load the tables."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from math import ceil
from typing import Any

import yaml

from curation.releases import card_text as text
from curation.releases.citation import citation, title
from curation.releases.columns import COLUMNS, INTEGER, NUMBER, TABLES
from curation.releases.frozen import Frozen

AGE_BAND = 10
_MARKUP = re.compile(r"[\\`*\[\]<>|&~#]|(?<!\w)_|_(?!\w)")


def card(frozen: Frozen) -> str:
    sections = {
        "Contents": _contents(frozen),
        "Gender": _genders(frozen),
        "Age": _ages(frozen),
        "Policy and tiers": _tiers(frozen),
        "Sources": _sources(frozen.about),
        "What is withheld": _withheld(frozen.about),
        "Audit": _audit(frozen.about),
        "Splits": _splits(frozen),
        "Known limits": [text.LIMITS],
        "Citation": _citing(frozen.about),
    }
    about = frozen.about
    blocks = [
        f"---\n{yaml.safe_dump(_header(frozen), sort_keys=False, default_flow_style=None)}---",
        f"# {_plain(title(about))}",
        f"Frozen on {about['frozen_at'][:10]} with VoxLedger {about['voxledger']}. {text.OPENING}",
        *(f"> {_plain(note)}" for note in about["notes"]),
    ]
    for heading, body in sections.items():
        blocks += [f"## {heading}", *body]
    return "\n\n".join(blocks) + "\n"


def _header(frozen: Frozen) -> dict[str, Any]:
    """`datasets` refuses an empty table, and a column of whole numbers that has gaps."""
    tables = {name: table for name, table in frozen.published.items() if table.rows}
    return {
        "pretty_name": title(frozen.about),
        "task_categories": ["audio-classification"],
        "configs": [
            {
                "config_name": name,
                "data_files": f"{name}.csv",
                "default": name == "speakers",
                # Or Namibia, NA, would be read as missing.
                "keep_default_na": False,
                "na_values": [""],
                "features": list(map(_feature, table.columns)),
            }
            for name, table in tables.items()
        ],
    }


def _feature(name: str) -> dict[str, str]:
    return {
        "name": name,
        "dtype": "float64" if COLUMNS[name].kind in (INTEGER, NUMBER) else "string",
    }


def _plain(cell: object) -> str:
    if isinstance(cell, int):
        return f"{cell:,}"
    return _MARKUP.sub(r"\\\g<0>", " ".join(str(cell).split()))


def _table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *([_plain(cell) for cell in row] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _contents(frozen: Frozen) -> Iterator[str]:
    counts = frozen.about["counts"]
    yield (
        f"Of {counts['speakers']:,} speakers, {counts['genders']:,} have a gender and "
        f"{counts['birth_years']:,} a birth year. There are {counts['appearances']:,} appearances "
        f"and {counts['ages']:,} ages."
    )
    rows = [(f"{name}.csv", len(t.rows), TABLES[name]) for name, t in frozen.published.items()]
    yield _table(["File", "Rows", "Holds"], rows)
    yield text.READING


def _genders(frozen: Frozen) -> Iterator[str]:
    counts = Counter(frozen.speakers.pick("subset", "gender"))
    genders = ("female", "male", "non-binary", None)
    subsets = sorted({subset for subset, _ in counts}, key=lambda subset: subset or "")
    rows = [(subset or "no subset", *(counts[subset, g] for g in genders)) for subset in subsets]
    yield _table(["Speakers", "Female", "Male", "Non-binary", "No label"], rows)


def _ages(frozen: Frozen) -> Iterator[str]:
    gender = dict(frozen.speakers.pick("speaker_id", "gender"))
    known = [(speaker, row["age"]) for (speaker, _), row in frozen.known_ages().items()]
    if not known:
        yield "No appearance has an age."
        return

    def band(age: float) -> int:
        return max(0, ceil(age / AGE_BAND) - 1) * AGE_BAND

    appearances = Counter(band(age) for _, age in known)
    pairs = Counter(band(age) for _, age in set(known))
    female, male = (
        Counter(band(age) for speaker, age in set(known) if gender[speaker] == each)
        for each in ("female", "male")
    )
    rows = [
        (f"over {n}, up to {n + AGE_BAND}", appearances[n], pairs[n], female[n], male[n])
        for n in range(min(pairs), max(pairs) + 1, AGE_BAND)
    ]
    yield _table(["Years", "Appearances", "Pairs", "Female pairs", "Male pairs"], rows)
    yield text.PAIRS


def _tiers(frozen: Frozen) -> Iterator[str]:
    yield text.POLICIES[frozen.about["policy"]]
    columns = [frozen.speakers.column(f"{name}_tier") for name in ("gender", "birth_year")]
    counts = [Counter(column) for column in (*columns, frozen.ages.column("age_tier"))]
    rows = [(tier, meaning, *(c[tier] for c in counts)) for tier, meaning in text.TIERS.items()]
    yield _table(["Tier", "Rests on", "Genders", "Birth years", "Ages"], rows)
    yield text.TEST_TIERS


def _sources(about: dict[str, Any]) -> Iterator[str]:
    rows = [
        (
            each["name"],
            ", ".join(each["origins"]),
            each["licence"] or "not stated",
            " to ".join(sorted({each["first_imported"], each["last_imported"]})),
            each["claims"],
        )
        for each in about["sources"]
    ]
    yield _table(["Source", "Origins", "Licence", "Imported", "Claims cited"], rows)
    licence = about["options"]["licence"]
    yield f"The release's licence is {_plain(licence)}." if licence else text.NO_LICENCE


def _withheld(about: dict[str, Any]) -> Iterator[str]:
    if kinds := about["withheld"]["by_kind"]:
        yield text.WITHHELD
        names = ("kind", "conflicts", "genders", "birth_years", "ages")
        rows = ([each[name] for name in names] for each in kinds)
        yield _table(["Conflict", "Open", "Genders", "Birth years", "Ages"], rows)
    else:
        yield "No conflict was open."
    if count := about["counts"]["wrong_person"]:
        yield text.WRONG_PERSON.format(count=count)
    if count := about["counts"]["left_out"]:
        yield f"Speaker ids that are left out on request: {count:,}."


def _audit(about: dict[str, Any]) -> Iterator[str]:
    rows = [
        (
            each["field"].replace("_", " "),
            *(each[name] for name in ("sampled", "answered", "wrong")),
            f"{each['rate']:.1%} ({each['low']:.1%} to {each['high']:.1%})",
        )
        for each in about["audit"]
        if each["answered"]
    ]
    yield text.AUDITED if rows else text.NOT_AUDITED
    if rows:
        yield _table(["Label", "Sampled", "Checked", "Wrong", "Error rate (95% interval)"], rows)


def _splits(frozen: Frozen) -> Iterator[str]:
    counts = Counter(frozen.published["splits"].pick("split", "side"))
    yield _table(["Split", "Side", "Speakers"], ((*key, n) for key, n in sorted(counts.items())))
    yield text.SPLITS.format(**frozen.about["options"], **frozen.about["counts"])


def _citing(about: dict[str, Any]) -> Iterator[str]:
    yield f"```bibtex\n{citation(about)}\n```"
    yield text.CITE_SOURCES
