"""The one training loop: seeded, checkpointed, resumable and cancellable."""

import json
import math
import time
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np
import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from curation.errors import UserError
from modeling.embeddings.types import Integers, Progress
from modeling.neural.hardware import device

Network = TypeVar("Network", bound=nn.Module)

CHECKPOINT_SECONDS = 60
WARM_UP_SHARE = 0.1
WEIGHT_DECAY = 0.05
MAX_GRADIENT_NORM = 5.0


@dataclass(frozen=True)
class Monitor:
    """How a caller follows one training. Either callback may raise to cancel it."""

    progress: Progress | None = None
    losses: Callable[[list[float]], object] | None = None
    """Given the mean loss of each epoch so far, after each epoch and on resuming."""
    checkpoint: Path | None = None
    """A file for this network on these data alone. Training goes on from it if it exists."""


class Schedule(NamedTuple):
    examples: int
    epochs: int
    batch_size: int
    learning_rate: float
    seed: int

    @property
    def batches(self) -> int:
        """In an epoch. They are of nearly equal size, since batch normalisation needs company."""
        return max(1, self.examples // self.batch_size)

    @property
    def steps(self) -> int:
        return self.epochs * self.batches

    def rate(self, step: int) -> float:
        rising = min(1.0, (step + 1) / (WARM_UP_SHARE * self.steps))
        return self.learning_rate * rising * (1 + math.cos(math.pi * step / self.steps)) / 2


def train(
    build: Callable[[], Network],
    loss: Callable[[Network, Integers, np.random.Generator], Tensor],
    schedule: Schedule,
    monitor: Monitor,
) -> tuple[Network, list[float]]:
    """The trained network, and each epoch's mean loss.

    `loss` is given the rows of a batch, and must draw only from the generator beside them. That is
    seeded by the step, so a resumed training ends where an unbroken one would.
    """
    with torch.random.fork_rng():
        torch.manual_seed(schedule.seed)
        state = _State(network := build().to(device()), monitor.checkpoint)
    if state.losses and monitor.losses:
        monitor.losses(state.losses)
    for epoch in range(len(state.losses), schedule.epochs):
        order = np.random.default_rng([schedule.seed, epoch]).permutation(schedule.examples)
        for rows in np.array_split(order, schedule.batches)[state.step % schedule.batches :]:
            random = np.random.default_rng([schedule.seed, epoch, state.step + 1])
            state.descend(loss(network, rows, random), schedule)
            _report(state, schedule, monitor)
    return network.eval(), state.losses


def _report(state: "_State", schedule: Schedule, monitor: Monitor) -> None:
    # Between steps the state is whole, so whatever stops the work here can keep it.
    try:
        if monitor.losses and state.step % schedule.batches == 0:
            monitor.losses(state.losses)
        if monitor.progress:
            monitor.progress(state.step, schedule.steps)
    except BaseException:
        state.save()
        raise
    if state.step == schedule.steps or time.monotonic() > state.saved_at + CHECKPOINT_SECONDS:
        state.save()


class _State:
    """All that a checkpoint holds."""

    def __init__(self, network: nn.Module, path: Path | None) -> None:
        self.network, self.path = network, path
        self.optimiser = torch.optim.AdamW(
            network.parameters(), weight_decay=WEIGHT_DECAY, fused=True
        )
        self.step, self.epoch_loss = 0, 0.0
        self.losses: list[float] = []
        self.saved_at = time.monotonic()
        if path and path.exists():
            self._load(path)

    def descend(self, loss: Tensor, schedule: Schedule) -> None:
        if not math.isfinite(value := loss.item()):
            raise UserError("Training diverged. Try a lower learning_rate.")
        self.optimiser.zero_grad()
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(self.network.parameters(), MAX_GRADIENT_NORM)
        self.optimiser.param_groups[0]["lr"] = schedule.rate(self.step)
        self.optimiser.step()
        self.step += 1
        self.epoch_loss += value / schedule.batches
        if self.step % schedule.batches == 0:
            self.losses, self.epoch_loss = [*self.losses, self.epoch_loss], 0.0

    def save(self) -> None:
        if self.path is None:
            return
        tensors = dict(self.network.state_dict())
        for number, moments in self.optimiser.state_dict()["state"].items():
            tensors |= {f"{number}/{name}": value for name, value in moments.items()}
        place = json.dumps([self.step, self.epoch_loss, self.losses])
        self.path.parent.mkdir(parents=True, exist_ok=True)
        partial = self.path.with_name(f"{uuid.uuid4().hex}.partial")
        save_file(tensors, partial, {"place": place})
        partial.replace(self.path)
        self.saved_at = time.monotonic()

    def _load(self, path: Path) -> None:
        with safe_open(path, "pt") as file:
            self.step, self.epoch_loss, self.losses = json.loads(file.metadata()["place"])
        tensors = load_file(path)
        self.network.load_state_dict({name: tensors[name] for name in self.network.state_dict()})
        saved = self.optimiser.state_dict()
        for key, value in tensors.items():
            if "/" in key:
                number, name = key.split("/")
                saved["state"].setdefault(int(number), {})[name] = value
        self.optimiser.load_state_dict(saved)
