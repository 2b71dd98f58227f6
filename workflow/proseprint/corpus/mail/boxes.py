"""Mailboxes (RFC 4155) and single messages."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from proseprint.corpus.files import MAX_DOCUMENT_BYTES, File
from proseprint.corpus.mail.messages import identify_sender, parse_headers, read_message
from proseprint.corpus.posts import Post, numbered
from proseprint.corpus.reading import Reader
from proseprint.errors import InputError

BOM, HEADER_BYTES = b"\xef\xbb\xbf", 2**16
MAILBOXES = {"cur", "new", "inbox", "sent", "sent items", "sent mail", "outbox", "archive", "trash", "junk", "spam"}
# The separator has many forms, and not all programs escape prose that starts alike. A header follows a true one.
_USUAL_SEPARATOR = re.compile(rb"From +(?:-|.*\d\d:\d\d.* \d{4}\b.*)?\s*$")
_HEADER = re.compile(rb"[!-9;-~]+:")
_FIRST_HEADER = re.compile(
    rb"(?:From|Date|Received|Return-Path|Delivered-To|Message-ID|MIME-Version|X-[\w-]+):", re.I
)
_ESCAPED = re.compile(rb">+From ")


def read_mbox(file: File, reader: Reader) -> Iterator[Post]:
    for number, message in enumerate(_messages(file), 1):
        yield from read_message(
            message, numbered(file.source, number), f"{file.place}, message {number}", file, reader
        )


def read_eml(file: File, reader: Reader) -> Iterator[Post]:
    for post in read_message(file.read(MAX_DOCUMENT_BYTES).removeprefix(BOM), file.name, file.place, file, reader):
        is_personal = file.folder in reader.personal_directories
        yield post._replace(id=file.name, author=file.folder if is_personal else post.author)


def find_personal_directories(files: Iterable[File]) -> set[str]:
    """The outermost directories that hold the saved messages of one sender, who has none elsewhere.

    Such a name may stand for the address, so that the person's documents beside the messages have the same author.
    """
    pairs = {
        (file.folder, identify_sender(parse_headers(file.start(HEADER_BYTES).removeprefix(BOM))))
        for file in files
        if file.name.lower().endswith(".eml")
    }
    sender_counts, directory_counts = Counter(own for own, _ in pairs), Counter(sender for _, sender in pairs)
    return {
        directory
        for directory, sender in pairs
        if directory and directory.lower() not in MAILBOXES and sender_counts[directory] == 1
        if not sender or directory_counts[sender] == 1
    }


def read_emlx(file: File, reader: Reader) -> Iterator[Post]:
    """Apple Mail puts a message's length before it, and its own notes after it."""
    length, _, rest = file.read(MAX_DOCUMENT_BYTES).partition(b"\n")
    if not re.fullmatch(rb"\d{1,12}\s*", length):
        raise InputError(f"{file.place} does not start with its length, as a message of Apple Mail does.")
    yield from read_message(rest[: int(length)], file.name, file.place, file, reader)


def _messages(file: File) -> Iterator[bytes]:
    """The standard library's `mailbox` wants a path, and splits at every line that starts with `From `."""
    message, separator, has_begun = bytearray(), b"", False
    with file.open() as stream:
        while line := stream.readline(MAX_DOCUMENT_BYTES):
            line = line.removeprefix(BOM) if line.startswith(BOM + b"From ") else line
            if separator and (_HEADER if _USUAL_SEPARATOR.match(separator[:300]) else _FIRST_HEADER).match(line):
                if has_begun:
                    yield bytes(message)
                message, separator, has_begun = bytearray(separator), b"", True
            message += separator
            separator = line if line.startswith(b"From ") else b""
            if not separator:
                message += line[1:] if _ESCAPED.match(line) else line
                if not has_begun and line.strip():
                    raise InputError(f"{file.place} is not an mbox: it does not start with a `From ` line.")
            if len(message) >= MAX_DOCUMENT_BYTES:
                raise InputError(f"{file.place} holds a message of over {MAX_DOCUMENT_BYTES:,} bytes, the limit.")
    if has_begun:
        yield bytes(message + separator)
    elif separator:
        raise InputError(f"{file.place} has no headers after its `From ` line, or its lines end in CR alone.")
