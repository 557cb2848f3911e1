"""Neural systems, free of Django. See docs/neural.md.

Importing this package loads no PyTorch, so that `require_extra` can speak first.
"""

from importlib.util import find_spec

from curation.errors import UserError


def require_extra(what: str) -> None:
    """Call it before importing a module of this package that uses PyTorch."""
    if not all(map(find_spec, ("torch", "transformers"))):
        raise UserError(
            f"{what} needs PyTorch and transformers. In VoxLedger's folder, run "
            "`pip install '.[neural]'`, or serve with `make run EXTRAS=neural`."
        )
