"""A document is a post, with its path as the ID."""

import re
from collections.abc import Iterator

from proseprint.corpus.chat_logs import ChatLog, is_chat_log
from proseprint.corpus.documents.epub import extract_epub_text
from proseprint.corpus.documents.gutenberg import remove_boilerplate
from proseprint.corpus.documents.html import extract_html_text
from proseprint.corpus.documents.open_document import extract_open_document_text
from proseprint.corpus.documents.pdf import pdf_text
from proseprint.corpus.documents.tei import list_tei_texts
from proseprint.corpus.documents.word import extract_word_text
from proseprint.corpus.files import MAX_DOCUMENT_BYTES, File
from proseprint.corpus.posts import Post, numbered
from proseprint.corpus.reading import Reader
from proseprint.errors import InputError, about

PROSE_FORMATS = ("text", "txt", "md", "stylo")  # with which --format says that each file is one person's
_STYLO_NAME = re.compile(r"([^\W\d_]+)_[^\W\d]")
_FRONT_MATTER = re.compile(r"\A---\n\w+:.*\n(?:.*\n){0,50}?---\n")  # a Markdown file's settings
CHAT_PAGES = {
    'class="chatlog__': "Discord chat",
    'class="message default': "Telegram chat",
    'class="postbody"': "forum thread",
    "crawler-post": "forum thread",
    'class="pam _3-95': "Facebook or Instagram export",
    'class="_a6-g"': "Facebook or Instagram export",
}


def read_text(file: File, reader: Reader) -> Iterator[Post]:
    text = reader.text(file)
    return _make_posts(_FRONT_MATTER.sub("", text, 1) if file.name.lower().endswith(".md") else text, file, reader)


def read_docx(file: File, reader: Reader) -> Iterator[Post]:
    return _make_posts(extract_word_text(file), file, reader)


def read_odt(file: File, reader: Reader) -> Iterator[Post]:
    return _make_posts(extract_open_document_text(file), file, reader)


def read_pdf(file: File, reader: Reader) -> Iterator[Post]:
    return _make_posts(pdf_text(file, reader.tally), file, reader)


def read_epub(file: File, reader: Reader) -> Iterator[Post]:
    yield _make_post(extract_epub_text(file, reader), file, reader)


def read_tei(file: File, reader: Reader) -> Iterator[Post]:
    texts = list_tei_texts(file)
    for number, (speaker, text) in enumerate(texts, 1):
        post = _make_post(text, file, reader)
        yield post._replace(
            id=numbered(file.name, number) if texts[1:] else file.name, author=speaker or post.author
        )


def read_html(file: File, reader: Reader) -> Iterator[Post]:
    html = reader.decode_markup(file.read(MAX_DOCUMENT_BYTES), file.place)
    for mark, kind in CHAT_PAGES.items():
        if mark in html:
            raise InputError(f"{file.place} is a whole {kind} as a web page. Export it as JSON or a table instead.")
    with about(file.place):
        text = extract_html_text(html)
    return _make_posts(text, file, reader)


def _make_posts(text: str, file: File, reader: Reader) -> Iterator[Post]:
    """For the formats in which people also save chats."""
    if reader.options.format not in PROSE_FORMATS and is_chat_log(text):
        raise ChatLog(
            f"{file.place} looks like a chat log of several people. Save it as a table with the columns `author` "
            "and `text`, or say with --format text that one person wrote it."
        )
    yield _make_post(text, file, reader)


def _make_post(text: str, file: File, reader: Reader) -> Post:
    """The sub-folder names the author or, as stylo has it, what stands before the first `_` in the file's name."""
    author, own = file.folder, remove_boilerplate(text)
    reader.tally.stripped.add("header(s) and licence(s) of Project Gutenberg", count=len(own) < len(text))
    if reader.options.format == "stylo":
        author = file.base_name.partition("_")[0] if "_" in file.base_name else None
    elif not author and (named := _STYLO_NAME.match(file.name)):
        reader.tally.stylo_authors.add(named[1])
    return Post(file.name, own, author, source=file.source)
