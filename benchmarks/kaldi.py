"""Finds and runs Kaldi's programs, in the folder named by KALDI_BIN or else on the PATH."""

import os
import shutil
import subprocess
from pathlib import Path

THREAD_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")
HOW_TO_INSTALL = (
    'Install it with `micromamba create -p FOLDER -c conda-forge "kaldi=*=cpu*"` '
    "and set KALDI_BIN to FOLDER/bin."
)


def find(program: str) -> str | None:
    return shutil.which(program, path=os.environ.get("KALDI_BIN") or None)


def available() -> bool:
    return find("compute-mfcc-feats") is not None


def run(program: str, *arguments: str | Path, threads: int = 1) -> str:
    """Run a program to its end with `threads` BLAS threads, and return its output and log."""
    path = find(program)
    if path is None:
        raise SystemExit(f"Kaldi's {program} was not found. {HOW_TO_INSTALL}")
    result = subprocess.run(
        [path, *arguments],
        env=os.environ | dict.fromkeys(THREAD_VARIABLES, str(threads)),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
        check=False,
    )
    if result.returncode:
        raise SystemExit(f"Kaldi's {program} failed:\n{result.stdout[-2000:]}")
    return result.stdout
