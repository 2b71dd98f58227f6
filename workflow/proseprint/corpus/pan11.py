"""The PAN'11 author identification corpus (Argamon and Juola 2011, doi:10.5281/zenodo.3713245)."""

import re
from collections.abc import Iterable, Iterator
from xml.sax.saxutils import quoteattr

from proseprint.corpus.files import File
from proseprint.corpus.legacy_text import read_legacy_text
from proseprint.corpus.posts import Post
from proseprint.errors import InputError

TRUTH = "GroundTruth"
FILE_NAME = re.compile(rf"({TRUTH})?(Large|Small|Verify\d+)\+?(Train|Valid|Test)\+?\.xml")
UNKNOWN = "unknown"

_TEXT = re.compile(r'<text\s+file="([^"]*)"\s*>')
_AUTHOR = re.compile(r'\s*<author\s+id="([^"]*)"')
_END = re.compile(r"</(training|testing|results)>\s*\Z")


def read_pan11(files: list[File]) -> Iterator[Post]:
    """Every training and evaluation text, with the set's name as its source and its author from the ground truth.

    The files look like XML, but their bodies hold bare `&` and `<`. Tags like `<NAME/>` are part of the text.
    """
    sets: dict[str, tuple[File, str]] = {}
    for file in files:
        content = read_legacy_text(file)
        first, first_content = sets.setdefault(file.base_name.removesuffix(".xml"), (file, content))
        if content != first_content:
            raise InputError(f"{first.place} and {file.place} have the same name but differ.")
    for name, (file, content) in sorted(sets.items()):
        if not name.startswith(TRUTH):
            posts = [_post(file, name, *entry) for entry in _entries(file, content).items()]
            yield from _with_truth(posts, file, *sets[TRUTH + name]) if TRUTH + name in sets else posts


def _entries(file: File, content: str) -> dict[str, str]:
    _, *pieces = _TEXT.split(content)
    entries: dict[str, str] = {}
    for name, entry in zip(pieces[::2], pieces[1::2], strict=True):
        if name in entries:
            raise InputError(f"{file.place} holds the text {name} twice.")
        if "</text>" not in entry:
            raise InputError(f"{file.place} is cut off in the text {name}.")
        entries[name] = entry
    if not entries or not _END.search(content[-1000:]):
        raise InputError(f"{file.place} is cut off " + (f"after the text {pieces[-2]}." if pieces else "or empty."))
    return entries


def _author(file: File, name: str, entry: str) -> str:
    if not (match := _AUTHOR.match(entry)):
        raise InputError(f"{file.place} names no author for the text {name}.")
    return match[1]


def _post(file: File, source: str, name: str, entry: str) -> Post:
    body, closed, _ = entry.partition("<body>")[2].rpartition("</body>")
    if not closed:
        raise InputError(f"{file.place} has no whole body for the text {name}.")
    return Post(name, body, _author(file, name, entry) if source.endswith("Train") else None, source=source)


def _with_truth(posts: list[Post], file: File, truth_file: File, content: str) -> list[Post]:
    truth = _entries(truth_file, content)
    names = {post.id for post in posts}
    for lacking, other, missing in ((truth_file, file, names - set(truth)), (file, truth_file, set(truth) - names)):
        if missing:
            raise InputError(f"{lacking.place} lacks the text {min(missing)}, which {other.base_name} has.")
    return [post._replace(author=_author(truth_file, post.id, truth[post.id])) for post in posts]


def results_xml(answers: Iterable[tuple[str, str]]) -> str:
    """(text, author) pairs in the format of the ground truth. An empty author is written as `unknown`."""
    texts = (
        f"<text file={quoteattr(name)}>\n <author id={quoteattr(author or UNKNOWN)}/>\n</text>\n"
        for name, author in answers
    )
    return f"<results>\n{''.join(texts)}</results>\n"
