"""The `voxledger` command."""

import gc
import os
import sys
from importlib.metadata import version

_APPS = ("curation", "modeling")
_ACCOUNTS = {
    "changepassword": "Sets an account's password.",
    "createsuperuser": "Adds a curator's account.",
}


def main() -> None:
    # Imports and labelling make millions of small objects and hardly any cycles. By default a
    # quarter of their time would go into looking for some.
    gc.set_threshold(200_000, 20, 20)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "voxledger.settings")
    try:
        _run(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)


def _run(args: list[str]) -> None:
    if args in (["--version"], ["version"]):
        print(version("voxledger"))
        return
    import django
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import CommandError, execute_from_command_line

    try:
        django.setup()
        if args in ([], ["-h"], ["--help"], ["help"]):
            print(_usage())
            return
        if args[0] in _ACCOUNTS:
            from curation.management.base import ready

            with ready():
                pass
    except (CommandError, ImproperlyConfigured, OSError) as error:
        sys.exit(f"VoxLedger cannot start: {error}")
    execute_from_command_line(["voxledger", *args])


def _usage() -> str:
    from django.core.management import get_commands, load_command_class

    ours = {name: app for name, app in get_commands().items() if app in _APPS}
    purposes = {name: load_command_class(app, name).help for name, app in ours.items()} | _ACCOUNTS
    return "\n".join(
        [
            "usage: voxledger COMMAND [OPTIONS]",
            "",
            *(f"  {name:<17}{purpose}" for name, purpose in sorted(purposes.items())),
            "",
            "Begin with `voxledger serve`. `voxledger COMMAND --help` lists a command's options.",
        ]
    )
