"""An embedding's `features`: a preset, and what differs from it."""

from dataclasses import replace
from typing import Annotated, Self

from pydantic import model_validator

from curation.errors import UserError
from modeling.audio.settings import PRESETS, FeatureSettings, Kind, Normalisation
from modeling.recipes.fields import Spec, one_of


class Features(Spec):
    preset: Annotated[str, one_of(PRESETS)] = "enrichment"
    rate: int | None = None
    kind: Kind | None = None
    frame_ms: float | None = None
    shift_ms: float | None = None
    preemphasis: float | None = None
    filters: int | None = None
    low_hz: float | None = None
    high_hz: float | None = None
    coefficients: int | None = None
    deltas: bool | None = None
    speech_only: bool | None = None
    normalisation: Normalisation | None = None

    def at(self, rate: int) -> FeatureSettings:
        """For audio that fills `rate`, which lowers a preset's rate but not one that is given."""
        preset = PRESETS[self.preset]
        given = self.model_dump(exclude={"preset"}, exclude_none=True)
        return replace(preset, **{"rate": min(rate, preset.rate), **given})

    @model_validator(mode="after")
    def _possible(self) -> Self:
        try:
            self.at(PRESETS[self.preset].rate)
        except UserError as error:
            raise ValueError(str(error).partition(": ")[2].rstrip(".")) from None
        return self
