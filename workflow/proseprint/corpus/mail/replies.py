"""Telling a sender's own words from the messages that they quote, and from their signature.

If an earlier message is marked with `>`, the sender may go on below it. If not, it runs to the end.
"""

import re

from proseprint.corpus.mail import phrases
from proseprint.corpus.mail.introductions import (
    GROUPWISE,
    HEADER_LINES,
    LONGEST_LINE,
    WROTE,
    header_kind,
    introduction,
)
from proseprint.corpus.quotations import QUOTED_LINE

QUOTES, SIGNATURES = "quoted or forwarded message(s)", "signature(s)"
FULL_LINE = 60  # characters, from which a line may have been wrapped
SIGNATURE_LINES, NAME_WORDS, ADVERTISEMENT_WORDS = 6, 6, 12  # at most
_END_OF_EARLIER = re.compile(r"-{2,} ?End (?:of )?(?:forwarded|original) message", re.I)
_RULE = re.compile(r"[-_=]{4,}")
_DEVICE = re.compile(rf"\b(?:{'|'.join(phrases.DEVICES)})\b")
_LIST_FOOTER = re.compile(r"mailing list|unsubscribe|listinfo|virus-free|for viruses", re.I)
_MACHINE_MARKS = (
    "-------------- next part",
    "-----BEGIN PGP SIGNATURE",
    "-----BEGIN PGP MESSAGE",
    "begin 644 ",
    "begin 666 ",
)
_MACHINE_TEXT = re.compile(r"\[(?:cid|image): ?[^\]\n]{1,200}\]|-----BEGIN PGP SIGNED MESSAGE-----\n(?:Hash: .*)?")


def own_words(body: str) -> tuple[str, list[str]]:
    """The sender's words, and the kinds of text that were cut."""
    raw = _MACHINE_TEXT.sub("", re.sub(r"\r\n?", "\n", body)).split("\n")
    lines = [" ".join(line[: LONGEST_LINE + 1].split()) for line in raw]
    quoted = _quoted(lines)
    kept: list[str] = []
    cuts, place, introduced = set(), 0, False
    while place < len(lines):
        if quoted[place] or _END_OF_EARLIER.match(lines[place]):
            cuts.add(QUOTES)
            place, introduced = place + 1, False
        elif not lines[place]:
            kept += [""] * (not introduced and not (kept[-1:] == [""] and quoted[place - 1]))
            place += 1
        elif size := introduction(lines, quoted, place):
            cuts.add(QUOTES)
            while kept and (not kept[-1] or _RULE.fullmatch(kept[-1].strip())):
                kept.pop()
            kept.append("")
            place, introduced = place + size, True
        elif introduced and header_kind(lines[place]):
            place += 1
        elif introduced:
            ends = (row + 1 for row in range(place, len(lines)) if _END_OF_EARLIER.match(lines[row]))
            place, introduced = next(ends, len(lines)), False
        elif _starts_signature(raw, lines, quoted, place):
            cuts.add(SIGNATURES)
            ends = (row for row in range(place + 1, len(lines)) if quoted[row] or introduction(lines, quoted, row))
            place = next(ends, len(lines))
        else:
            kept.append(raw[place])
            place += 1
    rest, _, last = (text := "\n".join(kept).strip()).rpartition("\n")
    return (rest.strip(), sorted({*cuts, SIGNATURES})) if _is_advertisement(last) else (text, sorted(cuts))


def _quoted(lines: list[str]) -> list[bool]:
    """A quotation may be marked with `|`, start with a number, or have lost a mark where it was wrapped."""
    marked = [bool(QUOTED_LINE.match(line)) and not GROUPWISE.fullmatch(line) for line in lines]
    quoted = [*marked, False]
    for row, line in enumerate(lines):
        above = lines[row - 1] if row else ""
        if line.startswith((">", "| ")) and not marked[row]:
            is_introduced = above.endswith(":") and bool(WROTE.search(above))
            quoted[row] = (
                (quoted[row - 1] and above[0] == line[0]) or is_introduced or (line[0] == ">" and quoted[row + 1])
            )
        elif line and quoted[row - 1] and quoted[row + 1] and len(above) >= FULL_LINE:
            quoted[row] |= line[0].islower() or not (above.endswith(tuple(".?!:")) or line.endswith(tuple(".?!")))
    return quoted[:-1]


def _is_advertisement(line: str) -> bool:
    """Such as "Sent from my iPhone"."""
    words = re.sub(r"<\S{1,200}>", "", line[:LONGEST_LINE]).lower().split()
    is_one = " ".join(words).startswith(tuple(phrases.SENT_FROM)) and _DEVICE.search(" ".join(words))
    return bool(is_one) and len(words) <= ADVERTISEMENT_WORDS


def _starts_signature(raw: list[str], lines: list[str], quoted: list[bool], place: int) -> bool:
    """RFC 3676 marks one with "-- ". Without the space, or after a rule, it must also look like one."""
    line = lines[place]
    if raw[place].lstrip() in ("-- ", "--\xa0") or line.startswith(_MACHINE_MARKS):
        return True
    if line != "--" and not _RULE.fullmatch(line):
        return False
    rest: list[str] = []
    for row in range(place + 1, min(place + HEADER_LINES, len(lines))):
        if len(rest) > SIGNATURE_LINES or quoted[row] or introduction(lines, quoted, row):
            break
        rest += [lines[row]] * bool(lines[row])
    if not 0 < len(rest) <= SIGNATURE_LINES:
        return False
    is_name = (
        len(rest[0].split()) <= NAME_WORDS
        and not rest[0].endswith((".", "!", "?"))
        and not rest[0].upper().startswith(("PS", "P.S"))
    )
    return bool(_LIST_FOOTER.search(" ".join(rest))) or (line == "--" and is_name)
