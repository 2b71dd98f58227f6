"""Small files for the tests of reading."""

import zipfile

import proseprint


def saved(folder, name, content, encoding="utf-8"):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
    return folder / name


def zipped(folder, name, members):
    with zipfile.ZipFile(saved(folder, name, b""), "w") as archive:
        for member, content in members.items():
            archive.writestr(member, content)
    return folder / name


def rows(source, fields="author text", **options):
    table = proseprint.read(source, **options)[fields.split()]
    return [tuple(row) for row in table.astype(object).where(table.notna(), None).to_numpy()]


def texts(source, **options):
    return [text for (text,) in rows(source, "text", **options)]


def summary(source, **options):
    return " ".join(proseprint.read(source, **options).attrs["summary"])
