"""Checksums of the code behind a stage, and of its libraries' versions. They decide what is rebuilt."""

import ast
import hashlib
import json
import re
import sys
from collections.abc import Iterator
from functools import cache
from importlib.machinery import ModuleSpec, PathFinder
from importlib.metadata import version
from pathlib import Path

from pydantic_core import to_jsonable_python

from proseprint.errors import InputError
from proseprint.scorers.base import Scorer
from proseprint.scorers.user_classifier import UserClassifier, locate_module

_IMPORTED = re.compile(r"^\s*(?:lazy )?(?:from|import) (\w+)", re.MULTILINE)
PACKAGE_ROOT = Path(__file__).parents[2]
# Distributions whose names differ from their modules'. `packages_distributions()` would cost each job 0.6 s.
DISTRIBUTIONS = {"bs4": "beautifulsoup4", "faiss": "faiss-cpu", "sklearn": "scikit-learn", "yaml": "pyyaml"}


def as_json(value: object) -> str:
    return json.dumps(to_jsonable_python(value), ensure_ascii=False)


def digest(*values: object) -> str:
    return hashlib.sha256(as_json(values).encode(errors="replace")).hexdigest()[:12]


@cache
def stage_digest(stage: str) -> str:
    """Of a function such as `models.score_posts`, and of the modules whose names it uses."""
    module, name = stage.split(".")
    tree = ast.parse((Path(__file__).with_name("stages") / f"{module}.py").read_bytes())
    functions = {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}
    parts = [functions.pop(name), *(node for node in tree.body if isinstance(node, ast.Assign))]
    used: set[str] = set()
    for part in parts:  # which grows by the functions that they call
        used |= {node.id for node in ast.walk(part) if isinstance(node, ast.Name)}
        parts += [functions.pop(other) for other in sorted(used & functions.keys())]
    return digest(list(map(ast.dump, parts)), code_digest(*(home for own, home in _imports(tree) if own in used)))


def digest_scorer(scorer: Scorer) -> str:
    own = _digest_user_model(scorer.reference) if isinstance(scorer, UserClassifier) else ""
    return code_digest(type(scorer).__module__) + own


@cache
def _digest_user_model(reference: str) -> str:
    """Of the module of a user's model, and of the files beside it that it imports. Nothing in them is run."""
    directory, module = locate_module(reference)
    if not PathFinder.find_spec(package := module.partition(".")[0], [str(directory.resolve()), *sys.path]):
        raise InputError(f"The model {reference} cannot be found: there is no {package}.py, and no such package.")
    found, waiting = dict[str, str](), [package]
    while waiting:
        if (name := waiting.pop()) not in found:
            spec = PathFinder.find_spec(name, [str(directory.resolve()), *sys.path * (name == package)])
            sources = [path.read_bytes() for path in _list_source_files(spec)] if spec else []
            found[name] = hashlib.sha256(b"".join(sources)).hexdigest()
            waiting += (own for source in sources for own in _IMPORTED.findall(source.decode(errors="replace")))
    return digest(sorted(found.items()))


def _list_source_files(spec: ModuleSpec) -> list[Path]:
    if spec.submodule_search_locations is None:
        return [Path(spec.origin or "")]
    return sorted(path for root in spec.submodule_search_locations for path in Path(root).glob("**/*.py"))


def package_digest() -> str:
    paths = (PACKAGE_ROOT / "proseprint").glob("**/*.py")
    return code_digest(*sorted(".".join(path.relative_to(PACKAGE_ROOT).with_suffix("").parts) for path in paths))


@cache
def code_digest(*modules: str) -> str:
    """Of these modules, all that they import, and the data files named after them."""
    found: dict[str, str] = {}
    waiting = list(modules)
    while waiting:
        if (module := waiting.pop()) not in found:
            found[module], imports = _inspect(module)
            waiting += imports
    return digest(sorted(found.items()))


@cache
def _inspect(module: str) -> tuple[str, list[str]]:
    """A library counts by its version."""
    if not module.startswith("proseprint."):
        return "" if module in sys.stdlib_module_names else version(DISTRIBUTIONS.get(module, module)), []
    stem = PACKAGE_ROOT.joinpath(*module.split("."))
    if (stem / "__init__.py").is_file():
        stem /= "__init__"
    if not (source := stem.with_suffix(".py")).is_file():
        return "", []
    files = sorted([*stem.parent.glob(f"{stem.name}.*"), *stem.glob("**/*.*")])
    checksum = hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()
    return checksum, [home for _, home in _imports(ast.parse(source.read_bytes()))]


def _imports(node: ast.AST) -> Iterator[tuple[str, str]]:
    """Each imported name, with a module of ours or a library that it may come from."""
    if isinstance(node, ast.Import | ast.ImportFrom):
        for alias in node.names:
            module = getattr(node, "module", alias.name)
            homes = [module, f"{module}.{alias.name}"] if module.startswith("proseprint") else module.split(".")[:1]
            yield from ((alias.asname or alias.name, home) for home in homes)
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.stmt):
            yield from _imports(child)
