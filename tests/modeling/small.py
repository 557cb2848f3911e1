"""A corpus of synthetic voices and a recipe, both as small as a test can use."""

from pathlib import Path

from modeling.audio import Clip
from modeling.audio.synthetic import synthesise, write_wav
from modeling.pipeline.voices import Holdings, Voice
from modeling.recipes.fields import Origin
from modeling.recipes.parsing import parse

SPEAKERS = [
    (f"s{n:02}", ("female", "male")[n % 2], 20 + n * 37 % 60, "test" if n % 5 > 2 else "train")
    for n in range(30)
]
CLIPS = ("a", "b")

RECIPE = """
title = "Small"
protocol.folds = 2

[embeddings.iv]
kind = "ivector"
gaussians = 4
dimensions = 8
scale = false
iterations = 2
ubm_iterations = 1

[[tables]]
title = "Age"
task = "age"
embeddings = ["iv"]
predictors = ["ridge", "linear"]

[[tables]]
title = "Gender"
task = "gender"
embeddings = ["iv"]
predictors = ["logistic"]
across = true
"""


def write_corpus(folder):
    for code, gender, age, _ in SPEAKERS:
        for clip in CLIPS:
            samples = synthesise(age=age, gender=gender, speaker=code, clip=clip, seconds=1.2)
            write_wav(folder / "audio" / code / "talk" / f"{clip}.wav", samples)
    rows = "".join(f"{','.join(map(str, row))}\n" for row in SPEAKERS)
    (folder / "speakers.csv").write_text(f"speaker_id,gender,age,split\n{rows}")
    return folder


def holdings(folder, name="small", speakers=SPEAKERS):
    voices = [
        Voice(
            id=f"{name}/{code}/talk/{clip}",
            speaker=f"{name}/{code}",
            person=f"{name}/{code}",
            clip=Clip(str(folder / "audio" / code / "talk" / f"{clip}.wav")),
            age=age,
            gender=gender,
        )
        for code, gender, age, _ in speakers
        for clip in CLIPS
    ]
    return Holdings(voices, {"default": {f"{name}/{code}": side for code, *_, side in speakers}})


def recipe(text=RECIPE, folder=Path()):
    return parse(text, Origin(folder))
