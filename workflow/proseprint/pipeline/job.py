"""Calls a stage with the arguments of a rule's command."""

import json
import sys
import time
from contextlib import nullcontext
from importlib import import_module
from inspect import signature
from pathlib import Path
from typing import Any

from filelock import FileLock
from pydantic import validate_call

from proseprint.errors import InputError


def main(stage: str, *words: str) -> None:
    """`--name` gives a value or a list of paths, and `--settings` any other arguments as JSON.

    `--shared` lists outputs that another experiment may be making at this moment.
    """
    started, (module, name) = time.perf_counter(), stage.split(".")
    function = getattr(import_module(f"proseprint.pipeline.stages.{module}"), name)
    given: dict[str, list[str]] = {}
    for word in words:
        if word.startswith("--"):
            values = given[word[2:]] = []
        else:
            values.append(word)
    shared, arguments = list(map(Path, given.pop("shared", []))), dict[str, Any]()
    for settings in given.pop("settings", []):
        arguments |= json.loads(settings)
    for key, values in given.items():
        is_list = signature(function).parameters[key].annotation == list[Path]
        arguments[key] = values if is_list else next(iter(values), None)
    try:
        were_there = all(path.exists() for path in shared)
        with FileLock(f"{shared[0]}.lock") if shared else nullcontext():
            if were_there or not all(path.exists() for path in shared):
                validate_call(function)(**arguments)
    except (InputError, OSError) as error:
        sys.exit(f"Error: {error}")
    except MemoryError:
        sys.exit("Error: out of memory.")
    print(f"{name} took {time.perf_counter() - started:.1f} s.")
