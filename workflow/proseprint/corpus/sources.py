"""From a file, folder or archive to batches of cleaned posts."""

import re
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

import pyarrow as pa

from proseprint.corpus import blogs, pan11, pan_problems
from proseprint.corpus.chat_logs import ChatLog
from proseprint.corpus.dates import dated
from proseprint.corpus.exports.bundles import remove_side_files
from proseprint.corpus.files import STANDARD_INPUT, File, open_files
from proseprint.corpus.formats import BY_SUFFIX, check_format, identify
from proseprint.corpus.mail.boxes import find_personal_directories
from proseprint.corpus.posts import Post, batched
from proseprint.corpus.quotations import without_quotations
from proseprint.corpus.reading import Reader
from proseprint.corpus.tables.columns import NoTexts
from proseprint.corpus.tables.delimited import is_blog_corpus, read_csv
from proseprint.errors import EmptySource, InputError

MAY_BE_METADATA = ("JSON", "SQLite")  # which often lie in a folder beside the texts
MAX_AMBIGUOUS_SHARE = 0.1  # of the files. Among so much prose, the odd timetable is a post like the others
# A source that holds files of one of the papers' corpora is that corpus, as it was published.
CORPORA: tuple[tuple[str, re.Pattern[str], Callable[[list[File]], Iterator[pa.Table]]], ...] = (
    ("blog corpus", blogs.FILE_NAME, blogs.read_blogs),
    ("PAN'11", pan11.FILE_NAME, lambda files: batched(pan11.read_pan11(files))),
)


def source_name(path: Path) -> str:
    return "standard input" if path == STANDARD_INPUT else str(path)


def read_posts(path: Path, reader: Reader | None = None) -> Iterator[pa.Table]:
    """Stream the cleaned posts. At their end, the reader has the source's tally."""
    reader = (reader or Reader()).of_source(name := source_name(path))
    check_format(reader.options.format)
    with open_files(Path(_standard_input().name) / "-" if path == STANDARD_INPUT else path, name) as files:
        yield from finished(_batches(files, reader), reader)
    if not reader.tally.posts.total():
        why = f"Skipped {reader.tally.skipped}. " * bool(reader.tally.skipped.counts)
        raise EmptySource(f"{name} holds no posts. {why}".strip())


@cache
def _standard_input() -> TemporaryDirectory[str]:
    """A source may be read several times. The folder lasts as long as the process."""
    if sys.stdin is None or sys.stdin.isatty():
        raise InputError("- stands for standard input, but nothing is piped into this command.")
    folder = TemporaryDirectory()
    with (Path(folder.name) / "-").open("wb") as copy:
        shutil.copyfileobj(sys.stdin.buffer, copy)
    return folder


def finished(batches: Iterable[pa.Table], reader: Reader) -> Iterator[pa.Table]:
    """With one spelling of each name."""
    tally, nameless = reader.tally, 0
    for batch in batches:
        batch = reader.spellings.unified(batch, tally)
        nameless += batch["author"].null_count
        yield batch
    tally.doubts.add("with no author", count=nameless * bool(tally.authors))
    reader.tallies[tally.name] = tally


def users_posts(posts: Iterable[Post], place: str, reader: Reader) -> Iterator[Post]:
    """One file's posts with their dates, and without marked quotations."""
    tally = reader.tally
    for post in dated(posts, place, reader):
        tally.posts[tally.format] += 1
        if len(own := without_quotations(post.text)) < len(post.text):
            tally.stripped.add("marked quotation(s)")
            post = post._replace(text=own, quoted=True)
        if not own or own.isspace():
            tally.doubts.add("with no words of their own")
        yield post


def _batches(files: list[File], reader: Reader) -> Iterator[pa.Table]:
    for name, file_name, read_corpus in CORPORA:
        if taken := [file for file in files if file_name.fullmatch(file.base_name)]:
            for file in files:
                reader.tally.skipped.add(
                    f"file(s) beside the {name}", file.name, not file_name.fullmatch(file.base_name)
                )
            return _counted(read_corpus(taken), name, reader)
    problems, files = pan_problems.split_off_problems(files)
    return chain(
        _counted(batched(pan_problems.read_problems(problems, reader)), "PAN problems", reader),
        batched(_posts(remove_side_files(files, reader), reader)),
    )


def _counted(batches: Iterable[pa.Table], name: str, reader: Reader) -> Iterator[pa.Table]:
    for batch in batches:
        reader.tally.posts[name] += len(batch)
        yield batch


def _posts(files: list[File], reader: Reader) -> Iterator[Post]:
    tally, ambiguous = reader.tally, set[str]()

    def exceeds_ambiguous_share(file: File) -> bool:
        ambiguous.add(file.name)
        return len(ambiguous) > MAX_AMBIGUOUS_SHARE * len(files)

    reader.personal_directories.update(find_personal_directories(files))
    for stored in files:
        file, found = identify(stored, reader)
        before, is_ambiguous = tally.posts.total(), bool(found and found.is_ambiguous)
        if is_ambiguous and exceeds_ambiguous_share(file):
            raise InputError(
                f"{file.place} looks like a table or a chat log. Say what it is with --format, such as csv, or "
                "with --format text that it is one text. Or save it with the columns `author` and `text`."
            )
        tally.doubts.add("with times or columns, for which --format may be needed", file.name, is_ambiguous)
        if found is None:
            if file.alone:
                raise _unknown(file)
            tally.skipped.add("file(s) of no known format", file.name)
        elif found.read is read_csv and is_blog_corpus(file, reader):
            for post in read_csv(file, reader):
                tally.posts["blog corpus"] += 1
                yield post
        else:
            tally.format = found.name
            try:
                yield from users_posts(found.read(file, reader), file.place, reader)
            except ChatLog:
                if exceeds_ambiguous_share(file):
                    raise
                tally.skipped.add("chat log(s) in an unknown layout", file.name)
            except NoTexts:
                if file.alone or found.name not in MAY_BE_METADATA or tally.posts.total() > before:
                    raise
                tally.skipped.add(f"{found.name} file(s) with no text column", file.name)
        if file.folder:
            tally.note_folder(file.folder, file.place, tally.posts.total() > before)


def _unknown(file: File) -> InputError:
    return InputError(
        f"{file.place} is of no known format. Say what it is with --format, or save it as one of these: "
        f"{', '.join(BY_SUFFIX)} or .txt."
    )
