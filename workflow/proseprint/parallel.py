"""Threads for the compiled kernels, which release the interpreter lock."""

import os
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor


def thread_count() -> int:
    """`OMP_NUM_THREADS`, which Snakemake sets to a job's share, or else the cores that this process may use."""
    usable = os.process_cpu_count() or 1
    asked = os.environ.get("OMP_NUM_THREADS", "")
    return min(int(asked), usable) or 1 if asked.isdigit() else usable


def thread_map[Item, Result](function: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """A call from within another runs in its caller's thread, so the total never exceeds `thread_count`."""
    items = list(items)
    if thread_count() == 1 or len(items) < 2 or threading.current_thread().name.startswith(__name__):
        return [function(item) for item in items]
    with ThreadPoolExecutor(thread_count(), __name__) as pool:
        return list(pool.map(function, items))
