"""The attribution problems of PAN 2018 and 2019 (Kestemont et al.): a folder each, with a `problem-info.json`."""

import json
import posixpath
from collections.abc import Iterator

from proseprint.corpus.files import File
from proseprint.corpus.posts import Post
from proseprint.corpus.reading import Reader
from proseprint.errors import InputError

INFO, TRUTH = "problem-info.json", "ground-truth.json"
OUTSIDER = "<UNK>"
KNOWN, QUESTIONED = "[known]", "[questioned]"  # the end of a post's source. An open set adds `+`


def split_off_problems(files: list[File]) -> tuple[dict[str, dict[str, File]], list[File]]:
    """Each problem's files by their paths within it, and the files that belong to none."""
    problems: dict[str, dict[str, File]] = {
        posixpath.dirname(file.name): {} for file in files if file.base_name == INFO
    }
    rest = []
    for file in files:
        parent = posixpath.dirname(file.name)
        folder = parent if parent in problems else posixpath.dirname(parent)
        if folder in problems:
            problems[folder][posixpath.relpath(file.name, folder or ".")] = file
        elif not (problems and file.base_name == "collection-info.json"):
            rest.append(file)
    return problems, rest


def read_problems(problems: dict[str, dict[str, File]], reader: Reader) -> Iterator[Post]:
    """Candidates' names repeat from problem to problem, so an author's name starts with the problem's folder."""
    for folder, files in problems.items():
        texts = {name: reader.text(file) for name, file in files.items() if name.endswith((".txt", ".json"))}
        questioned, candidates, truth = _layout(files, texts)
        is_open = OUTSIDER in truth.values()
        for name in sorted(name for name in texts if name.endswith(".txt")):
            inside, base_name = posixpath.split(name)
            if inside == questioned:
                if truth and base_name not in truth:
                    raise InputError(f"{files[TRUTH].place} does not name the author of {base_name}.")
                author, source = truth.get(base_name), QUESTIONED + "+" * is_open
            elif inside in candidates:
                author, source = inside, KNOWN
            else:
                continue
            author = author and posixpath.join(folder, author)
            yield Post(files[name].name, texts[name], author, source=posixpath.join(folder, source))


def _layout(files: dict[str, File], texts: dict[str, str]) -> tuple[str, set[str], dict[str, str]]:
    """The folder of questioned texts, those of the candidates, and each questioned text's author if it is given."""
    name = INFO
    try:
        info = json.loads(texts[INFO])
        questioned = info["unknown-folder"]
        candidates = {entry["author-name"] for entry in info["candidate-authors"]}
        name = TRUTH
        entries = json.loads(texts[TRUTH])["ground_truth"] if TRUTH in texts else []
        return questioned, candidates, {entry["unknown-text"]: str(entry["true-author"]) for entry in entries}
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(
            f"{files[name].place} is not as PAN 2018 has it ({type(error).__name__}: {error})."
        ) from error
