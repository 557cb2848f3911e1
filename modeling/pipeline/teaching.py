"""Training a network on the bench: once for any data, watched, and resumed if it was stopped."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from modeling.embeddings.learned import Estimator
from modeling.pipeline.bench import Bench
from modeling.pipeline.store import digest

if TYPE_CHECKING:
    from modeling.neural.training import Monitor


def taught(
    network: Estimator,
    data: object,
    fit: Callable[[Estimator, "Monitor"], object],
    bench: Bench,
    stage: str,
) -> Estimator:
    """`data` names all that `fit` trains on."""
    # Imported here, since checking a recipe needs no PyTorch.
    from modeling.neural.training import Monitor

    key = digest(type(network).__name__, network.get_params(), data)
    checkpoint = bench.store.folder / "checkpoints" / f"{key}.safetensors"
    with bench.stage(stage) as progress:
        monitor = Monitor(progress, bench.show_losses, checkpoint)
        bench.store.fitted(network, data, lambda new: fit(new, monitor))
    checkpoint.unlink(missing_ok=True)
    return network
