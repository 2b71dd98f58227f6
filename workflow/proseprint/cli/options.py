"""Arguments and options that several commands share."""

from collections.abc import Callable
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

Known = Annotated[Path, Argument(metavar="KNOWN", help="Posts of known authorship, or a model from `fit`.")]
Posts = Annotated[
    Path, Argument(metavar="POSTS", help="The posts in question: a file, a folder, or - for standard input.")
]
Background = Annotated[Path | None, Option(help="Other people's texts, to stand for the average author.")]
Output = Annotated[Path | None, Option("--output", "-o", help="A .csv, .xlsx, .jsonl or .parquet file to write.")]
Report = Annotated[Path | None, Option(help="An HTML page to write, with the evidence marked in the text.")]
StyleOnly = Annotated[bool, Option("--style-only", help="Hide every content word, so that subject plays no part.")]

# The options for reading, each with the field of `Reading` that it sets.
READING = {
    "text_column": ("text", "The column of texts, if not `text`. A nested field is like `data.body`."),
    "author_column": ("author", "The column of authors, if not `author`."),
    "id_column": ("id", "The column of IDs, if not `id`."),
    "group_column": ("group", "The column of threads or documents, if not `group`."),
    "date_column": ("date", "The column of dates, if not `date`."),
    "date_order": ("date_order", "dmy, mdy or ymd, where dates like 01/02/03 leave it open."),
    "encoding": ("encoding", "The encoding of files that are not UTF-8, such as cp1252."),
    "format": (
        "format",
        "What a file is where its name does not say: csv, jsonl, mbox, whatsapp, text, stylo, ...",
    ),
}


def with_reading(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command those options. It gets the ones that were set as its last argument, `reading`."""

    @wraps(command)
    def with_options(**given: Any) -> None:
        reading = {field: value for name, (field, _) in READING.items() if (value := given.pop(name))}
        command(**given, reading=reading)

    *own, _ = signature(command).parameters.values()
    added = [
        Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[str | None, Option(help=text)])
        for name, (_, text) in READING.items()
    ]
    with_options.__signature__ = Signature([*own, *added])  # type: ignore[attr-defined]
    return with_options
