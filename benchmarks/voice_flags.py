"""How many planted label errors the voice flags find, through the product's own commands.

    python -m benchmarks.voice_flags --corpus FOLDER [--recipe best] [--home FOLDER]

The folder holds `audio/<speaker>/<video>/<clip>` and a `speakers.csv` with genders and ages. Each
trial flips 2% of the genders and moves 2% of the ages by 30 years, in a copy of that table. Where
each speaker has one video of many clips, `--videos` cuts it into several, and swaps 2% of those
for another speaker's. Trials share the cache in `--home`, so only the first computes embeddings.
"""

import argparse
import csv
import json
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

SHARE = 0.02
SHIFT_YEARS = 30
YOUNGEST = 5
GOAL = 0.9
OTHER = {"f": "m", "m": "f", "female": "male", "male": "female"}
# How each kind of flag begins its conflict's summary.
KINDS = {"gender": "Labelled ", "age": "Aged ", "video": "A model hears another voice"}


def plant(corpus: Path, copy: Path, seed: int, videos: int) -> dict[str, set[str]]:
    """Writes the corrupted corpus, and returns the speakers of each kind of error."""
    draw = random.Random(seed)
    with (corpus / "speakers.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    count = round(SHARE * len(rows))
    flipped, shifted = draw.sample(rows, count), draw.sample(rows, count)
    for row in flipped:
        row["gender"] = OTHER[row["gender"]]
    for row in shifted:
        ages = (float(row["age"]) + sign * SHIFT_YEARS for sign in (-1, 1))
        row["age"] = draw.choice([age for age in ages if YOUNGEST <= age <= 100])
    copy.mkdir()
    with (copy / "speakers.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)

    codes = [row["speaker_id"] for row in rows]
    swapped = draw.sample(codes, round(SHARE * len(rows) * videos)) if videos > 1 else []
    for code in codes:
        for video in range(videos):
            # The swapped speakers pass their first videos round, so no clip is there twice.
            voice = swapped[swapped.index(code) - 1] if code in swapped and not video else code
            folder = copy / "audio" / code / f"part{video}"
            folder.mkdir(parents=True)
            for clip in sorted((corpus / "audio" / voice).glob("*/*"))[video::videos]:
                (folder / clip.name).write_bytes(clip.read_bytes())
    planted = {"gender": flipped, "age": shifted}
    found = {kind: {row["speaker_id"] for row in own} for kind, own in planted.items()}
    return found | {"video": set(swapped)}


def trial(options: argparse.Namespace, seed: int, scratch: Path) -> None:
    home = scratch / f"home-{seed}"
    home.mkdir()
    cache = (options.home or scratch).absolute() / "cache"
    cache.mkdir(parents=True, exist_ok=True)
    (home / "cache").symlink_to(cache)

    def voxledger(*arguments: object) -> Any:
        command = [sys.executable, "-m", "voxledger", *map(str, arguments), "--json"]
        settings = os.environ | {"VOXLEDGER_HOME": str(home), "DATABASE_URL": "", "REDIS_URL": ""}
        done = subprocess.run(command, env=settings, capture_output=True, text=True)
        if done.returncode:
            sys.exit(done.stderr)
        return json.loads(done.stdout)

    planted = plant(options.corpus, scratch / f"corpus-{seed}", seed, options.videos)
    voxledger("ingest", scratch / f"corpus-{seed}", "--corpus", "planted")
    voxledger("experiment", options.recipe)
    conflicts = voxledger("conflicts", "--kind", "voice")
    for kind, errors in planted.items():
        if errors:
            queue = [each for each in conflicts if each["summary"].startswith(KINDS[kind])]
            found = len(errors & {each["speakers"][0] for each in queue})
            met = found >= GOAL * len(errors) and len(queue) <= 2 * len(errors)
            verdict = ("goal met" if met else "goal MISSED") if kind == "gender" else ""
            print(
                f"{seed:4}  {kind:8}{len(errors):8}{found:7}{len(queue):7}  {verdict}", flush=True
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, required=True)
    parser.add_argument("--recipe", default="quick")
    parser.add_argument("--home", type=Path, help="a data folder whose cache to use")
    parser.add_argument("--trials", type=int, default=1)
    parser.add_argument("--videos", type=int, default=1)
    options = parser.parse_args()
    print("seed  error    planted  found  queue")
    with tempfile.TemporaryDirectory() as scratch:
        for seed in range(options.trials):
            trial(options, seed, Path(scratch))


if __name__ == "__main__":
    main()
