"""Reads embeddings made elsewhere. A file is only ever data: no command runs, no pickle loads."""

import os
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from io import BufferedReader
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import ArrayLike, NDArray

from curation.errors import UserError

Rows = Iterator[tuple[str, ArrayLike]]

ID_NAMES = ("utterance_id", "utterance", "utt_id", "utt", "id", "ids", "key", "keys")
FILE_FAULTS = (OSError, ValueError, EOFError, zipfile.BadZipFile, zlib.error, pa.ArrowException)
MAX_DIMS = 1 << 20
MAX_KEY_BYTES = 4096
# Kaldi's binary types: the item type, and how many sizes come before the items.
KALDI_TYPES = {b"FV ": ("<f4", 1), b"DV ": ("<f8", 1), b"FM ": ("<f4", 2), b"DM ": ("<f8", 2)}


def read_embeddings(
    path: str | os.PathLike[str], batch_size: int = 4096
) -> Iterator[tuple[list[str], NDArray[np.float32]]]:
    """Batches of (utterance ids, (len(ids), dims) matrix), in the file's order.

    The file's ending picks its reader from READERS. Ids are unique, and vectors finite and of one
    length, or UserError is raised, possibly after some batches.
    """
    path = Path(path)
    reader = READERS.get(path.suffix.lower())
    if reader is None:
        raise UserError(f"{path}: embeddings are read from {', '.join(READERS)} files.")
    rows = _checked(reader(path))
    try:
        while batch := list(islice(rows, batch_size)):
            yield [key for key, _ in batch], np.stack([vector for _, vector in batch])
    except FILE_FAULTS as error:
        raise UserError(f"Can't read embeddings from {path}: {error}") from error


def _checked(rows: Rows) -> Iterator[tuple[str, NDArray[np.float32]]]:
    seen: set[str] = set()
    dims = 0
    for key, values in rows:
        array = np.asarray(values)
        if not key:
            raise ValueError(f"row {len(seen) + 1} has no id.")
        if key in seen:
            raise ValueError(f"{key} appears twice.")
        if array.dtype.kind not in "fiu" or not array.size:
            raise ValueError(f"{key} holds no numbers.")
        if array.shape not in ((array.size,), (1, array.size)):
            raise ValueError(f"{key} has shape {array.shape}, where one vector was expected.")
        if array.size != (dims := dims or array.size):
            raise ValueError(f"{key} has {array.size} dimensions, and those before it {dims}.")
        with np.errstate(over="ignore"):
            vector = array.astype(np.float32).ravel()
        if not np.isfinite(vector).all():
            raise ValueError(f"{key} has a missing or infinite value.")
        seen.add(key)
        yield key, vector
    if not seen:
        raise ValueError("it holds none.")


def _ark(path: Path) -> Rows:
    with path.open("rb") as file:
        while key := _kaldi_key(file):
            yield key, _kaldi_value(file, key)


def _scp(path: Path) -> Rows:
    with path.open(encoding="utf-8-sig") as lines, ExitStack() as opened:
        current = None
        for line in filter(str.strip, lines):
            key, *rest = line.strip().split(maxsplit=1)
            name, _, offset = "".join(rest).rpartition(":")
            if name.startswith("|") or not (name and offset.isdecimal()):
                raise ValueError(
                    f"{key} must point to ARCHIVE:OFFSET. Commands are never run; "
                    "write an archive with Kaldi's copy-vector."
                )
            if name != current:
                opened.close()
                file, current = opened.enter_context(_archive(name, path).open("rb")), name
            file.seek(int(offset))
            yield key, _kaldi_value(file, key)


def _archive(name: str, scp: Path) -> Path:
    """Kaldi's paths start from where it ran, and archives are often moved along with their scp."""
    for candidate in (scp.parent / name, Path(name), scp.parent / Path(name).name):
        if candidate.is_file():
            return candidate
    raise ValueError(f"its archive {name} was not found, nor one of that name beside it.")


def _kaldi_key(file: BufferedReader) -> str:
    key = bytearray()
    while (byte := file.read(1)) and not (key and byte.isspace()):
        key += byte.strip()
        if len(key) > MAX_KEY_BYTES:
            raise ValueError("it is not a Kaldi archive.")
    return key.decode()


def _kaldi_value(file: BufferedReader, key: str) -> NDArray[Any]:
    """Read here because kaldiio would unpickle any entry that asks for it."""
    start = file.read(2)
    if start != b"\0B":
        return _kaldi_text(start, file, key)
    kind = file.read(3)
    if kind not in KALDI_TYPES:
        raise ValueError(f"{key} is not an uncompressed vector of floats.")
    item, axes = KALDI_TYPES[kind]
    # Each size is an int32 after a byte that gives its width.
    shape = [int.from_bytes(file.read(5)[1:], "little") for _ in range(axes)]
    if shape[:-1] not in ([], [1]) or shape[-1] > MAX_DIMS:
        raise ValueError(f"{key} has shape {tuple(shape)}, where one vector was expected.")
    size = shape[-1] * np.dtype(item).itemsize
    data = file.read(size)
    if len(data) < size:
        raise ValueError(f"it ends in the middle of {key}.")
    return np.frombuffer(data, item)


def _kaldi_text(start: bytes, file: BufferedReader, key: str) -> NDArray[Any]:
    text = (start + (b"" if start.endswith(b"\n") else file.readline())).strip()
    if text == b"[":
        text += file.readline().strip()
    if not (text.startswith(b"[") and text.endswith(b"]")):
        raise ValueError(f"{key} is not one vector in Kaldi's binary or text form.")
    return np.array(text[1:-1].split(), float)


def _npy(path: Path) -> Rows:
    ids = path.with_suffix(".txt")
    matrix = np.lib.format.open_memmap(path, mode="r")
    if not ids.is_file():
        raise ValueError(f"list its utterance ids, one a line, in {ids.name} beside it.")
    lines = ids.read_text(encoding="utf-8-sig").splitlines()
    yield from _paired([line.strip() for line in lines if line.strip()], matrix)


def _npz(path: Path) -> Rows:
    with path.open("rb") as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as arrays:
        names = list(arrays.files)
        id_name = _id_name(names)
        if id_name is None:
            yield from ((name, arrays[name]) for name in names)
            return
        try:
            ids = np.ravel(arrays[id_name]).astype(str).tolist()
        except ValueError as error:
            raise ValueError(f"save {id_name} as text, with np.array(ids, dtype=str).") from error
        names.remove(id_name)
        matrices = [array for name in names if np.ndim(array := arrays[name]) == 2]
        if len(matrices) != 1:
            raise ValueError(f"expected one matrix beside {id_name}, and found {len(matrices)}.")
        yield from _paired(ids, matrices[0])


def _paired(ids: list[str], matrix: NDArray[Any]) -> Rows:
    if matrix.ndim < 2 or len(ids) != len(matrix):
        raise ValueError(f"there are {len(ids)} ids for an array of shape {matrix.shape}.")
    return zip(ids, matrix, strict=True)


def _parquet(path: Path) -> Rows:
    # Given a name, PyArrow would also follow addresses of remote stores.
    with path.open("rb") as file, pq.ParquetFile(file) as table:
        schema = table.schema_arrow
        id_name = _id_name(schema.names)
        if id_name is None:
            raise ValueError(f"name its column of ids one of {', '.join(ID_NAMES)}.")
        others = [field for field in schema if field.name != id_name]
        lists = [field.name for field in others if hasattr(field.type, "value_field")]
        columns = lists or [field.name for field in others if pa.types.is_floating(field.type)]
        if not columns or len(lists) > 1:
            raise ValueError("expected one column of lists, or a column of floats a dimension.")
        for batch in table.iter_batches(1024, columns=[id_name, *columns]):
            ids = ["" if key is None else str(key) for key in batch[id_name].to_pylist()]
            values = [batch[name].to_numpy(zero_copy_only=False) for name in columns]
            yield from zip(ids, values[0] if lists else np.column_stack(values), strict=True)


def _id_name(names: list[str]) -> str | None:
    return next((name for known in ID_NAMES for name in names if name.lower() == known), None)


READERS: dict[str, Callable[[Path], Rows]] = {
    ".ark": _ark,
    ".scp": _scp,
    ".npy": _npy,
    ".npz": _npz,
    ".parquet": _parquet,
}
