"""Decoding for the two papers' corpora, whose files mix encodings and declare none."""

lazy from bs4 import UnicodeDammit

from proseprint.corpus.files import File


def read_legacy_text(file: File) -> str:
    # Latin-1 takes the few files that use a byte which Windows-1252 leaves undefined.
    return UnicodeDammit(file.read(), ["utf-8", "windows-1252", "latin-1"]).unicode_markup or ""
