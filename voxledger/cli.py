"""The `voxledger` command."""

import gc
import os
import sys


def main() -> None:
    # Imports and labelling make millions of small objects and hardly any cycles. By default a
    # quarter of their time would go into looking for some.
    gc.set_threshold(200_000, 20, 20)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "voxledger.settings")
    from django.core.management import execute_from_command_line

    execute_from_command_line(["voxledger", *sys.argv[1:]])
