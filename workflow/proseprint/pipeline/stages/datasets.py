"""The functions behind `rules/datasets.smk`."""

from dataclasses import replace
from pathlib import Path

import pyarrow as pa

from proseprint.errors import about
from proseprint.store import read_batches, read_frame, read_table, write_frame, write_posts
lazy from proseprint.datasets import overlaps
lazy from proseprint.datasets.frames import require_one_round
lazy from proseprint.datasets.official_splits import Sets, gather_sets
lazy from proseprint.datasets.passages import cut_long_posts
lazy from proseprint.datasets.problems import Problems, gather_problems
lazy from proseprint.datasets.protocols import PROTOCOLS, split
lazy from proseprint.datasets.sampling import Sampling, sample
lazy from proseprint.datasets.selection import Rule, enough_authors, gather
lazy from proseprint.datasets.transforms import TRANSFORMS
lazy from proseprint.features.masking import Mask, mask_words


def select_dataset(
    name: str,
    posts: Path,
    screened: Path,
    rules: list[Rule],
    sets: Sets | None,
    problems: Problems | None,
    passages: bool,
    dataset: Path,
) -> None:
    with about(f"Data set {name}"):
        if problems:
            table = gather_problems(read_batches(posts), problems)
        elif sets:
            table = gather_sets(read_batches(posts), sets)
        else:
            table = gather(read_batches(posts), enough_authors(read_frame(screened), rules))
    write_posts(cut_long_posts(table) if passages else table, dataset)


def group_overlaps(dataset: Path, letters: int, grouped: Path) -> None:
    write_posts(overlaps.group_overlaps(read_table(dataset), letters), grouped)


def split_dataset(name: str, dataset: Path, protocol: str, keep_repeats: bool, seed: int, manifest: Path) -> None:
    method = replace(PROTOCOLS[protocol], drops_repeats=False) if keep_repeats else PROTOCOLS[protocol]
    with about(f"Data set {name}, protocol {protocol}"):
        write_frame(split(read_frame(dataset), method, seed), manifest)


def sample_training(manifest: Path, sampling: Sampling, seed: int, sampled: Path) -> None:
    write_frame(sample(read_frame(manifest), sampling, seed), sampled)


def transform_texts(dataset: Path, manifest: Path, names: list[str], mask: Mask | None, texts: Path) -> None:
    column = read_table(dataset, ["text"])["text"]
    for name in names:
        column = TRANSFORMS[name](column)
    if mask:
        posts = read_frame(manifest).assign(text=column.to_pylist())
        require_one_round(posts, "`mask`")
        training = posts[posts["side"].isin(["train", "background"])]
        training = training.assign(author=training["author"].where(training["side"] == "train"))
        column = pa.array(mask_words(posts["text"], training, mask), column.type)
    write_posts(pa.table({"text": column}), texts)
