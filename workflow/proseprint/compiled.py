"""How the hot loops are compiled and cached."""

import atexit
import hashlib
import inspect
import logging
import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
from llvmlite import ir
from numba.core import cgutils, event
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys
from numba.extending import intrinsic

from proseprint.parallel import thread_count


def kernel(function: Callable) -> Any:
    """Compile on first use, keep the machine code on disk, and run without the interpreter lock.

    Numba checks only a function's own file for changes, though kernels call their neighbours. So the cache's
    folder is named after all sources beside it. If it cannot be written, numba takes one in the user's home.
    """
    sources = Path(inspect.getfile(function)).parent
    setting = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(Path(setting or sources / "__pycache__", _checksum(sources)))
    try:
        dispatcher = numba.njit(function, nogil=True, no_cfunc_wrapper=True, error_model="numpy")
        dispatcher._cache = _KernelCache(function)
        return dispatcher
    finally:
        numba.config.CACHE_DIR = setting


class _KernelCache(FunctionCache):
    """Loads machine code without first importing numba's whole compiler, which is a sixth of a short command."""

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        rtsys.initialize(target_context)
        with suppress(OSError):
            return self._load_overload(sig, target_context)


class _FirstCompilation(event.Listener):
    """Says why the first run waits, and has a second process compile the later kernels while this one counts."""

    has_begun = False

    def on_start(self, happening: event.Event) -> None:
        if self.has_begun or not happening.data["dispatcher"].py_func.__module__.startswith("proseprint"):
            return
        self.has_begun = True
        logging.getLogger(__name__).warning(
            "Compiling for this machine. That takes a few seconds, once after an install."
        )
        if thread_count() > 1:
            package, quiet = str(Path(__file__).parents[1]), subprocess.DEVNULL
            environment = os.environ | {"OMP_NUM_THREADS": "1", "PYTHONPATH": package}
            with suppress(OSError):
                command = [sys.executable, "-P", "-m", "proseprint.scorers.warm_up"]
                helper = subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, env=environment)
                atexit.register(helper.wait)
                atexit.register(helper.terminate)  # which is called first

    def on_end(self, happening: event.Event) -> None:
        pass


event.register("numba:compile", _FirstCompilation())
inlined = numba.njit(inline="always")


@intrinsic
def prefetch(typing: Any, array: Any, row: Any) -> Any:
    """Ask the processor to start loading a row of an array."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        values = context.make_array(array)(context, builder, arguments[0])
        indices = [arguments[1], *[cgutils.intp_t(0)] * (array.ndim - 1)]
        address = builder.bitcast(
            cgutils.get_item_pointer(context, builder, array, values, indices), cgutils.voidptr_t
        )
        operands = [address, *map(cgutils.int32_t, (0, 3, 1))]  # to read, into all caches, as data
        kind = ir.FunctionType(ir.VoidType(), [operand.type for operand in operands])
        builder.call(cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0"), operands)
        return context.get_dummy_value()

    return numba.types.none(array, row), emit


@cache
def _checksum(folder: Path) -> str:
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(folder.glob("*.py")))).hexdigest()[:12]
