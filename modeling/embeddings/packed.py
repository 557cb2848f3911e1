"""Symmetric float32 matrices in LAPACK's rectangular full packed format.

A packed matrix is a flat array of half the size. Sums of them are therefore plain matrix products
at half the cost, and LAPACK factors and inverts the results where they lie. The routines are
reached through `scipy.linalg.cython_lapack`, because SciPy's Python wrappers hold the GIL.
Every array given here must be C-contiguous.
"""

import ctypes
from functools import cache

import numpy as np
from numba.extending import get_cython_function_address

from modeling.embeddings.types import Floats

_LAYOUT = (b"N", b"L")


def size(order: int) -> int:
    return order * (order + 1) // 2


def add_gram(matrix: Floats, rows: Floats) -> None:
    """Adds rows' rows to `matrix`; `rows` is (any, order)."""
    count, order = rows.shape
    _call("ssfrk", *_LAYOUT, b"N", order, count, 1.0, rows, order, 1.0, matrix)


def factor(matrix: Floats, order: int) -> None:
    """Replaces a positive definite matrix by its Cholesky factor."""
    _checked("spftrf", *_LAYOUT, order, matrix)


def solve(factored: Floats, rows: Floats) -> None:
    """Multiplies `rows`, (any, order), by the inverse of the matrix, in place."""
    count, order = rows.shape
    _checked("spftrs", *_LAYOUT, order, count, factored, rows, order)


def invert(factored: Floats, order: int) -> None:
    """Replaces a Cholesky factor by the inverse of its matrix."""
    _checked("spftri", *_LAYOUT, order, factored)


def unpack(matrix: Floats, order: int) -> Floats:
    """The full (order, order) matrix, in float64."""
    half = np.zeros((order, order), np.float32)
    _checked("stfttr", *_LAYOUT, order, matrix, half, order)
    return (half + np.triu(half, 1).T).astype(np.float64)


@cache
def identity(order: int) -> Floats:
    matrix = np.zeros(size(order), np.float32)
    add_gram(matrix, np.eye(order, dtype=np.float32))
    matrix.setflags(write=False)
    return matrix


def _checked(name: str, *arguments: bytes | float | Floats) -> None:
    status = np.zeros(1, np.intc)
    _call(name, *arguments, ctypes.c_void_p(status.ctypes.data))
    if status[0]:
        raise np.linalg.LinAlgError(f"LAPACK's {name} failed with status {status[0]}.")


def _call(name: str, *arguments: bytes | float | Floats | ctypes.c_void_p) -> None:
    pointers: list[object] = []
    for argument in arguments:
        if isinstance(argument, np.ndarray):
            if argument.dtype != np.float32 or not argument.flags.c_contiguous:
                raise TypeError("Expected a C-contiguous float32 array.")
            pointers.append(argument.ctypes.data)
        elif isinstance(argument, int):
            pointers.append(ctypes.byref(ctypes.c_int(argument)))
        elif isinstance(argument, float):
            pointers.append(ctypes.byref(ctypes.c_float(argument)))
        else:
            pointers.append(argument)
    _routine(name, len(pointers))(*pointers)


@cache
def _routine(name: str, arguments: int) -> "ctypes._CFunctionType":
    address = get_cython_function_address("scipy.linalg.cython_lapack", name)
    return ctypes.CFUNCTYPE(None, *[ctypes.c_void_p] * arguments)(address)
