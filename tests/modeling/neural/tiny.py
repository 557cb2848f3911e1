"""Encoders with a few thousand random weights, saved as a hub would hold them."""

import torch
import transformers

SMALL_WAVE = {
    "hidden_size": 16,
    "num_hidden_layers": 3,
    "num_attention_heads": 2,
    "intermediate_size": 32,
    "conv_dim": (8,) * 7,
    "num_conv_pos_embeddings": 16,
    "num_conv_pos_embedding_groups": 2,
}
WAVE_MODELS = {
    "wav2vec2": ("Wav2Vec2ForCTC", {}),
    "wavlm": ("WavLMModel", {}),
    "wavlm-stable": ("WavLMModel", {"do_stable_layer_norm": True, "feat_extract_norm": "layer"}),
    "hubert": ("HubertModel", {}),
}
FAMILIES = ["whisper", *WAVE_MODELS]


def save_tiny(folder, family="whisper", seed=0):
    torch.manual_seed(seed)
    if family == "whisper":
        config = transformers.WhisperConfig(
            d_model=16,
            encoder_layers=3,
            decoder_layers=1,
            encoder_attention_heads=2,
            decoder_attention_heads=2,
            encoder_ffn_dim=32,
            decoder_ffn_dim=32,
            init_std=0.1,
        )
        model = transformers.WhisperForConditionalGeneration(config)
        front = transformers.WhisperFeatureExtractor()
    else:
        name, options = WAVE_MODELS[family]
        kind = getattr(transformers, name)
        model = kind(kind.config_class(**SMALL_WAVE, **options))
        front = transformers.Wav2Vec2FeatureExtractor()
    # Already rounded, so that the stock call can serve as an exact reference.
    model.bfloat16().float().save_pretrained(folder)
    front.save_pretrained(folder)
    return str(folder)
