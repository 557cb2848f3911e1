"""The product's settings, and a trap that stops a process at a chosen statement.

While the data folder has a file `trap`, the first process whose SQL begins with its text renames
it to `caught`, writes its id there, and waits until that file is gone.
"""

import os
import time
from contextlib import suppress

from django.db.backends.signals import connection_created

from voxledger.settings import *  # noqa: F403
from voxledger.settings import HOME

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


def _trap(execute, sql, *rest):
    with suppress(FileNotFoundError):
        if sql.startswith((HOME / "trap").read_text()):
            (HOME / "trap").rename(HOME / "catching").write_text(str(os.getpid()))
            (HOME / "catching").rename(HOME / "caught")
            while (HOME / "caught").exists():
                time.sleep(0.05)
    return execute(sql, *rest)


def _set_trap(connection, **_):
    if _trap not in connection.execute_wrappers:
        connection.execute_wrappers.append(_trap)


connection_created.connect(_set_trap)
