import pickle

import kaldiio
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from curation.errors import UserError
from modeling.embeddings.imported import READERS, read_embeddings

IDS = ["0001-a", "0001-b", "id2/vidéo/1", "id3-x", "7"]
MATRIX = np.random.default_rng(0).normal(size=(5, 3)).astype(np.float32)


def kaldi(name, matrix=MATRIX, **options):
    def write(folder):
        entries = dict(zip(IDS, matrix, strict=True))
        kaldiio.save_ark(str(folder / "x.ark"), entries, scp=str(folder / "x.scp"), **options)
        return folder / name

    return write


def npy(matrix=MATRIX, ids=IDS):
    def write(folder):
        np.save(folder / "x.npy", matrix)
        if ids:
            (folder / "x.txt").write_text("\r\n".join(ids), encoding="utf-8")
        return folder / "x.npy"

    return write


def npz(**arrays):
    def write(folder):
        np.savez(folder / "x.npz", **arrays)
        return folder / "x.npz"

    return write


def parquet(**columns):
    def write(folder):
        pq.write_table(pa.table(columns), folder / "x.parquet")
        return folder / "x.parquet"

    return write


def raw(name, content):
    def write(folder):
        (folder / name).write_bytes(content)
        return folder / name

    return write


GOOD = {
    "ark": kaldi("x.ark"),
    "ark of doubles": kaldi("x.ark", MATRIX.astype(float)),
    "ark of one-row matrices": kaldi("x.ark", MATRIX[:, None]),
    "text ark": kaldi("x.ark", text=True),
    "text ark of one-row matrices": kaldi("x.ark", MATRIX[:, None], text=True),
    "scp": kaldi("x.scp"),
    "scp of a text ark": kaldi("x.scp", text=True),
    "npy": npy(),
    "npz": npz(ids=IDS, embeddings=MATRIX, seconds=np.ones(5)),
    "npz by id": npz(**dict(zip(IDS, MATRIX, strict=True))),
    "parquet lists": parquet(utterance_id=IDS, vector=MATRIX.tolist(), seconds=np.ones(5)),
    "parquet fixed lists": parquet(
        id=IDS, vector=pa.FixedSizeListArray.from_arrays(MATRIX.ravel(), 3)
    ),
    "parquet columns": parquet(ID=IDS, row=range(5), **dict(zip("xyz", MATRIX.T, strict=True))),
}
BAD = [
    (raw("x.csv", b""), r"read from \.ark, \.scp"),
    (lambda folder: folder / "absent.ark", "No such file"),
    (raw("x.ark", b""), "holds none"),
    (raw("x.ark", b"a [ 1 2 ]\na [ 3 4 ]\n"), "a appears twice"),
    (raw("x.ark", b"a [ 1 2 ]\nb [ 3 ]\n"), "b has 1 dimensions, and those before it 2"),
    (raw("x.ark", b"a [ 1 nan ]\n"), "a has a missing or infinite"),
    (raw("x.ark", b"a [ 1 1e300 ]\n"), "a has a missing or infinite"),
    (raw("x.ark", b"a [ ]\n"), "a holds no numbers"),
    (raw("x.ark", b"a \0BFV \4\3\0\0\0abcd"), "ends in the middle of a"),
    (raw("x.ark", b"a \0BFV \4\xff\xff\xff\xff"), "one vector was expected"),
    (kaldi("x.ark", np.ones((5, 2, 3))), r"shape \(2, 3\)"),
    (kaldi("x.ark", MATRIX[:, None], compression_method=2), "not an uncompressed"),
    (raw("x.scp", b"a gone.ark:2\n"), "gone.ark was not found"),
    (raw("x.scp", b"a\n"), "must point to ARCHIVE:OFFSET"),
    (npy(ids=None), r"in x\.txt beside it"),
    (npy(ids=IDS[:4]), r"4 ids for an array of shape \(5, 3\)"),
    (npy(np.full((5, 3), "a")), "holds no numbers"),
    (npz(ids=IDS, a=MATRIX, b=MATRIX), "one matrix beside ids, and found 2"),
    (npz(ids=np.array(IDS, object), a=MATRIX), "save ids as text"),
    (parquet(name=IDS, vector=MATRIX.tolist()), "name its column of ids"),
    (parquet(id=IDS, text=IDS), "one column of lists"),
    (parquet(id=["a", None], vector=[[1.0], [2.0]]), "row 2 has no id"),
    (parquet(id=["a", "b"], vector=[[1.0], None]), "b holds no numbers"),
    (parquet(id=["a", "b"], vector=[[1.0], [None]]), "b has a missing"),
]


@pytest.mark.parametrize("form", GOOD)
def test_every_form_is_read_in_batches(tmp_path, form):
    ids, matrices = zip(*read_embeddings(GOOD[form](tmp_path), batch_size=2), strict=True)

    assert list(ids) == [IDS[:2], IDS[2:4], IDS[4:]]
    assert matrices[0].dtype == np.float32
    np.testing.assert_allclose(np.vstack(matrices), MATRIX, rtol=1e-6)


@pytest.mark.parametrize(("write", "message"), BAD, ids=[message for _, message in BAD])
def test_a_fault_is_explained(tmp_path, write, message):
    path = write(tmp_path)

    with pytest.raises(UserError, match=message) as caught:
        list(read_embeddings(path))
    assert str(path) in str(caught.value)


@pytest.mark.parametrize("ending", READERS)
@pytest.mark.parametrize("content", [b"", b"PK\3\4", bytes(9000), bytes(range(256))])
def test_other_bytes_are_refused(tmp_path, ending, content):
    with pytest.raises(UserError, match="Can't read embeddings"):
        list(read_embeddings(raw(f"x{ending}", content)(tmp_path)))


def test_a_damaged_compressed_npz_is_refused(tmp_path):
    path = tmp_path / "x.npz"
    np.savez_compressed(path, a=np.arange(1000.0))
    data = path.read_bytes()
    path.write_bytes(data[:60] + b"\xff" * 40 + data[100:])

    with pytest.raises(UserError, match="Can't read embeddings"):
        list(read_embeddings(path))


def test_an_scp_finds_an_archive_that_moved_with_it(tmp_path):
    (tmp_path / "old").mkdir()
    kaldi("x.scp")(tmp_path / "old")
    ((ids, _),) = read_embeddings((tmp_path / "old").rename(tmp_path / "new") / "x.scp")

    assert ids == IDS


@pytest.mark.parametrize("entry", ["touch {} |", "| touch {}", "| touch {}:0"])
def test_a_command_in_an_scp_is_not_run(tmp_path, entry):
    path = raw("x.scp", f"a {entry.format(tmp_path / 'ran')}\n".encode())(tmp_path)

    with pytest.raises(UserError, match="Commands are never run"):
        list(read_embeddings(path))
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    "write",
    [
        kaldi("x.ark", write_function="pickle"),
        kaldi("x.scp", write_function="pickle"),
        npy(MATRIX.astype(object)),
        npz(ids=IDS, embeddings=MATRIX.astype(object)),
        raw("x.npy", pickle.dumps(MATRIX)),
    ],
)
def test_a_pickle_is_not_loaded(tmp_path, monkeypatch, write):
    path = write(tmp_path)
    for name in ("load", "loads"):
        monkeypatch.setattr(pickle, name, lambda *_, **__: pytest.fail("A pickle was loaded."))

    with pytest.raises(UserError):
        list(read_embeddings(path))
