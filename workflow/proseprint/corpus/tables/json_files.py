"""JSON Lines, and JSON that holds a list of records. Both are streamed."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from itertools import chain, islice
from typing import IO

import msgspec
lazy import ijson

from proseprint.corpus.files import File
from proseprint.corpus.posts import Post
from proseprint.corpus.reading import Reader
from proseprint.corpus.tables.columns import NoTexts, Record, get_nested
from proseprint.corpus.tables.records import FIRST_RECORDS, holds_posts, record_posts
from proseprint.errors import InputError

NESTED_LISTS = (".messages.item", ".answers.item", ".comments.item")
MAX_LISTS = 20  # in one object, since each takes a pass over the file
START = 2**20  # characters, in which a first line of JSON Lines ends
_ASSIGNMENT = re.compile(r"\s*window\.YTD\.[\w.]+ *= *")  # how an X archive makes a script of its JSON
# Each with its keys as the platform orders them, or sorted.
_REDDIT_LISTING = re.compile(
    r'\[?\s*\{\s*(?:"kind"\s*:\s*"Listing"|"data"\s*:\s*\{[^{}\[]*"children"\s*:\s*\[\s*\{\s*"data")'
)
_PHPMYADMIN_HEADER = re.compile(r'\[\s*\{(?=[^{}]*"version")[^{}]*"type"\s*:\s*"header"')
_STRICT_DECODER = msgspec.json.Decoder(float_hook=str)  # so that an ID keeps its digits
# JavaScript cuts strings between an emoji's two halves, and Python writes NaN. The quick parsers take neither.
_NOT_STRICT = re.compile(r'\\\\|\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f]..)|(?<=[^\\]": )(NaN)(?=[,}\r\n])', re.I)


def read_json_lines(file: File, reader: Reader) -> Iterator[Post]:
    is_list = next(reader.lines(file), "").lstrip().startswith("[")
    return record_posts(
        records_at(file, reader, "item") if is_list else _lines(file, reader), file, file.source, reader
    )


def _lines(file: File, reader: Reader) -> Iterator[Record]:
    for number, line in enumerate(reader.lines(file), 1):
        try:
            record = _STRICT_DECODER.decode(line)
        except ValueError, RecursionError:
            if line.isspace():
                continue
            record = _lenient(line, f"{file.place}, line {number}")
        if not isinstance(record, dict):
            raise InputError(f"{file.place}, line {number} is not a JSON object.")
        if "data" in record and ("includes" in record or "meta" in record) and "text" not in record:
            yield from _list_page_records(record)
        elif record.get("kind") == "Listing" and "data" in record:
            yield from _list_reddit_records(record)
        else:
            yield record


def _list_page_records(page: Record) -> Iterator[Record]:
    """A response of X's API has its posts under `data`, and their authors apart under `includes`."""
    users = get_nested(page, ("includes", "users"))
    by_id = (
        {str(user.get("id")): user for user in users if isinstance(user, dict)} if isinstance(users, list) else {}
    )
    for record in page["data"] if isinstance(page["data"], list) else [page["data"]]:
        if isinstance(record, dict):
            author = by_id.get(str(record.get("author_id")))
            yield {"author": author, "referenced_tweets": None} | record if author else record


def _list_reddit_records(thing: object) -> Iterator[Record]:
    """Reddit's API wraps each comment (t1) and submission (t3), and nests the replies in their parent."""
    if isinstance(thing, list):
        yield from chain.from_iterable(map(_list_reddit_records, thing))
    elif isinstance(thing, dict) and isinstance(data := thing.get("data"), dict):
        if thing.get("kind") in ("t1", "t3"):
            yield data
        yield from _list_reddit_records(data.get("children") or data.get("replies"))


def _lenient(line: str, place: str) -> object:
    try:
        return json.loads(line, parse_float=str)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{place} is not JSON: {getattr(error, 'msg', error)}.") from error


def read_json(file: File, reader: Reader) -> Iterator[Post]:
    """A list of records, an object that holds such lists, a single record, or JSON Lines under the wrong name."""
    with reader.open(file) as stream:
        first, _, rest = (start := stream.read(START).lstrip()).partition("\n")
    if _REDDIT_LISTING.match(start) and not rest.startswith("{"):  # it has a few hundred posts at most
        with _parsing(file, reader) as strict:
            yield from record_posts(_list_reddit_records(next(ijson.items(strict, ""))), file, file.source, reader)
    elif _PHPMYADMIN_HEADER.match(start):
        has_text = cache(lambda names: holds_posts(names, reader))
        rows = (row for row in records_at(file, reader, "item.data.item") if has_text(tuple(row)))
        yield from record_posts(rows, file, file.source, reader)
    elif not start.startswith("{"):
        yield from record_posts(records_at(file, reader, "item"), file, file.source, reader)
    elif first.rstrip().endswith("}") and rest.lstrip().startswith("{"):
        yield from read_json_lines(file, reader)
    else:
        lists = {name: list(islice(records_at(file, reader, name), FIRST_RECORDS)) for name in _lists(file, reader)}
        if "includes.users.item" in lists and "data.item" in lists:  # a page has a few hundred posts at most
            page = next(records_at(file, reader, ""))
            yield from record_posts(_list_page_records(page), file, file.source, reader)
            return
        taken = [name for name, records in lists.items() if holds_posts(chain(*records), reader)]
        taken = [name for name in taken if name] or taken  # the object itself is a post only if it holds none
        for name in taken or list(lists)[:1] or [""]:
            source = f"{file.source}[{name.removesuffix('.item')}]" if len(taken) > 1 else file.source
            yield from record_posts(records_at(file, reader, name), file, source, reader)
        for name in lists:
            if name and name not in taken and not any(other.startswith(name) for other in taken):
                reader.tally.skipped.add(
                    "list(s) with no text column", f"{name.removesuffix('.item')} in {file.name}"
                )


def _lists(file: File, reader: Reader) -> list[str]:
    """The outermost lists of objects, and NESTED_LISTS anywhere. The empty name is for a text of its own."""
    found: dict[str, None] = {}
    with _parsing(file, reader) as stream:
        for prefix, event, _ in ijson.parse(stream):
            if event == "start_map" and prefix.endswith(".item") and prefix not in found:
                if prefix.split(".").count("item") == 1 or prefix.endswith(NESTED_LISTS):
                    found[prefix] = None
                if len(found) > MAX_LISTS:
                    raise NoTexts(f"{file.place} holds over {MAX_LISTS} lists, the limit. Join them into one.")
            elif prefix == (reader.options.text or "text") and event == "string":
                found[""] = None
    return list(found)


def records_at(file: File, reader: Reader, prefix: str) -> Iterator[Record]:
    """A bare string is a text, if the user named the file. An X archive wraps each record in an object."""
    with _parsing(file, reader) as stream:
        for number, record in enumerate(ijson.items(stream, prefix), 1):
            if isinstance(record, str) and file.alone:
                record = {"text": record}
            if not isinstance(record, dict):
                raise NoTexts(f"{file.place}: item {number} is not a JSON object.")
            yield next(iter(record.values())) if stream.is_script and len(record) == 1 else record


@contextmanager
def _parsing(file: File, reader: Reader) -> Iterator[_Strict]:
    with reader.open(file) as stream:
        try:
            yield _Strict(stream)
        except (ijson.JSONError, ArithmeticError) as error:
            reason = str(error).partition("\n")[0].rstrip(".")
            raise InputError(f"{file.place} is cut off or is not JSON: {reason}.") from error


class _Strict:
    """A text stream as the strict JSON in UTF-8 that ijson takes."""

    def __init__(self, stream: IO[str]) -> None:
        self._stream, start = stream, stream.read(200)
        self._rest = _ASSIGNMENT.sub("", start, 1)
        self.is_script = self._rest != start

    def read(self, size: int) -> bytes:
        """Up to the last comma read, so that no escape is cut in two."""
        if not size:
            return b""
        text = self._rest + (more := self._stream.read(size))
        end = (more and text.rfind(",") + 1) or len(text)
        text, self._rest = text[:end], text[end:]
        if "\\ud" in text or "\\uD" in text or "NaN" in text:
            text = _NOT_STRICT.sub(
                lambda found: "\ufffd" if found[1] else "null" if found[2] == "NaN" else found[0], text
            )
        return text.encode()
