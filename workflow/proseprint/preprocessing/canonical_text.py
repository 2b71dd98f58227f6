"""Map text to a canonical form, so that typography and confusable letters do not affect n-gram counts."""

import re
import unicodedata
from itertools import groupby

import regex

_ASCII_SPACES = bytes.maketrans(b"\t\n\v\f\r\x1c\x1d\x1e\x1f", b" " * 9)
_REPEATED_SPACES = re.compile("   *")  # A literal prefix is faster to search for than " {2,}".
_DASH_RUN = re.compile("-[- ]*-")
_SPACE_AFTER_DASH = re.compile("- (?<=[^ ]- )")
_SPACE_BEFORE_DASH = re.compile(" -(?=[^ ])")
_ASCII_PUNCTUATION = {
    character: replacement
    for replacement, characters in {
        "'": "‘’‚‛‹›′‵ʹʻʼʽ´",
        '"': "“”„‟⹂«»″‶ʺ〝〞〟",
        "-": "‐‒–—―−⸺⸻",
        "/": "⁄",
    }.items()
    for character in characters
}
_PUNCTUATION = re.compile(f"[{''.join(_ASCII_PUNCTUATION)}]")
_IGNORABLE = regex.compile(r"[^\P{Default_Ignorable_Code_Point}\u200c\u200d]+")
# ZWNJ and ZWJ are meaningful only after a letter of a cursive or Indic script, and inside an emoji sequence.
_REDUNDANT_JOINER = regex.compile(
    r"[\u200c\u200d](?<![\u0620-\u0dff\u1000-\u109f\u1780-\u18af]\p{M}*.)"
    r"(?!(?<=[\p{Extended_Pictographic}\p{Emoji_Modifier}]\u200d)\p{Extended_Pictographic})"
)
_LETTER = r"[\p{Latin}\p{Cyrillic}\p{Greek}]"
_WORD = regex.compile(rf"({_LETTER}(?:{_LETTER}|\p{{M}})*)")
_IGNORABLE_IN_WORD = regex.compile(rf"[^\P{{DI}}\xad](?<={_LETTER}\xad?.)\p{{DI}}*+{_LETTER}")
_MARKS = regex.compile(r"[^\P{P}_]+|\p{S}+")
_ASCII_MARKS = "".join(_MARKS.findall(bytes(range(128)).decode())).encode()
_BEYOND_LATIN = re.compile("[^\x00-\xb4\xb6-\u024f\u2010-\u2027]")  # The micro sign decomposes to a Greek letter.
_CYRILLIC_OR_GREEK = re.compile("[\u0370-\u052f]")
_SCRIPTS = {script: regex.compile(rf"\p{{{script}}}") for script in ("Latin", "Cyrillic", "Greek")}

# Letters of Unicode TR39 confusables.txt that look like an ASCII letter, as {letter: ASCII letter}.
_CYRILLIC = dict(zip("асеіорхуАВСЕНІКМОРТХУ", "aceiopxyABCEHIKMOPTXY", strict=True))
_GREEK = dict(zip("αιορυνΑΒΕΗΙΚΜΝΟΡΤΧΥΖ", "aiopuvABEHIKMNOPTXYZ", strict=True))
# The rare Cyrillic letters map one way only: "s" or "d" is evidence that a word is Latin.
_TO_LATIN = _CYRILLIC | _GREEK | dict(zip("ԁһјӏԛѕѵԝЈЅԜҮ", "dhjlqsvwJSWY", strict=True))
_TRANSLATIONS = {"Latin": str.maketrans(_TO_LATIN)} | {
    script: {
        ord(source): target
        for target, latin in letters.items()
        for source in (latin, *(letter for letter in _CYRILLIC | _GREEK if _TO_LATIN[letter] == latin))
    }
    for script, letters in (("Cyrillic", _CYRILLIC), ("Greek", _GREEK))
}


def canonicalize_text(text: str) -> str:
    """Return `text` in NFKC with ASCII quotes and dashes, single spaces, and no ignorable or confusable characters.

    A run of dashes becomes " - " if it has white space on both sides, and otherwise "-" with no adjacent space,
    because line wrapping inserts a break on either side of an unspaced dash. The function is idempotent.
    """
    if text.isascii():
        # Equivalent to split and join, without allocating a string per word.
        text = _REPEATED_SPACES.sub(" ", text.encode().translate(_ASCII_SPACES).decode()).strip()
    elif "\xad" not in text and not _BEYOND_LATIN.search(text):  # There is nothing ignorable or confusable.
        text = " ".join(_replace_punctuation(unicodedata.normalize("NFKC", _replace_punctuation(text))).split())
    else:
        text = " ".join(unicodedata.normalize("NFC", _restore_confusables(_decompose_text(text))).split())
    if "-" in text:
        text = _SPACE_BEFORE_DASH.sub("-", _SPACE_AFTER_DASH.sub("-", _DASH_RUN.sub("-", text)))
    return text


def fold_text(text: str) -> str:
    """Return a canonical `text` in lower case, without punctuation or symbols."""
    text = text.lower()
    text = text.encode().translate(None, _ASCII_MARKS).decode() if text.isascii() else _MARKS.sub("", text)
    return _REPEATED_SPACES.sub(" ", text).strip()


def is_obfuscated(text: str) -> bool:
    """Return whether `text` has substituted confusable letters, or invisible characters inside a word."""
    if text.isascii() or not _BEYOND_LATIN.search(text):
        return False
    decomposed = _decompose_text(text)
    return _restore_confusables(decomposed) != decomposed or bool(_IGNORABLE_IN_WORD.search(text))


def remove_obfuscation(text: str) -> str:
    """Return `text` with its layout and typography, but without what `is_obfuscated` finds."""
    if not is_obfuscated(text):
        return text
    visible = _REDUNDANT_JOINER.sub("", _IGNORABLE.sub("", text))
    return unicodedata.normalize("NFC", _restore_confusables(unicodedata.normalize("NFD", visible)))


def _replace_punctuation(text: str) -> str:
    return _PUNCTUATION.sub(lambda match: _ASCII_PUNCTUATION[match[0]], text)


def _decompose_text(text: str) -> str:
    """Return `text` in NFKD with ASCII punctuation and without default-ignorable characters."""
    # Punctuation is replaced before NFKD, which splits U+2033 and U+00B4, and after it, for compatibility forms.
    text = _replace_punctuation(text)
    if text.isascii():
        return text
    text = unicodedata.normalize("NFKD", _IGNORABLE.sub("", text))
    return _REDUNDANT_JOINER.sub("", _replace_punctuation(text))


def _restore_confusables(text: str) -> str:
    """Rewrite words in a single script, if a mixed-script word shows that letters of that script were substituted.

    A word that several scripts can spell, such as "a", takes the script of the last unambiguous word before it.
    """
    if not _CYRILLIC_OR_GREEK.search(text) or len(_find_scripts(text)) < 2:
        return text
    tokens = _WORD.split(text)
    words = tokens[1::2]
    spellings = {word: _find_spellings(word) for word in set(words)}
    word_scripts = {word: next(iter(options)) for word, options in spellings.items() if len(options) == 1}
    text_scripts = set(word_scripts.values())
    targets = {
        script
        for word, script in word_scripts.items()
        if spellings[word][script] != word and _has_substitution(word, script, text_scripts)
    }
    if not targets:
        return text
    script = next(word_scripts[word] for word in words if word in word_scripts)
    for index, word in enumerate(words):
        script = word_scripts.get(word, script)
        if script in targets:
            tokens[2 * index + 1] = spellings[word].get(script, word)
    return "".join(tokens)


def _find_spellings(word: str) -> dict[str, str]:
    """Return {script: spelling} for each script in which confusable letters can spell all of `word`."""
    spellings = {script: word.translate(table) for script, table in _TRANSLATIONS.items()}
    return {script: spelling for script, spelling in spellings.items() if _find_scripts(spelling) == {script}}


def _find_scripts(text: str) -> set[str]:
    """Return the scripts of the letters in `text`."""
    return {script for script, pattern in _SCRIPTS.items() if pattern.search(text)}


def _has_substitution(word: str, script: str, text_scripts: set[str]) -> bool:
    """Distinguish substitution in `word` from a Greek scientific symbol or a Russian suffix on a Latin name."""
    run_count = len(list(groupby(filter(None, map(_find_scripts, word)))))
    if run_count > 2 and len(word) > 3:
        return True
    foreign_scripts = _find_scripts(re.sub("[αιρυν]", "", word)) - {script}
    return bool(foreign_scripts - text_scripts)
