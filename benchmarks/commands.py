"""Whole commands against the scripts that a scikit-learn user would write, start-up included."""

import io
import shutil
import sys
import tempfile
from pathlib import Path

import pandas as pd
import yaml

import link_piles
from harness import (
    EARLIER,
    PROJECT,
    Inputs,
    drop_repeated_posts,
    earlier_version,
    measure_command,
    report,
    write_small_corpus,
)

PROSEPRINT = (sys.executable, "-m", "proseprint")
PEER = (sys.executable, Path(__file__).with_name("peer_scripts.py"))
PEER_SHARE = 25  # the peer scans one post in this many


def pan11(inputs: Inputs) -> None:
    """The paper's part of the experiment, through Snakemake and with the report."""
    config = yaml.safe_load((PROJECT / "experiments/pan11.yaml").read_text())
    config["datasets"] = [
        dataset | {"also": []} | ({"models": ["one_class"]} if "models" in dataset else {})
        for dataset in config["datasets"]
        if dataset["name"] != "Known50"
    ]
    (inputs.scratch / "pan11.yaml").write_text(yaml.safe_dump(config))
    shutil.rmtree(inputs.scratch / "results", ignore_errors=True)
    ours = measure_command(*PROSEPRINT, "run", "pan11.yaml", "--corpus", inputs.pan11, folder=inputs.scratch)
    peer = measure_command(*PEER, "pan11", inputs.pan11)
    theirs = pd.read_csv(io.StringIO(peer.answer))
    both = pd.read_csv(inputs.scratch / "results/pan11/tables/summary.csv").merge(theirs, on=["dataset", "feature"])
    gap = (both["accuracy_x"] - both["accuracy_y"]).abs().max()
    report(
        "the PAN'11 paper",
        "CountVectorizer and scikit-learn",
        ours,
        peer,
        f"{len(both)} accuracies within {gap:.3f}",
    )


def attribute(inputs: Inputs) -> None:
    """The 50 most prolific authors of data set 3, with a fifth of their posts to attribute."""
    posts = drop_repeated_posts(inputs.posts("ds3")[["id", "author", "text"]])
    posts = posts[posts["author"].isin(posts["author"].value_counts().index[:50])]
    asked = posts.sample(frac=0.2, random_state=0)
    files = inputs.scratch / "known.csv", inputs.scratch / "posts.csv"
    posts.drop(asked.index).to_csv(files[0], index=False)
    asked.to_csv(files[1], index=False)
    measure_command(*PROSEPRINT, "attribute", write_small_corpus(inputs), files[1])  # compile
    ours, peer = (measure_command(*program, "attribute", *files) for program in (PROSEPRINT, PEER))
    right = [
        (pd.read_csv(io.StringIO(side.answer), dtype=str)["author"] == asked["author"].to_numpy()).mean()
        for side in (ours, peer)
    ]
    accuracies = "accuracy {:.3f} against {:.3f}".format(*right)
    report(
        f"`attribute`, 50 authors, {len(posts):,} posts", "TfidfVectorizer and LinearSVC", ours, peer, accuracies
    )


def find(inputs: Inputs) -> None:
    """Fifty posts of one blogger against the whole corpus, which is also the background."""
    posts = inputs.posts("ds3")
    known = inputs.scratch / "known.csv"
    posts[posts["author"] == posts["author"].iloc[len(posts) // 2]][["text"]].head(50).to_csv(known, index=False)
    measure_command(*PROSEPRINT, "find", known, write_small_corpus(inputs))  # compile
    ours = measure_command(*PROSEPRINT, "find", known, inputs.blogs, "-o", inputs.scratch / "ranked.parquet")
    peer = measure_command(*PEER, "find", known, inputs.blogs, PEER_SHARE)
    peer = peer._replace(seconds=peer.seconds + (PEER_SHARE - 1) * float(peer.answer))
    count = len(pd.read_parquet(inputs.scratch / "ranked.parquet", columns=["id"]))
    report(f"`find`, {count:,} posts", "TfidfVectorizer and LinearSVC", ours, peer, "not compared")


def find_beside_earlier(inputs: Inputs) -> None:
    """50,000 posts of 1 to 2 KB, and then 100 with nothing compiled yet."""
    posts = link_piles.blogs(inputs, odd=True)
    posts = posts[posts["text"].str.len().between(1000, 2000)][["author", "text"]]
    known = posts[posts["author"] == posts["author"].mode()[0]].head(50)
    files = [inputs.scratch / f"{name}.csv" for name in ("known", "small", "large")]
    rest = posts.drop(known.index)
    for path, own in zip(files, (known, rest.sample(100, random_state=0), rest.head(50_000)), strict=True):
        own.to_csv(path, index=False)
    cold, large = [], []
    for project in (PROJECT, earlier_version(inputs)):
        with tempfile.TemporaryDirectory() as empty:
            where = {"PYTHONPATH": str(project / "workflow"), "NUMBA_CACHE_DIR": empty}
            cold.append(measure_command(*PROSEPRINT, "find", files[0], files[1], **where))
            large.append(measure_command(*PROSEPRINT, "find", files[0], files[2], **where))
    report("`find`, 100 posts, first run", EARLIER, *cold, "")
    report("`find`, 50,000 posts of 1 to 2 KB", EARLIER, *large, "")


def validate(inputs: Inputs) -> None:
    """The 25 most prolific authors of data set 3, with 160 posts each."""
    posts = drop_repeated_posts(inputs.posts("ds3")[["author", "text"]])
    posts = posts[posts["author"].isin(posts["author"].value_counts().index[:25])].groupby("author").head(160)
    posts.to_csv(known := inputs.scratch / "known.csv", index=False)
    measure_command(*PROSEPRINT, "validate", write_small_corpus(inputs))  # compile
    ours, peer = (measure_command(*program, "validate", known) for program in (PROSEPRINT, PEER))
    peer = peer._replace(seconds=peer.seconds + 3 * float(peer.answer))
    report(f"`validate`, {len(posts):,} posts", "LinearSVC and CalibratedClassifierCV", ours, peer, "not compared")


def attribute_passages(inputs: Inputs) -> None:
    """Each French novelist's last book is asked about, and the others are known."""
    books = link_piles.novels(inputs, "french")[["author", "text"]].reset_index(drop=True)
    asked, files = books.groupby("author").tail(1), (inputs.scratch / "known.csv", inputs.scratch / "posts.csv")
    books.drop(asked.index).to_csv(files[0], index=False)
    asked.to_csv(files[1], index=False)
    measure_command(*PROSEPRINT, "attribute", write_small_corpus(inputs), files[1], "--passages")  # compile
    ours = measure_command(*PROSEPRINT, "attribute", *files, "--passages")
    peer = measure_command(*PEER, "passages", *files)
    report(
        f"`attribute --passages`, {len(asked)} books", "TfidfVectorizer and LinearSVC", ours, peer, "not compared"
    )
