"""One message (RFC 5322), and the text of its body (RFC 2045 and 3676)."""

import email
import email.utils
import re
from collections.abc import Iterator
from contextlib import suppress
from email.errors import HeaderParseError
from email.header import decode_header, make_header
from email.message import Message
from email.parser import BytesHeaderParser
from email.policy import Compat32

from proseprint.corpus.documents.html import extract_html_text
from proseprint.corpus.files import File
from proseprint.corpus.mail.replies import own_words
from proseprint.corpus.posts import MAX_POST_CHARACTERS, Post
from proseprint.corpus.reading import Reader, Undecodable, too_long

LONGEST_HEADER = 2000  # characters, of those that are looked at
LONGEST_STUB = 300  # characters
EXPUNGED = 0x8  # in Thunderbird's status of a message that it has deleted but not yet removed
_ADDRESS = re.compile(r"<([^<>\s]+@[^<>\s]+)>|^<?([^<>\s@]+) at ([^<>\s@]+\.\w+)|([^<>\s,;()\[\]:]{1,99}@[\w.-]+)")
_ENCODED_WORDS = re.compile(r"=\?[^?\s]+\?[bq]\?[^?]*\?=(?:\s+=\?[^?\s]+\?[bq]\?[^?]*\?=)*", re.I)
_SHARED_ADDRESS = re.compile(r"(?:no-?reply|notifications?|[^@]+-bounces)@|.*@googlegroups\.com$")
_DIGEST = re.compile(r" Digest, Vol \d")
_FOOTER = re.compile(r"\s*(?:_{4}|-{4}|-- \r?\n)")


class _Headers(Compat32):
    """As plain text, which may be in UTF-8 (RFC 6532)."""

    def header_fetch_parse(self, name: str, value: str) -> str:
        return " ".join(value[:LONGEST_HEADER].encode(errors="surrogateescape").decode(errors="replace").split())


def read_message(content: bytes, default_id: str, place: str, file: File, reader: Reader) -> Iterator[Post]:
    """Its post, if it is one. A message that cannot be read is counted, and does not cost the others."""
    try:
        message = email.message_from_bytes(content, policy=_Headers())
        if reason := _why_no_post(message):
            reader.tally.skipped.add(reason)
            return
        body = "\n".join(_texts(message, place, reader))
    except Undecodable:
        reader.tally.skipped.add("message(s) whose encoding must be named with --encoding", default_id)
        return
    except RecursionError, ValueError:
        reader.tally.skipped.add("damaged message(s)", default_id)
        return
    if len(body) > MAX_POST_CHARACTERS:
        raise too_long(place)
    text, cuts = own_words(body)
    for cut in cuts:
        reader.tally.stripped.add(cut)
    # Takeout's chats have no Date. A server's stamp, which ends its Received header, is the next best.
    day = (
        message.get("Date")
        or message.get("Received", "").partition(";")[2].strip()
        or _parse_envelope_date(message)
    )
    name, date = message.get("Message-ID", ""), None
    with suppress(ValueError, OverflowError):
        date = email.utils.parsedate_to_datetime(day or "").date()
    group = next(iter(f"{message.get('References', '')} {message.get('In-Reply-To', '')} {name}".split()), None)
    yield Post(
        name.strip("<>") or default_id, text, identify_sender(message), group, date, day or None, file.source
    )


def _why_no_post(message: Message) -> str | None:
    status = message.get("X-Mozilla-Status", "")
    if re.fullmatch("[0-9a-fA-F]{4}", status) and int(status, 16) & EXPUNGED:
        return "deleted message(s)"
    is_digest = _DIGEST.search(subject := message.get("Subject", "")) and not subject.lower().startswith("re:")
    if is_digest or message.get_content_type() == "multipart/digest":
        return "digest(s) of several people's messages"
    is_automatic = message.get("Auto-Submitted", "").lower().startswith("auto-replied") or "X-IMAP" in message
    return "automatic message(s)" if is_automatic or message.get_content_type() == "multipart/report" else None


def _parse_envelope_date(message: Message) -> str:
    """The `From ` line of an mbox has the sender, and then the date."""
    return "".join((message.get_unixfrom() or "").split(maxsplit=2)[2:]).strip()


def parse_headers(start: bytes) -> Message:
    return BytesHeaderParser(policy=_Headers()).parsebytes(start)


def _decode_words(header: str) -> str:
    """RFC 2047. Only a name may be encoded, so what it hides cannot pass for the address."""

    def decode_run(run: re.Match[str]) -> str:
        with suppress(HeaderParseError, LookupError, ValueError):
            return str(make_header(decode_header(run[0]))).replace("<", "(").replace(">", ")")
        return run[0]

    return _ENCODED_WORDS.sub(decode_run, header)


def identify_sender(message: Message) -> str | None:
    """Archives of lists write `name at host`. A list that sends under its own address writes `Name via List`."""
    given = _decode_words(message.get("From", "")).rpartition(" on behalf of ")[2]
    # The name stands before the address or, in archives, after it in brackets.
    name = given.partition(" <")[0] if "<" in given else given.partition(" (")[2].removesuffix(")")
    name, via, _ = name.partition(" via ")
    name, address = name.strip("\"' "), _find_address(given)
    if original := message.get("X-Original-From"):
        return _find_address(_decode_words(original)) or address
    is_list = address and address == _find_address(message.get("List-Post", "").replace("mailto:", ""))
    if not (via or is_list or _SHARED_ADDRESS.match(address)):
        return address or given.partition(" <")[0].strip("\"' <>") or None
    # Google Groups and Mailman move the sender to another header.
    headers = [_decode_words(own) for key in ("Reply-To", "Cc") for own in message.get_all(key, [])]
    moved = (own for label, own in email.utils.getaddresses(headers, strict=False) if label and label == name)
    own = _find_address(message.get("X-Original-Sender") or next(moved, ""))
    return (own if own != address else "") or name or address or None


def _find_address(header: str) -> str:
    found = _ADDRESS.findall(header)
    # An address in brackets counts, whatever the name before it looks like.
    parts = next((parts for parts in found if parts[0]), found[0]) if found else ()
    return "@".join(filter(None, parts)).lower()


def _texts(part: Message, place: str, reader: Reader) -> list[str]:
    """What a reader of the message sees, without attachments and enclosed messages."""
    kind = part.get_content_type()
    if kind.startswith("multipart/") and part.is_multipart():
        children = [child for child in part.get_payload() if isinstance(child, Message)]
        if kind == "multipart/alternative":
            children.sort(key=lambda child: child.get_content_type() != "text/plain")
            versions = filter(None, (_texts(child, place, reader) for child in children))
            first = next(versions, [""])
            is_stub = len(first[0]) < LONGEST_STUB and "HTML" in first[0]  # which only asks for a better program
            return next(versions, first) if is_stub else first
        texts = [text for child in children for text in _texts(child, place, reader)]
        return texts[:1] + [text for text in texts[1:] if not _FOOTER.match(text)]  # a list adds its own part
    if (
        not kind.startswith(("text/plain", "text/html", "multipart/"))
        or part.get_content_disposition() == "attachment"
        or part.get_filename()
    ):
        return []
    content = part.get_payload(decode=True)
    text = reader.decode(content, place, part.get_content_charset()) if isinstance(content, bytes) else ""
    if kind == "text/html":
        text = extract_html_text(text)
    elif str(part.get_param("format")).lower() == "flowed":
        text = unflowed(text, str(part.get_param("delsp")).lower() == "yes")
    return [text] if text.strip() else []


def unflowed(text: str, deletes_space: bool) -> str:
    """RFC 3676: a line that ends in a space runs on into the next, if that is quoted as deeply."""
    pieces, open_depth = [], None
    for line in text.replace("\r\n", "\n").split("\n"):
        depth = len(line) - len(line.lstrip(">"))
        content = line[depth:].removeprefix(" ")
        if depth != open_depth or content == "-- ":
            pieces.append("\n" + "> " * bool(depth))
        flows = content.endswith(" ") and content != "-- "
        pieces.append(content[:-1] if flows and deletes_space else content)
        open_depth = depth if flows else None
    return "".join(pieces)[1:]
