"""Embedding extraction beside the stock transformers call, on the same clips and model.

    python -m benchmarks.encoders --corpus FOLDER [--model NAME] [--layers FIRST LAST]

The folder holds `audio/<speaker>/<video>/<clip>` and a `speakers.csv` with ages. Both sides get
the same decoded samples and pool the same layers. With `--quality N`, both then embed one clip of
N speakers, and the same ridge regression is cross-validated on each side's vectors.
"""

import argparse
import csv
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.preprocessing import scale

from modeling.audio import decode
from modeling.audio.decoding import Samples
from modeling.embeddings.types import Floats
from modeling.evaluation import compare
from modeling.neural.encoders import Encoder
from modeling.neural.hardware import device
from modeling.neural.pretrained import WHISPER, Pretrained, find
from modeling.neural.windows import RATE, windows
from modeling.predictors.linear import RidgeAge

GOALS = {25: 2, 4: 4}
"""Times as fast, by a clip's seconds."""
WHISPER_FRAME_SAMPLES = 320

Embed = Callable[[Sequence[Samples]], Floats]


def stock(source: Pretrained, first: int, last: int) -> Embed:
    """As the library's documentation has it, a clip at a time. Padding is left out of the pool."""
    auto: Any = transformers
    front = auto.AutoFeatureExtractor.from_pretrained(source.folder)
    model = auto.AutoModel.from_pretrained(source.folder, dtype=torch.float32).eval()
    model = (model.encoder if source.family == WHISPER else model).to(device())

    @torch.inference_mode()
    def one(samples: Samples) -> Floats:
        inputs = front(samples, sampling_rate=RATE, return_tensors="pt").to(device())
        states = model(**inputs, output_hidden_states=True).hidden_states[first : last + 1]
        frames = torch.cat(states)[:, : len(samples) // WHISPER_FRAME_SAMPLES]
        return torch.stack([frames.mean(dim=1), frames.std(dim=1)], dim=1).cpu().numpy()

    return lambda clips: np.stack([one(samples) for samples in clips])


def ours(source: Pretrained, first: int, last: int, *, exact: bool) -> Embed:
    encoder = Encoder(source, first, last, exact=exact)
    return lambda clips: encoder.embed(windows(samples, RATE) for samples in clips)


def timed(embed: Embed, clips: Sequence[Samples]) -> tuple[float, float]:
    """Seconds a clip, on the clock and of CPU."""
    embed(clips[:1])
    wall, cpu = time.perf_counter(), time.process_time()
    embed(clips)
    return (time.perf_counter() - wall) / len(clips), (time.process_time() - cpu) / len(clips)


def speed(sides: dict[str, Embed], speech: Samples, count: int) -> None:
    print(f"{'':24}{'s a clip':>10}{'CPU s':>8}{'ratio':>8}  goal")
    for seconds, goal in GOALS.items():
        clips = list(np.resize(speech, (count, seconds * RATE)))
        times = {name: timed(embed, clips) for name, embed in sides.items()}
        for name, (wall, cpu) in times.items():
            ratio = times["stock"][0] / wall
            verdict = f"{goal}x {'met' if ratio >= goal else 'MISSED'}" if name == "ours" else ""
            print(f"{seconds:>2} s, {name:18}{wall:10.3f}{cpu:8.3f}{ratio:7.1f}x  {verdict}")


def quality(sides: dict[str, Embed], paths: list[Path], ages: Floats) -> None:
    predicted = {}
    for name in ("stock", "ours"):
        vectors = np.concatenate([sides[name]([decode(path, RATE)]) for path in paths])
        standard = scale(vectors.reshape(len(paths), -1).astype(float))
        folds = KFold(10, shuffle=True, random_state=0)
        predicted[name] = cross_val_predict(RidgeAge(0.3, log_age=True), standard, ages, cv=folds)
        print(f"{name}: MAE {np.abs(predicted[name] - ages).mean():.2f} on {len(ages)} speakers")
    found = compare("mae", ages, predicted["ours"], predicted["stock"], np.arange(len(ages)))
    print("ours less stock: {:+.2f} (95%: {:+.2f} to {:+.2f})".format(*found.difference))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, required=True)
    parser.add_argument("--model", default="openai/whisper-medium")
    parser.add_argument("--layers", type=int, nargs=2, default=(11, 13))
    parser.add_argument("--clips", type=int, default=3, help="of each length, to time")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--quality", type=int, default=0, metavar="N")
    options = parser.parse_args()
    torch.set_num_threads(options.threads)
    with (options.corpus / "speakers.csv").open(encoding="utf-8") as file:
        speakers = [row for row in csv.DictReader(file) if row.get("split", "train") == "train"]
    paths = [min((options.corpus / "audio" / row["speaker_id"]).glob("*/*")) for row in speakers]
    source = find(options.model)
    sides = {
        "stock": stock(source, *options.layers),
        "ours": ours(source, *options.layers, exact=False),
        "ours in float32": ours(source, *options.layers, exact=True),
    }
    print(f"{source.name}, layers {options.layers} of {source.layers}, on {device()}")
    speed(sides, np.concatenate([decode(path, RATE) for path in paths[:20]]), options.clips)
    if options.quality:
        ages = np.array([row["age"] for row in speakers], float)
        quality(sides, paths[: options.quality], ages[: options.quality])


if __name__ == "__main__":
    main()
