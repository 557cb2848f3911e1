"""What features to compute, and both papers' choices."""

from dataclasses import dataclass
from typing import Literal, get_args

from curation.errors import UserError

Kind = Literal["mfcc", "log_mel"]
Normalisation = Literal["mean", "mean_variance", "none"]


@dataclass(frozen=True, kw_only=True)
class FeatureSettings:
    """Vary a preset with `dataclasses.replace`. Impossible values raise UserError."""

    rate: int = 16_000
    """Hz. Audio is resampled to it; the filters reach half of it unless `high_hz` is set."""
    kind: Kind = "mfcc"
    frame_ms: float = 25
    shift_ms: float = 10
    preemphasis: float = 0.97
    filters: int = 30
    low_hz: float = 20
    high_hz: float | None = None
    coefficients: int = 24
    """Counted from c0. Log-mel features ignore it."""
    deltas: bool = False
    speech_only: bool = True
    normalisation: Normalisation = "mean"
    """Over each clip's kept frames."""

    def __post_init__(self) -> None:
        rules = {
            f"kind must be one of {', '.join(get_args(Kind))}": self.kind in get_args(Kind),
            f"normalisation must be one of {', '.join(get_args(Normalisation))}": (
                self.normalisation in get_args(Normalisation)
            ),
            "rate must be from 4000 to 96000 Hz": 4_000 <= self.rate <= 96_000,
            "frame_ms must be from 5 to 200": 5 <= self.frame_ms <= 200,
            "shift_ms must be from 1 to frame_ms": 1 <= self.shift_ms <= self.frame_ms,
            "preemphasis must be at least 0 and under 1": 0 <= self.preemphasis < 1,
            "filters must be from 1 to 256": 1 <= self.filters <= 256,
            "low_hz and high_hz must rise from 0 to at most half the rate": (
                0 <= self.low_hz < self.top_hz <= self.rate / 2
            ),
            "coefficients must be from 1 to the number of filters": (
                self.kind != "mfcc" or 1 <= self.coefficients <= self.filters
            ),
        }
        if broken := [rule for rule, holds in rules.items() if not holds]:
            raise UserError(f"Feature settings: {'; '.join(broken)}.")

    @property
    def dims(self) -> int:
        static = self.coefficients if self.kind == "mfcc" else self.filters
        return 2 * static if self.deltas else static

    @property
    def top_hz(self) -> float:
        return self.rate / 2 if self.high_hz is None else self.high_hz

    @property
    def frame_samples(self) -> int:
        return round(self.rate * self.frame_ms / 1000)

    @property
    def shift_samples(self) -> int:
        return round(self.rate * self.shift_ms / 1000)

    @property
    def fft_size(self) -> int:
        return 1 << (self.frame_samples - 1).bit_length()


PRESETS = {
    "enrichment": FeatureSettings(filters=30, coefficients=24),
    # That paper's speech is from telephones. It does not give its number of filters.
    "supervised-ivector": FeatureSettings(rate=8_000, coefficients=18, deltas=True),
}
