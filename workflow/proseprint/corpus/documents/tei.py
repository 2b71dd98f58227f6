"""The body of a TEI text (P4 and P5), as its source has it, without what an editor or a printer added."""

import html
import io
import re

lazy from lxml import etree

from proseprint.corpus.documents.markup import Element, Kind, Part, extract_text, get_tag, parse_xml
from proseprint.corpus.files import MAX_DOCUMENT_BYTES, File
from proseprint.errors import InputError

_BLOCKS = (
    "ab byline cell closer dateline div head item l lg opener p postscript row salute signed sp stage trailer u"
)
_HIDDEN = "teiHeader front back note fw figure figDesc desc del rdg rdgGrp speaker surplus index facsimile standOff"
_HIDDEN += " sourceDoc"
_KINDS: dict[str, Kind] = {
    **dict.fromkeys(_BLOCKS.split(), Part.BLOCK),
    **dict.fromkeys(_HIDDEN.split(), Part.HIDDEN),
    "epigraph": Part.QUOTE,
}
_EDITORIAL = ("corr", "reg", "expan")
_BREAKS = ("lb", "pb", "cb")
WORD_BREAK = "\ufdd0"  # a noncharacter
_BROKEN_WORD = re.compile(f"[-¬]? ?{WORD_BREAK} ?")


def list_tei_texts(file: File) -> list[tuple[str | None, str]]:
    """Return each text with its speaker. There are several in a `teiCorpus`, a transcript or a forum's thread."""
    try:
        root = parse_xml(io.BytesIO(file.read(MAX_DOCUMENT_BYTES)))
    except etree.XMLSyntaxError as error:
        raise InputError(f"{file.place} is cut off or is not XML: {error}") from error
    for entity in root.iter(etree.Entity):  # P4's DTDs define HTML's
        entity.tail = html.unescape(entity.text).removeprefix(entity.text) + (entity.tail or "")
    turns = [own for own in root.iter("{*}u", "{*}post") if own.get("who")]
    return [
        (own.get("who", "").lstrip("#") or None, _BROKEN_WORD.sub("", extract_text(own, _classify_element)))
        for own in turns or root.iter("{*}TEI", "{*}TEI.2")
    ]


def _classify_element(tag: str, element: Element) -> Kind:
    parent = element.getparent()
    if tag in _BREAKS:  # a line break parts two words, unless it is marked as within one
        previous = element.getprevious()
        before = (parent.text if previous is None else previous.tail) or ""
        is_within = element.get("break") == "no" or (
            before.endswith(("-", "¬")) and (element.tail or "")[:1].islower()
        )
        element.text = WORD_BREAK if is_within else " " * (tag == "lb")
    if (
        tag == "w"
        and element.tail is None
        and (following := element.getnext()) is not None
        and get_tag(following) == "w"
    ):
        element.tail = " "
    if tag == "rdg" and parent.find("{*}lem") is None and element is parent.find("{*}rdg"):
        return Part.INLINE
    if parent is not None and get_tag(parent) == "choice":
        original = next((own for own in parent if get_tag(own) not in _EDITORIAL), parent[0])
        return Part.INLINE if element is original else Part.HIDDEN
    if tag in ("quote", "cit"):  # within a sentence it stays, as in every other format
        has_sentence = (
            (parent.text or "").strip() or (element.tail or "").strip() or get_tag(parent) in ("cit", "hi")
        )
        is_block = not has_sentence or any(get_tag(own) in _BLOCKS.split() for own in element)
        return Part.QUOTE if is_block else Part.INLINE
    return _KINDS.get(tag, Part.INLINE)
