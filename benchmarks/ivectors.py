"""The i-vector stages beside Kaldi, and nu-SVR beside scikit-learn.

Both sides start from the same features and the same models, on the same number of threads, and
their results are compared. Kaldi's times include the files that its programs pass to each other.
Numba's compilation, paid once an installation, is not counted. Fails if a result is not equal.
"""

import argparse
import os
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np
from sklearn.linear_model import LinearRegression
from sklearn.svm import NuSVR
from threadpoolctl import threadpool_info, threadpool_limits

from benchmarks import kaldi
from benchmarks.kaldi_ivectors import KaldiStages
from modeling.audio import PRESETS, decode, features
from modeling.audio.synthetic import synthesise
from modeling.embeddings import ubm, variability
from modeling.embeddings.ivectors import IVectorExtractor
from modeling.embeddings.labels import AgeClasses
from modeling.embeddings.learned import restore
from modeling.embeddings.posteriors import FullPosterior, Posterior, SimplifiedPosterior
from modeling.embeddings.types import Floats, Steps
from modeling.predictors.svr import SupportVectorAge

Result = TypeVar("Result")

SETTINGS = replace(PRESETS["supervised-ivector"], rate=16_000, speech_only=False)
AUDIO_SUFFIXES = {".flac", ".m4a", ".mp3", ".opus", ".wav"}
PAPER_SHARE = 0.0078


class Timing(NamedTuple):
    """Seconds; `cpu` is summed over threads and child processes."""

    wall: float
    cpu: float


class Row(NamedTuple):
    stage: str
    goal: int
    peer: Timing
    ours: Timing
    equal: bool
    quality: str

    def __str__(self) -> str:
        times = "".join(f"{seconds:>9.2f}" for seconds in (*self.peer, *self.ours))
        ratio = self.peer.wall / self.ours.wall
        goal = f"{self.goal:>4}x {'met' if ratio >= self.goal else 'MISSED':<7}"
        verdict = "equal" if self.equal else "NOT EQUAL"
        return f"{self.stage:<24}{times}{ratio:>7.1f}x{goal}{verdict}: {self.quality}"


HEADER = f"{'':<24}{'peer s':>9}{'CPU s':>9}{'ours s':>9}{'CPU s':>9}{'ratio':>8}{'goal':>5}"


def timed(work: Callable[[], Result]) -> tuple[Timing, Result]:
    start, cpu = time.perf_counter(), sum(os.times()[:4])
    result = work()
    return Timing(time.perf_counter() - start, sum(os.times()[:4]) - cpu), result


@dataclass
class Stages:
    """Our side, and the half-trained models that both sides start from."""

    utterances: list[Floats]
    background: ubm.UBM
    statistics: Floats
    extractor: IVectorExtractor

    @property
    def mixture(self) -> ubm.Mixture:
        learned = self.background
        return ubm.Mixture(learned.weights_, learned.means_, learned.variances_)

    def ubm_pass(self, mixture: ubm.Mixture) -> tuple[ubm.Mixture, float]:
        # Kaldi's default floor.
        return ubm.em_pass(mixture, np.concatenate(self.utterances), np.full(SETTINGS.dims, 1e-3))

    def ivectors(self) -> Floats:
        return self.extractor.transform(self.background.transform(self.utterances))

    def variability_pass(self, loadings: Floats, form: type[Posterior] = FullPosterior) -> Floats:
        stream = variability.Stream(
            self.statistics, form, self.extractor.batch_size, Steps(None, 0)
        )
        unlabelled = AgeClasses(np.full(len(self.statistics), np.nan))
        return variability.em_pass(variability.start(loadings), stream, unlabelled)[0].loadings

    def extract_with(self, loadings: Floats) -> Floats:
        return restore(IVectorExtractor(), {"loadings_": loadings}).transform(self.statistics)


def load(audio: Path | None, clips: int) -> list[Floats]:
    if audio is None:
        samples = (
            synthesise(age=20 + k % 60, gender=("female", "male")[k % 2], speaker=str(k), seconds=4)
            for k in range(clips)
        )
    else:
        paths = sorted(path for path in audio.rglob("*") if path.suffix in AUDIO_SUFFIXES)
        if len(paths) < clips:
            raise SystemExit(f"{audio} has {len(paths)} clips, and --clips asks for {clips}.")
        samples = (decode(path, SETTINGS.rate) for path in paths[:clips])
    return [features(clip, SETTINGS) for clip in samples]


def prepare(utterances: list[Floats], gaussians: int, dimensions: int) -> Stages:
    background = ubm.UBM(gaussians, iterations=1).fit(utterances)
    statistics = background.transform(utterances)
    extractor = IVectorExtractor(dimensions, iterations=1).fit(statistics)
    return Stages(utterances, background, statistics, extractor)


def unexplained(target: Floats, source: Floats) -> float:
    """The share of the target's variance that no linear map of the source gives."""
    fitted = LinearRegression().fit(source.astype(np.float64), target).predict(source)
    return float((target - fitted).var() / target.var(axis=0).mean())


def beside_kaldi(stages: Stages, peer: KaldiStages) -> Iterator[Row]:
    theirs, _ = timed(peer.ubm_pass)
    ours, (mixture, start) = timed(lambda: stages.ubm_pass(stages.mixture))
    gain, peer_gain = (stages.ubm_pass(end)[1] - start for end in (mixture, peer.read_mixture()))
    quality = f"a frame's log-likelihood gains {gain:.4f}, Kaldi {peer_gain:.4f}"
    yield Row("UBM, one EM pass", 6, theirs, ours, gain >= 0.99 * peer_gain > 0, quality)

    theirs, _ = timed(peer.ivectors)
    ours, vectors = timed(stages.ivectors)
    agreement = np.corrcoef(vectors.ravel(), peer.read_ivectors().ravel())[0, 1]
    quality = f"i-vectors correlate at {agreement:.4f}"
    yield Row("features to i-vectors", 10, theirs, ours, agreement > 0.99, quality)

    theirs, _ = timed(peer.variability_pass)
    ours, _ = timed(lambda: stages.variability_pass(stages.extractor.loadings_))
    before, after = unexplained_of_kaldis_pass(stages, peer)
    quality = f"{after:.3%} of Kaldi's new i-vectors is unexplained, {before:.2%} without the pass"
    yield Row("T matrix, one EM pass", 20, theirs, ours, after < before / 10, quality)


def unexplained_of_kaldis_pass(stages: Stages, peer: KaldiStages) -> tuple[float, float]:
    """Before and after our pass. Kaldi rotates T, so only what the matrices extract compares.

    Kaldi also prunes more coarsely and moves the means, so our pass is given both of these.
    """
    mixture, start = stages.mixture, stages.extractor.loadings_
    stages = replace(stages, statistics=peer.read_statistics(stages.utterances, mixture.means))
    means, loadings = peer.read_extractor()
    shifts = (means - mixture.means) / np.sqrt(mixture.variances)
    vectors = stages.extract_with(start)

    class Moved(FullPosterior):
        def regress(self, products: Floats) -> None:
            products -= shifts[:, :, None] * (stages.statistics[:, :, 0].T @ vectors)[:, None]
            super().regress(products)

    target = stages.extract_with(loadings)
    improved = stages.extract_with(stages.variability_pass(start, Moved))
    return unexplained(target, vectors), unexplained(target, improved)


def beside_scikit_learn(rows: int, dimensions: int) -> Row:
    """I-vectors are standard normal by design, and explain under half of the variance of age."""
    random = np.random.default_rng(0)
    vectors = random.standard_normal((rows + 1_000, dimensions))
    targets = 0.65 * vectors.sum(axis=1) / dimensions**0.5 + 0.76 * random.normal(size=len(vectors))
    peer, own = NuSVR(), SupportVectorAge()
    # These fits are short enough for noise to matter, so each side keeps its best of five.
    theirs, ours = (
        min(timed(partial(fit.fit, vectors[:rows], targets[:rows]))[0] for _ in range(5))
        for fit in (peer, own)
    )
    errors = [np.abs(fit.predict(vectors[rows:]) - targets[rows:]).mean() for fit in (own, peer)]
    quality = "held-out MAE {:.4f}, scikit-learn {:.4f}".format(*errors)
    stage = f"nu-SVR, {rows} x {dimensions}"
    return Row(stage, 4, theirs, ours, errors[0] <= 1.005 * errors[1], quality)


def report_simplified(stages: Stages) -> None:
    def seconds(form: type[Posterior]) -> tuple[float, float]:
        extractor = stages.extractor.set_params(simplified=form is SimplifiedPosterior)
        training, _ = timed(lambda: stages.variability_pass(extractor.loadings_, form))
        extraction, _ = timed(lambda: extractor.transform(stages.statistics))
        return training.wall, extraction.wall

    names = ("one EM pass", "statistics to i-vectors")
    # The full form goes last, which leaves the extractor as it was.
    for name, quick, full in zip(
        names, seconds(SimplifiedPosterior), seconds(FullPosterior), strict=True
    ):
        share = f"{quick / full:.1%} of the full form's {full:.2f} s"
        print(f"Simplified, {name}: {quick:.2f} s, {share} (the paper: {PAPER_SHARE:.2%})")


def measure(stages: Stages, threads: int, svr_rows: int) -> Iterator[Row]:
    if kaldi.available():
        with tempfile.TemporaryDirectory() as folder:
            loadings = stages.extractor.loadings_
            peer = KaldiStages(Path(folder), stages.utterances, stages.mixture, loadings, threads)
            yield from beside_kaldi(stages, peer)
    yield beside_scikit_learn(svr_rows, stages.extractor.dimensions)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--audio", type=Path, help="a folder of clips; else synthetic voices")
    parser.add_argument("--clips", type=int, default=1_000)
    parser.add_argument("--gaussians", type=int, default=1_024)
    parser.add_argument("--dimensions", type=int, default=400)
    parser.add_argument("--svr-rows", type=int, default=4_000)
    parser.add_argument("--threads", type=int, nargs="+", default=[1, 2])
    options = parser.parse_args()
    if not kaldi.available():
        print(f"Kaldi was not found, and is left out. {kaldi.HOW_TO_INSTALL}")
    stages = prepare(load(options.audio, options.clips), options.gaussians, options.dimensions)
    frames = sum(map(len, stages.utterances))
    sizes = f"{options.gaussians} x {SETTINGS.dims} x {options.dimensions}"
    kernels = {str(library.get("architecture")) for library in threadpool_info()} - {"None"}
    print(f"{options.clips} clips, {frames} frames, {sizes}; BLAS kernels: {', '.join(kernels)}")
    all_equal = True
    for threads in options.threads:
        print(f"\n{threads} thread(s)\n{HEADER}")
        with threadpool_limits(threads):
            for row in measure(stages, threads, options.svr_rows):
                print(row, flush=True)
                all_equal &= row.equal
            report_simplified(stages)
    if not all_equal:
        raise SystemExit("Some results are not of equal quality.")


if __name__ == "__main__":
    main()
