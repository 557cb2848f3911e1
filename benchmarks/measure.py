"""`measure.py FILE COMMAND...` runs the command, and writes its seconds and peak MB to the file.

It is a process of its own because a child's peak counts whatever its parent has ever held.
"""

import resource
import signal
import subprocess
import sys
import time
from pathlib import Path

if __name__ == "__main__":
    started = time.perf_counter()
    with subprocess.Popen(sys.argv[2:]) as child:
        signal.signal(signal.SIGTERM, lambda *_: child.terminate())
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
    Path(sys.argv[1]).write_text(f"{time.perf_counter() - started} {peak}")
    sys.exit(child.returncode)
