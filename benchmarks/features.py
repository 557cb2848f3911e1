"""From wav files to MFCC, beside Kaldi and librosa: the same clips, settings and cores.

Each contender gets one single-threaded process for each core, and discards its results. Python
workers are warmed first, so imports and compilation, paid once a process, are not counted.
"""

import argparse
import multiprocessing
import shutil
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import replace
from multiprocessing.synchronize import Barrier
from pathlib import Path
from typing import NamedTuple

import kaldiio
import librosa
import numpy as np
import psutil
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from benchmarks import kaldi
from modeling.audio import PRESETS, FeatureSettings, decode, features
from modeling.audio.synthetic import synthesise, write_wav

Floats = NDArray[np.float32]

# Neither peer detects speech or normalises in this step.
SETTINGS = replace(PRESETS["enrichment"], speech_only=False, normalisation="none")
DISTINCT_CLIPS = 50
GOAL = 2.5


class Timing(NamedTuple):
    """Seconds; `cpu` is summed over the processes."""

    wall: float
    cpu: float


def librosa_features(samples: Floats, settings: FeatureSettings) -> Floats:
    """What `features` computes before speech detection and normalisation, by librosa alone."""
    emphasised = np.append(samples[0], samples[1:] - settings.preemphasis * samples[:-1])
    # librosa centres the window in its FFT frame, so this aligns its frames with Kaldi's and ours.
    margin = settings.fft_size - settings.frame_samples
    power = librosa.feature.melspectrogram(
        y=np.pad(emphasised, (margin // 2, margin - margin // 2)),
        sr=settings.rate,
        n_fft=settings.fft_size,
        win_length=settings.frame_samples,
        hop_length=settings.shift_samples,
        window=np.hamming(settings.frame_samples),
        center=False,
        n_mels=settings.filters,
        fmin=settings.low_hz,
        fmax=settings.top_hz,
        htk=True,
        norm=None,
    )
    values = np.log(np.maximum(power, 1e-10))
    if settings.kind == "mfcc":
        values = librosa.feature.mfcc(S=values, n_mfcc=settings.coefficients)
    if settings.deltas:
        values = np.vstack([values, librosa.feature.delta(values, width=5, mode="nearest")])
    return np.asarray(values.T)


def by_voxledger(path: Path) -> Floats:
    return features(decode(path, SETTINGS.rate), SETTINGS)


def by_voxledger_in_full(path: Path) -> Floats:
    return features(decode(path, SETTINGS.rate), PRESETS["enrichment"])


def by_librosa(path: Path) -> Floats:
    return librosa_features(librosa.load(path, sr=None)[0], SETTINGS)


def run_kaldi(paths: Sequence[Path], output: str = "/dev/null") -> None:
    listing = paths[0].with_suffix(".scp")
    listing.write_text("".join(f"{path.stem} {path}\n" for path in paths))
    options = {
        "sample-frequency": SETTINGS.rate,
        "num-mel-bins": SETTINGS.filters,
        "num-ceps": SETTINGS.coefficients,
        "window-type": "hamming",
        "dither": 0,
        "cepstral-lifter": 0,
        "use-energy": "false",
        "remove-dc-offset": "false",
    }
    flags = [f"--{name}={value}" for name, value in options.items()]
    kaldi.run("compute-mfcc-feats", *flags, f"scp:{listing}", f"ark:{output}")


def by_kaldi(path: Path) -> Floats:
    archive = str(path.with_suffix(".ark"))
    run_kaldi([path], archive)
    return np.asarray(dict(kaldiio.load_ark(archive))[path.stem])


def _warm(extract: Callable[[Path], Floats], path: Path, ready: Barrier) -> None:
    extract(path)
    threadpool_limits(1)
    ready.wait()


def _work(extract: Callable[[Path], Floats], paths: Sequence[Path]) -> tuple[float, float, float]:
    start, cpu = time.monotonic(), time.process_time()
    for path in paths:
        extract(path)
    return start, time.monotonic(), time.process_time() - cpu


def time_python(extract: Callable[[Path], Floats], shards: list[list[Path]]) -> Timing:
    context = multiprocessing.get_context("spawn")
    warming = (extract, shards[0][0], context.Barrier(len(shards)))
    with ProcessPoolExecutor(len(shards), context, _warm, warming) as pool:
        starts, ends, cpus = zip(*pool.map(_work, [extract] * len(shards), shards), strict=True)
    return Timing(max(ends) - min(starts), sum(cpus))


def time_kaldi(shards: list[list[Path]]) -> Timing:
    def children_cpu() -> float:
        times = psutil.Process().cpu_times()
        return times.children_user + times.children_system

    start, cpu = time.monotonic(), children_cpu()
    with ThreadPoolExecutor(len(shards)) as pool:
        list(pool.map(run_kaldi, shards))
    return Timing(time.monotonic() - start, children_cpu() - cpu)


def write_clips(folder: Path, count: int, seconds: float) -> list[Path]:
    """No contender's speed depends on what is said, so a few voices are copied many times."""
    paths = [folder / f"{number:07}.wav" for number in range(count)]
    for number, path in enumerate(paths):
        if number < DISTINCT_CLIPS:
            gender = ("female", "male")[number % 2]
            voice = synthesise(age=20 + number, gender=gender, speaker=path.stem, seconds=seconds)
            write_wav(path, voice)
        else:
            shutil.copyfile(paths[number % DISTINCT_CLIPS], path)
    return paths


def report_agreement(path: Path) -> None:
    ours = by_voxledger(path)
    peers = {"librosa": by_librosa} | ({"Kaldi": by_kaldi} if kaldi.available() else {})
    for name, extract in peers.items():
        # Kaldi's samples are 32,768 times ours, which adds a constant to c0.
        gap = (extract(path) - ours).std(axis=0).mean()
        print(f"Difference from {name}: {gap / ours.std(axis=0).mean():.4%} of the spread")


def report_speed(paths: list[Path], threads: int) -> None:
    shards = [paths[offset::threads] for offset in range(threads)]
    peers = {"librosa": time_python(by_librosa, shards)}
    if kaldi.available():
        peers["Kaldi"] = time_kaldi(shards)
    ours = {
        "VoxLedger": time_python(by_voxledger, shards),
        "  with speech detection and mean": time_python(by_voxledger_in_full, shards),
    }
    fastest = min(timing.wall for timing in peers.values())
    print(f"\n{f'{threads} thread(s)':<34}{'wall s':>8}{'CPU s':>8}  against the faster peer")
    for name, timing in (peers | ours).items():
        print(f"{name:<34}{timing.wall:>8.2f}{timing.cpu:>8.2f}  {fastest / timing.wall:.1f}x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clips", type=int, default=5000)
    parser.add_argument("--seconds", type=float, default=4.0, help="the length of each clip")
    parser.add_argument("--threads", type=int, nargs="+", default=[1, 2])
    options = parser.parse_args()
    if not 1 <= min(options.threads) <= max(options.threads) <= options.clips:
        parser.error("--threads must be from 1 to the number of clips")
    print(f"{options.clips} clips of {options.seconds:g} s at 16 kHz; the goal is {GOAL}x.")
    if not kaldi.available():
        print(f"Kaldi was not found, and is left out. {kaldi.HOW_TO_INSTALL}")
    with tempfile.TemporaryDirectory() as folder:
        paths = write_clips(Path(folder), options.clips, options.seconds)
        report_agreement(paths[0])
        for threads in options.threads:
            report_speed(paths, threads)


if __name__ == "__main__":
    main()
