"""Looking into a workspace that real processes work on."""

import json
import subprocess
import sys

_START = """
import django, json
django.setup()
from curation.models import *
from tests.workspace import wait_for
"""


def inside(workspace, code):
    """Runs code against the workspace's database, and returns its `result`."""
    command = [sys.executable, "-c", f"{_START}{code}\nprint(json.dumps(result))"]
    return json.loads(subprocess.check_output(command, env=workspace.env, timeout=180))


def outcomes(workspace):
    """Waits until all jobs have ended. Returns their distinct states, with any errors."""
    return inside(
        workspace,
        "wait_for(lambda: not Job.objects.filter(state__in=Job.UNFINISHED))\n"
        "result = sorted({job.state + job.error for job in Job.objects.all()})",
    )
