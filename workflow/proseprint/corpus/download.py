"""Fetching a corpus."""

from dataclasses import dataclass
from pathlib import Path

lazy import pooch

from proseprint.errors import InputError


@dataclass(frozen=True)
class Download:
    """Addresses to try in order, and the checksum that the file must have."""

    urls: tuple[str, ...]
    sha256: str


def download(source: Download, path: Path) -> None:
    """Save the file at `path`. Nothing is kept unless the checksum is right."""
    pooch.get_logger().disabled = True
    failures = []
    for url in source.urls:
        try:
            pooch.retrieve(url, f"sha256:{source.sha256}", path.name, path.parent, progressbar=True)
        except OSError as error:
            failures.append(f"  {url}: {error}")
        except ValueError as error:
            failures.append(f"  {url}: not the corpus. {error}")
        else:
            return
    raise InputError(
        "\n".join(["Could not download the corpus.", *failures, "Pass a local copy with --config corpus=PATH."])
    )
