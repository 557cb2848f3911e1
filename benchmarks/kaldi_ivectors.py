"""Kaldi's side of the i-vector benchmark: our models in its formats, and its programs."""

import struct
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import kaldiio
import numpy as np

from benchmarks import kaldi
from modeling.embeddings.types import Floats
from modeling.embeddings.ubm import Mixture

# Kaldi keeps the means in an extra, first dimension of the i-vector, whose prior mean is this.
# A large one leaves that dimension no freedom, which makes its model the same as ours.
OFFSET = 1e4
# What Kaldi's speaker recipes use. It is coarser than ours, and so in Kaldi's favour.
PRUNING = ("--n=20", "--min-post=0.025")


class KaldiStages:
    """Starts every stage from the given models. Its methods read and write in `folder`."""

    def __init__(
        self,
        folder: Path,
        utterances: Sequence[Floats],
        mixture: Mixture,
        loadings: Floats,
        threads: int,
    ) -> None:
        self._folder = folder
        self._threads = threads
        self._deviations = np.sqrt(mixture.variances)[:, :, None]
        self._shape = loadings.shape
        for part, rows in enumerate(np.array_split(range(len(utterances)), threads)):
            archive = {f"{row:09}": utterances[row] for row in rows}
            kaldiio.save_ark(str(folder / f"features.{part}"), archive)
        _write_mixture(folder / "ubm", mixture)
        _write_extractor(folder / "extractor", mixture, loadings * self._deviations)

    def ubm_pass(self) -> None:
        """Scores every Gaussian, as we do. Kaldi's recipes shortlist some once, for all passes."""
        self._each_part("gmm-global-acc-stats", "{}/ubm", "ark:{}/features.#", "{}/sums.#")
        parts = [f"{{}}/sums.{part}" for part in range(self._threads)]
        self._run("gmm-global-sum-accs", "{}/sums", *parts)
        options = ("--remove-low-count-gaussians=false", "--min-gaussian-occupancy=3")
        self._run("gmm-global-est", *options, "--binary=false", "{}/ubm", "{}/sums", "{}/next-ubm")

    def ivectors(self) -> None:
        self._each_part(
            "gmm-global-get-post", *PRUNING, "{}/ubm", "ark:{}/features.#", "ark:{}/posteriors.#"
        )
        options = (f"--num-threads={self._threads}", "--compute-objf-change=false")
        self._run("ivector-extract", *options, *self._inputs(), "ark:{}/ivectors")

    def variability_pass(self) -> None:
        """Uses the posteriors that `ivectors` left. Work that we don't do is switched off."""
        threads = f"--num-threads={self._threads}"
        options = (threads, "--update-variances=false", "--compute-auxf=false")
        self._run("ivector-extractor-acc-stats", *options, *self._inputs(), "{}/moments")
        options = (threads, "--gaussian-min-count=1", "--diagonalize=false")
        self._run("ivector-extractor-est", *options, "{}/extractor", "{}/moments", "{}/next")

    def read_mixture(self) -> Mixture:
        text = (self._folder / "next-ubm").read_text()
        weights, scaled_means, precisions = (
            np.array(text.split(f"<{name}>")[1].split("]")[0].split()[1:], float)
            for name in ("WEIGHTS", "MEANS_INVVARS", "INV_VARS")
        )
        variances = 1 / precisions.reshape(len(weights), -1)
        return Mixture(weights, scaled_means.reshape(variances.shape) * variances, variances)

    def read_ivectors(self) -> Floats:
        return np.array([row[1:] for _, row in kaldiio.load_ark(str(self._folder / "ivectors"))])

    def read_statistics(self, utterances: Sequence[Floats], means: Floats) -> Floats:
        """What `UBM.transform` would give with the posteriors that `ivectors` left."""
        self._run("copy-post", self._inputs()[2], "ark,t:{}/text")
        gaussians, dims, _ = self._shape
        statistics = np.empty((len(utterances), gaussians, 1 + dims), np.float32)
        for line in (self._folder / "text").read_text().splitlines():
            row, *frames = line.replace("]", "").split("[")
            shares = np.zeros((gaussians, len(frames)))
            for number, pairs in enumerate(map(str.split, frames)):
                shares[np.array(pairs[::2], int), number] = np.array(pairs[1::2], float)
            counts = shares.sum(axis=1, keepdims=True)
            sums = (shares @ utterances[int(row)] - counts * means) / self._deviations[:, :, 0]
            statistics[int(row)] = np.hstack([counts, sums])
        return statistics

    def read_extractor(self) -> tuple[Floats, Floats]:
        """The new means and loadings."""
        gaussians, dims, dimensions = self._shape
        content = (self._folder / "next").read_bytes()
        header = len(_array("DM", np.empty(0), dims, dimensions))
        record = np.dtype([("header", f"V{header}"), ("values", "<f8", (dims, 1 + dimensions))])
        start = content.index(b"<M> ") + len(b"<M> " + _integer(gaussians))
        values = np.frombuffer(content, record, gaussians, start)["values"]
        [offset] = struct.unpack_from("<d", content, content.rindex(b"<IvectorOffset> ") + 17)
        loadings = np.ascontiguousarray(values[:, :, 1:] / self._deviations, np.float32)
        return values[:, :, 0] * offset, loadings

    def _inputs(self) -> list[str]:
        archives = (f"ark,s,cs:cat '{{}}'/{name}.* |" for name in ("features", "posteriors"))
        return ["{}/extractor", *archives]

    def _run(self, program: str, *arguments: str) -> None:
        """`{}` stands for the folder."""
        kaldi.run(program, *(argument.format(self._folder) for argument in arguments))

    def _each_part(self, program: str, *arguments: str) -> None:
        """One process a thread, for programs without threads. `#` stands for its number."""

        def run(part: int) -> None:
            self._run(program, *(argument.replace("#", str(part)) for argument in arguments))

        with ThreadPoolExecutor(self._threads) as pool:
            list(pool.map(run, range(self._threads)))


def _write_mixture(path: Path, mixture: Mixture) -> None:
    weights, means, variances = mixture
    fields = [
        b"<WEIGHTS> " + _array("DV", weights, len(weights)),
        b"<MEANS_INVVARS> " + _array("DM", means / variances, *means.shape),
        b"<INV_VARS> " + _array("DM", 1 / variances, *means.shape),
    ]
    path.write_bytes(b"".join([b"\0B<DiagGMM> ", *fields, b"</DiagGMM> "]))


def _write_extractor(path: Path, mixture: Mixture, loadings: Floats) -> None:
    gaussians, dims, _ = loadings.shape
    blocks = np.concatenate([mixture.means[:, :, None] / OFFSET, loadings], axis=2)
    lower = np.tril_indices(dims)
    fields = [
        b"<w> " + _array("DM", np.empty(0), 0, 0),
        b"<w_vec> " + _array("DV", mixture.weights, gaussians),
        b"<M> " + _integer(gaussians),
        *(_array("DM", block, *block.shape) for block in blocks),
        b"<SigmaInv> ",
        *(_array("DP", np.diag(1 / row)[lower], dims) for row in mixture.variances),
        b"<IvectorOffset> " + struct.pack("<bd", 8, OFFSET),
    ]
    path.write_bytes(b"".join([b"\0B<IvectorExtractor> ", *fields, b"</IvectorExtractor> "]))


def _array(kind: str, values: Floats, *sizes: int) -> bytes:
    return f"{kind} ".encode() + b"".join(map(_integer, sizes)) + values.astype("<f8").tobytes()


def _integer(value: int) -> bytes:
    return struct.pack("<bi", 4, value)
