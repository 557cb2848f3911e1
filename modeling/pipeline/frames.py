"""Frames of features in a recipe, for networks to train on, with or without augmentation."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from pydantic import model_validator

from modeling.audio import FeatureSettings, UnusableClip, decode, features
from modeling.embeddings.types import Floats, Utterances
from modeling.neural.augmentation import TRACKS, Augmenter, read_musan
from modeling.pipeline.bench import Bench
from modeling.pipeline.embedding import Embedding, Extractor
from modeling.pipeline.store import digest
from modeling.pipeline.voices import Lesson, Voice
from modeling.recipes.features import Features
from modeling.recipes.fields import LocalPath

WITHOUT_MUSAN = (
    "Augmentation was done without MUSAN: the extra tracks have generated noise, and babble from "
    "training speakers. The first paper used MUSAN."
)


class Material(NamedTuple):
    """`voices` has the voice behind each utterance, and `key` names all of their content."""

    utterances: Utterances
    voices: list[Voice]
    key: str


class Frames(Embedding):
    """A predictor that takes vectors gets the frames' means and deviations."""

    features: Features = Features()
    augment: bool = False
    musan: LocalPath | None = None

    @model_validator(mode="after")
    def _augmented(self) -> Self:
        if self.musan and not self.augment:
            raise ValueError("musan is of use only with augment = true")
        return self

    def notes(self) -> list[str]:
        return [WITHOUT_MUSAN] if self.augment and not self.musan else []

    def prepare(self, voices: Sequence[Voice], bench: Bench) -> dict[str, str]:
        if self.musan:
            read_musan(Path(self.musan))
        return bench.listen(voices, self.features.at(bench.rate))

    def fit(self, lesson: Lesson, bench: Bench) -> Extractor:
        return FrameModel(self.features.at(bench.rate))

    def material(self, voices: list[Voice], lesson: Lesson, bench: Bench) -> Material:
        """For training only: each voice as it is, then the extra tracks."""
        cache, keys = bench.features(self.features.at(bench.rate)), bench.keys(voices)
        clean = cache.sequence([voice.clip for voice in voices])
        if not self.augment:
            return Material(clean, voices, digest(cache.settings_key, keys))
        musan = read_musan(Path(self.musan)) if self.musan else None
        talkers = {voice.person: voice for voice in lesson.pool}
        clips = {person: voice.clip for person, voice in talkers.items()}
        augmenter = Augmenter(cache.settings.rate, musan=musan, voices=clips, seed=lesson.seed)
        noises: object = (
            [(str(path), path.stat().st_size) for part in musan for path in part]
            if musan
            else bench.keys([talkers[person] for person in augmenter.voices])
        )
        folder = bench.store.folder / "augmented" / digest(cache.settings_key, noises, lesson.seed)
        paths = [[folder / key[:2] / f"{key}-{n}.npy" for n in range(TRACKS)] for key in keys]
        with bench.stage("augmentation") as progress:
            for done, (voice, key, own) in enumerate(zip(voices, keys, paths, strict=True)):
                progress(done, len(voices))
                if not all(path.exists() for path in own):
                    made = _tracks(voice, key, augmenter, cache.settings) or TRACKS * [clean[done]]
                    for path, frames in zip(own, made, strict=True):
                        with bench.store.writing(path) as file:
                            np.save(file, frames)
        extra = [path for own in paths for path in own]
        owners = [*voices, *(voice for voice in voices for _ in range(TRACKS))]
        return Material(_Tracks(clean, extra), owners, digest(folder.name, keys))


def _tracks(
    voice: Voice, key: str, augmenter: Augmenter, settings: FeatureSettings
) -> list[Floats]:
    """None at all where the noise drowns a clip that had barely enough speech."""
    path, start, end = voice.clip
    samples = decode(path, settings.rate, start, end)
    tracks = augmenter.tracks(samples, utterance=key, speaker=voice.person)
    try:
        return [features(track, settings) for track in tracks]
    except UnusableClip:
        return []


@dataclass
class _Tracks:
    clean: Utterances
    extra: list[Path]

    def __len__(self) -> int:
        return len(self.clean) + len(self.extra)

    def __getitem__(self, index: int, /) -> Floats:
        beyond = index - len(self.clean)
        return self.clean[index] if beyond < 0 else np.asarray(np.load(self.extra[beyond]))


@dataclass
class FrameModel(Extractor):
    settings: FeatureSettings

    def prepare(self, voices: Sequence[Voice], bench: Bench) -> dict[str, str]:
        return bench.listen(voices, self.settings)

    def frames(self, voices: Sequence[Voice], bench: Bench) -> Sequence[Floats]:
        return bench.features(self.settings).sequence([voice.clip for voice in voices])

    def embed(self, voices: Sequence[Voice], bench: Bench) -> Floats:
        each = self.frames(voices, bench)
        return np.array([np.hstack([frames.mean(axis=0), frames.std(axis=0)]) for frames in each])

    def facts(self) -> dict[str, Any]:
        return {"features": self.settings.kind, "rate": self.settings.rate}
