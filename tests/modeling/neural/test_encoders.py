import json

import numpy as np
import pytest
import torch
import transformers
from numpy.testing import assert_allclose
from safetensors.torch import load_file, save_file

from curation.errors import UserError
from modeling.audio.synthetic import synthesise
from modeling.neural.encoders import Encoder
from modeling.neural.pretrained import find
from modeling.neural.windows import MOST_WINDOWS, RATE, WINDOW_SAMPLES, windows
from tests.modeling.neural.tiny import FAMILIES, save_tiny


def voice(seconds, speaker="a", gender="female"):
    return synthesise(age=30, gender=gender, speaker=speaker, seconds=seconds)


@pytest.fixture(scope="module", params=FAMILIES)
def source(request, tmp_path_factory):
    return find(save_tiny(tmp_path_factory.mktemp("encoder"), request.param))


def test_layers_are_pooled_as_the_stock_call_gives_them(source):
    samples = np.resize(voice(2), (30 if source.family == "whisper" else 2) * RATE)
    inputs = transformers.AutoFeatureExtractor.from_pretrained(source.folder)(
        samples, sampling_rate=RATE, return_tensors="pt"
    )
    model = transformers.AutoModel.from_pretrained(source.folder)
    model = model.encoder if source.family == "whisper" else model
    with torch.no_grad():
        states = torch.cat(model(**inputs, output_hidden_states=True).hidden_states[1:3])
    [found] = Encoder(source, 1, 2, exact=True).embed([samples[None]])
    assert_allclose(found[:, 0], states.mean(dim=1), atol=1e-4)
    assert_allclose(found[:, 1], states.std(dim=1, correction=0), atol=1e-4)


@pytest.mark.parametrize("exact", [True, False])
def test_an_embedding_does_not_depend_on_its_batch(source, exact):
    encoder = Encoder(source, 2, 3, exact=exact)
    clips = [windows(voice(seconds, str(seconds)), RATE) for seconds in (1, 11, 1.1, 2)]
    alone = np.concatenate([encoder.embed([clip]) for clip in clips])
    assert_allclose(encoder.embed(clips), alone, atol=1e-5 if exact else 2e-3)


def test_a_saved_encoder_holds_only_its_layers_and_answers_alike(source, tmp_path):
    encoder, clip = Encoder(source, 1, 2, exact=True), windows(voice(1), RATE)
    encoder.save(tmp_path)
    saved = find(str(tmp_path))
    assert saved.layers == 2
    assert_allclose(Encoder(saved, 1, 2, exact=True).embed([clip]), encoder.embed([clip]))


def test_other_weights_in_the_same_folder_are_another_revision(tmp_path):
    assert find(save_tiny(tmp_path, "wavlm")) != find(save_tiny(tmp_path, "wavlm", seed=1))


def test_missing_weights_are_refused_and_not_left_random(tmp_path):
    save_tiny(tmp_path, "wavlm")
    weights = load_file(tmp_path / "model.safetensors")
    kept = {name: value for name, value in weights.items() if "layers.1.feed" not in name}
    save_file(kept, tmp_path / "model.safetensors")
    with pytest.raises(UserError, match="lacks weights"):
        Encoder(find(str(tmp_path)), 1, 2)


def test_folders_that_hold_no_usable_encoder_are_refused(tmp_path):
    with pytest.raises(UserError, match=r"no config\.json"):
        find(str(tmp_path))
    save_tiny(tmp_path, "wavlm")
    (tmp_path / "model.safetensors").rename(tmp_path / "pytorch_model.bin")
    with pytest.raises(UserError, match="pickled"):
        find(str(tmp_path))
    (tmp_path / "config.json").write_text(json.dumps({"model_type": "bert"}))
    with pytest.raises(UserError, match="is a bert model"):
        find(str(tmp_path))


@pytest.mark.parametrize("through", ["config.json", "model.safetensors.index.json"])
def test_an_encoder_cannot_name_a_pickle_as_its_weights(tmp_path, through):
    save_tiny(folder := tmp_path / "encoder", "wavlm")
    weights = load_file(folder / "model.safetensors")
    torch.save(weights, folder / "adapter_model.bin")
    if through == "config.json":
        said = json.loads((folder / through).read_text())
        said["transformers_weights"] = "adapter_model.bin"
    else:
        (folder / "model.safetensors").rename(folder / "model-1.safetensors")
        said = {"metadata": {}, "weight_map": dict.fromkeys(weights, "adapter_model.bin")}
    (folder / through).write_text(json.dumps(said))
    with pytest.raises(UserError, match="names other files"):
        Encoder(find(str(folder)), 1, 2)


def test_an_encoder_in_several_files_is_read(tmp_path):
    whole = find(save_tiny(tmp_path / "whole", "wavlm"))
    model = transformers.WavLMModel.from_pretrained(whole.folder)
    model.save_pretrained(tmp_path / "split", max_shard_size="10KB")
    transformers.Wav2Vec2FeatureExtractor().save_pretrained(tmp_path / "split")
    assert not (tmp_path / "split" / "model.safetensors").exists()
    clips, sources = [windows(voice(2), RATE)], (whole, find(str(tmp_path / "split")))
    assert_allclose(*(Encoder(source, 1, 2).embed(clips) for source in sources))


def test_gain_and_long_silences_do_not_change_the_windows():
    speech = voice(3.2)
    short, long = (np.pad(speech, seconds * RATE) for seconds in (1, 20))
    assert_allclose(windows(long / 50, RATE), windows(short, RATE), atol=1e-5)


def test_a_long_clip_costs_a_bounded_number_of_windows():
    found = windows(np.tile(voice(3), 100), RATE)
    assert len(found) == MOST_WINDOWS
    assert found.shape[1] <= WINDOW_SAMPLES


def test_whisper_tiny_by_name_tells_voices_apart_in_either_arithmetic(monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", False)
    try:
        source = find("openai/whisper-tiny")
    except UserError as error:
        pytest.skip(str(error))
    voices = [voice(2, speaker, gender) for gender in ("female", "male") for speaker in "ab"]
    clips = [windows(samples, RATE) for samples in voices]
    exact, quick = (Encoder(source, 1, 2, exact=x).embed(clips).reshape(4, -1) for x in (1, 0))
    distances = np.linalg.norm(exact[:, None] - exact, axis=2)
    assert distances.argsort(axis=1)[:, 1].tolist() == [1, 0, 3, 2]
    assert np.linalg.norm(quick - exact, axis=1).max() < 0.1 * distances[0, 1]
