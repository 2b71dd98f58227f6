"""MediaWiki's talk pages, as wikitext or in an XML export. A comment ends with its writer's signature."""

import re
from collections.abc import Iterator
from itertools import batched
from typing import Any

lazy import mwparserfromhell

from proseprint.corpus.files import File
from proseprint.corpus.posts import Post, numbered
from proseprint.corpus.reading import Reader
from proseprint.corpus.tables.xml_files import iterate_elements

MAX_SIGNATURE = 255  # characters before the time, as MediaWiki allows
UNSIGNED = "unsigned comment(s)"
# Every language has its own names for a user's pages, so any link with a namespace counts, except to these.
_USER_LINK = re.compile(
    r"\[\[:?(?!(?:WP|Wikip[eé]dia|File|Image|Category|Help|Template|Talk|\w{1,2}):(?<!BD:)(?<!У:))"
    r"(?:\w+:(?:Contrib\w+|Beiträge|Вклад|Bidrag|投稿記録|用户贡献)/"
    r"|(?!Sp[eé]\w+:)[^\[\]|:#/]{1,30}:) *([^\[\]|#/:]+)[|#\]]",
    re.I,
)
_TIME_STAMP = re.compile(r"(?=[^\[\]()]{0,40}\d{4})\d[^\[\]]{10,45}?\([A-Z]{2,5}\)")
_DATE = re.compile(r"\d{4}年\d+月\d+日|(?<![:\d])\d\d?\.? (?:de )?\w+\.? (?:de )?\d{4}|[^\W\d]+ \d\d?, \d{4}")
_UNSIGNED_TEMPLATE = re.compile(r"\{\{(?:unsigned ?(?:IP)?2?|unsigniert|non signé|без подписи)\|([^{}]+)\}\}", re.I)
_SUBSTITUTED_NOTICE = re.compile(r"(?i)(?:&mdash;|The )?Preceding \W*(?:\w+:Sign|unsigned)")
_PAIRED_QUOTE = re.compile(r"(?is)\{\{(?:Начало цитаты|Début citation).{0,5000}?\{\{(?:Конец цитаты|Fin citation)")
# These are often left open, and the parser would search the whole page for each one's end.
_FORMATTING = re.compile(
    r"(?im)</?(?:p|small|big|span|font|div|center|[biu]|su[bp]|li)\b[^<>]*>"
    r"|^(?:\{\||\|[-}]|!).*|^\|"
)
_EMPHASIS = re.compile(r"(?i)\{\{(?:em|strong|small|nowrap|code|u|ping|re)\|(?:1=)?([^{}|]*)\}\}")
_DECORATION = re.compile(r"(?:[-–—~\s(]|''|&[mn]dash;|&nbsp;)++\Z")
_HEADING = re.compile(r"(?m)^=+(.+?)=+[ \t]*$")
_QUOTE_TAGS = ("blockquote", "q", "ref", "gallery", "syntaxhighlight", "math")


def has_signatures(text: str) -> bool:
    """Prose may quote a signed line, so a lone one must be the last."""
    lines = text.strip().splitlines() if "[[" in text else []
    are_signed = [bool(next(_split_signatures(line), None)) for line in lines]
    return sum(are_signed) > 1 or any(are_signed[-1:])


def read_talk_page(file: File, reader: Reader) -> Iterator[Post]:
    return _split_comments(reader.text(file), file.source, file, reader)


def read_wiki_export(file: File, reader: Reader) -> Iterator[Post]:
    """A page's last revision holds all its comments. Its `contributor` wrote only the last edit."""
    text = ""
    for element in iterate_elements(file, "{*}revision", "{*}page"):
        if element.tag.endswith("revision"):
            text = element.findtext("{*}text") or ""
        elif has_signatures(text):
            yield from _split_comments(text, element.findtext("{*}title") or "", file, reader)
        else:
            reader.tally.skipped.add("page(s) with no signed comment", element.findtext("{*}title") or "")


def _split_comments(wikitext: str, page: str, file: File, reader: Reader) -> Iterator[Post]:
    wikitext = _UNSIGNED_TEMPLATE.sub(_sign_comment, _PAIRED_QUOTE.sub("{{quote", wikitext))
    sections = ["", *_HEADING.split(_EMPHASIS.sub(r"\1", _FORMATTING.sub("", wikitext)))]
    count = 0
    for heading, section in batched(sections, 2, strict=True):
        for text, author, day in _split_section(_remove_templates(section)):
            if not author:
                reader.tally.skipped.add(UNSIGNED, count=bool(text))
            elif text:
                reader.spellings.exact.add(author)
                name, group = numbered(page, count := count + 1), f"{page}#{heading.strip()}"
                yield Post(name, text, author, group, day=day or None, source=file.source)


def _sign_comment(template: re.Match[str]) -> str:
    """The user and the time come in either order. With no time, any stamp will do that has no date."""
    values = [value.rpartition("=")[2].strip() for value in template[1].split("|")]
    user, *time = sorted(values, key=lambda value: bool(_DATE.search(value)))
    return f"[[User:{user}]] {''.join(time) or '00:00 no date 0000'} (UTC)"


def _split_section(section: str) -> Iterator[tuple[str, str, str]]:
    """Yield each text with its user and date. Lines indented otherwise than a signed one are unsigned."""
    lines: list[str] = []
    for line in section.splitlines():
        end, start = 0, len(lines)
        while start and "[[" in line and _continues_comment(lines[start - 1], line):
            start -= 1
        for own, author, day, end in _split_signatures(line):  # noqa: B007  # the last `end` is used below
            yield _strip_markup(lines[:start]), "", ""
            yield _strip_markup([*lines[start:], own]), author, day
            lines, start = [], 0
        if end:
            yield _strip_markup([line[end:]]), "", ""
        else:
            lines.append(line)
    yield _strip_markup(lines), "", ""


def _continues_comment(earlier: str, signed: str) -> bool:
    """A comment may end in a list. But a bullet at the depth of the signed one is another's vote."""
    first, second = (line[: len(line) - len(line.lstrip(":*#"))] for line in (earlier, signed))
    return not earlier.strip() or (
        first.rstrip("*#") == second.rstrip("*#") and not (first == second and first[-1:] in ("*", "#"))
    )


def _split_signatures(line: str) -> Iterator[tuple[str, str, str, int]]:
    """Yield the text before each signature, its user, its date and its end."""
    start = 0
    for stamp in _TIME_STAMP.finditer(line) if "[[" in line else ():
        links = list(_USER_LINK.finditer(line, max(stamp.start() - MAX_SIGNATURE, start), stamp.start()))
        if not links:
            continue
        author = _normalize_name((first := links.pop())[1])
        # A signature has links to a user's pages, with little but their labels between them.
        while links and _normalize_name(links[-1][1]) == author and " " not in _get_gap(line, links[-1], first):
            first = links.pop()
        own = _SUBSTITUTED_NOTICE.split(line[start : first.start()])[0]
        day = _DATE.search(" ".join(stamp[0].split()))
        yield own[:-100] + _DECORATION.sub("", own[-100:]), author, day[0] if day else "", (start := stamp.end())


def _get_gap(line: str, earlier: re.Match[str], later: re.Match[str]) -> str:
    return line[earlier.start() : later.start()].partition("]]")[2].strip(" (|-·•/")


def _normalize_name(name: str) -> str:
    """Only the first letter's case does not count."""
    name = " ".join(name.replace("_", " ").split())
    return name[:1].upper() + name[1:]


def _remove_templates(wikitext: str) -> str:
    """Quotations are templates or tags, and may hold signatures. Bold and italics may be left open."""

    def is_own(node: Any) -> bool:
        kind = type(node).__name__
        return kind not in ("Template", "Comment") and not (kind == "Tag" and node.tag.lower() in _QUOTE_TAGS)

    return "".join(map(str, filter(is_own, mwparserfromhell.parse(wikitext, skip_style_tags=True).nodes)))


def _strip_markup(lines: list[str]) -> str:
    text = "\n".join(line.lstrip(":*#; ") for line in lines).strip()
    text = re.sub(r"(?i)\[\[(?:File|Image|Category):(?:[^\[\]]|\[\[[^\[\]]*\]\])*\]\]", "", text)
    return mwparserfromhell.parse(text).strip_code().strip() if text else ""
