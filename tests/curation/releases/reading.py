"""Reading exports, plainly and through the programs that they are for."""

import csv
from itertools import islice

from curation.releases.formats import FORMATS

EVERYWHERE = [f"--format={name}" for name in FORMATS if name != "voxceleb"]


def rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def by(path, *columns):
    return {"/".join(row[column] for column in columns): row for row in rows(path)}


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def in_pandas(folder, table):
    """As the manual says to."""
    import pandas as pd

    columns = pd.read_csv(folder / "columns.csv").query("table == @table")
    types = dict(zip(columns["column"], columns["dtype"], strict=True))
    return pd.read_csv(folder / f"{table}.csv", dtype=types, keep_default_na=False, na_values=[""])


def in_croissant(folder, table, most=None):
    import mlcroissant

    records = mlcroissant.Dataset(folder / "croissant.json").records(table)
    return [{k.partition("/")[2]: v for k, v in each.items()} for each in islice(records, most)]


def in_datasets(folder, *config):
    import datasets

    cache = folder.with_name(f"{folder.name}-cache")
    return datasets.load_dataset(str(folder), *config, split="train", cache_dir=str(cache))


def kaldi_directory(folder):
    """Its files by key, once they pass the rules of Kaldi's validate_data_dir.sh."""
    found = {}
    for name in ("utt2spk", "spk2utt", "wav.scp", "utt2age", "spk2gender", "segments", "utt2dur"):
        if (folder / name).exists():
            *lines, last = (folder / name).read_bytes().split(b"\n")
            keys = [line.split()[0] for line in lines]
            assert last == b""
            assert keys == sorted(set(keys)), name
            found[name] = dict(line.decode().split(" ", 1) for line in lines)
    utt2spk = list(found["utt2spk"].items())
    assert utt2spk == sorted(utt2spk, key=lambda each: (each[1].encode(), each[0].encode()))
    assert utt2spk == [(u, spk) for spk, all_ in found["spk2utt"].items() for u in all_.split()]
    assert found.get("segments", found["wav.scp"]).keys() == found["utt2spk"].keys()
    assert found["utt2age"].keys() <= found["utt2spk"].keys()
    if "segments" in found:
        assert {each.split()[0] for each in found["segments"].values()} == found["wav.scp"].keys()
    if "spk2gender" in found:
        assert found["spk2gender"].keys() == found["spk2utt"].keys()
        assert set(found["spk2gender"].values()) <= {"f", "m"}
    return found
