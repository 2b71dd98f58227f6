"""How well and how fast `link` finds the accounts of one person."""

import time

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sparse_dot_topn import sp_matmul_topn

import link_piles
import proseprint
from commands import PROSEPRINT
from harness import CORES, Inputs, measure, measure_command, report, write_small_corpus
from proseprint.corpus.sources import read_posts
from proseprint.datasets.aliases import first_and_last, with_twins
from proseprint.evaluation.link_baselines import baseline_pairs
from proseprint.evaluation.linking import bcubed_f, link_measures

PEER_SHARE = 10  # the peer gets one account in this many


def linked(posts: pd.DataFrame, **options) -> pd.DataFrame:
    return proseprint.link(posts.filter(["account", "date", "text"]), by="account", **options)


def authors_of(posts: pd.DataFrame) -> pd.Series:
    return posts.groupby("account")["author"].first()


def bcubed(posts: pd.DataFrame) -> float:
    people = {name: own[0] for own in linked(posts).attrs["people"] for name in own}
    authors = authors_of(posts)
    return bcubed_f(authors.index.to_series().replace(people), authors)


def links(inputs: Inputs) -> None:
    """No measure was chosen on these authors. Some of the bloggers are in the calibrator's simulated cases."""
    tens = first_and_last(link_piles.blogs(inputs, odd=True), 10)
    days = link_piles.split_by_day(link_piles.chat(inputs, odd=True), 10)
    piles = {
        "all have twins": tens,
        "a tenth have twins": with_twins(tens, None, 0.1, 0),
        "no twins": with_twins(tens, None, 0, 0),
        "chat by day": days,
        "French novels": link_piles.novels(inputs, "french"),
        "German novels": link_piles.novels(inputs, "german"),
    }
    for name, posts in piles.items():
        for method, pairs in (("link", linked(posts)), ("cosine", baseline_pairs("cosine", posts))):
            found = link_measures(pairs, authors_of(posts))
            print(f"{name}, {method}:", ", ".join(f"{key} {value:.4g}" for key, value in found.items()), flush=True)
    odd, even = (np.mean([bcubed(posts) for posts in link_piles.pan17(inputs, odd)]) for odd in (True, False))
    print(f"PAN17, BCubed F: {even:.3f} on the even problems, and {odd:.3f} on the odd ones")


def link_communities(inputs: Inputs) -> None:
    """These are development data. They stand beside the directory of --styles."""
    puppets, reddit = (
        pd.read_csv(inputs.styles.parent / "communities" / name, keep_default_na=False)
        for name in ("sock-puppets.csv", "reddit.csv")
    )
    piles = {
        "sock puppets": puppets.assign(account=puppets["author"], author=puppets["author"].str.split("/").str[0]),
        "Reddit": with_twins(first_and_last(reddit, 12), 1500, 1, 0),
    }
    for name, posts in piles.items():
        print(name, link_measures(linked(posts), authors_of(posts)), flush=True)


def link_speed(inputs: Inputs) -> None:
    """The peer is timed on some accounts. Its counting is scaled by their share, and its search by its square."""
    measure_command(*PROSEPRINT, "link", write_small_corpus(inputs))  # compile
    ours = measure_command(*PROSEPRINT, "link", inputs.blogs, "-o", inputs.scratch / "pairs.csv")

    posts = pd.concat(batch.select(["author", "text"]).to_pandas() for batch in read_posts(inputs.blogs))
    texts = posts.groupby("author")["text"].agg("\n".join)[::PEER_SHARE]

    def peer() -> float:
        vectoriser = TfidfVectorizer(analyzer="char", ngram_range=(4, 4), sublinear_tf=True, dtype=np.float32)
        rows, started = vectoriser.fit_transform(texts), time.perf_counter()
        sp_matmul_topn(rows, rows.T.tocsr(), 11, n_threads=CORES)
        return time.perf_counter() - started

    theirs = measure(peer)
    theirs = theirs._replace(seconds=theirs.seconds + (PEER_SHARE - 1) * theirs.answer).scaled(PEER_SHARE)
    report("`link`, the whole corpus", "TfidfVectorizer and sparse_dot_topn", ours, theirs, "see `links`")


def link_growth(inputs: Inputs) -> None:
    """Each account is three consecutive posts of a blog, drawn at random."""
    posts = pd.concat(link_piles.blogs(inputs, odd) for odd in (False, True)).loc[
        lambda own: own["text"].str.len() > 100
    ]
    accounts = posts["author"] + "/" + (posts.groupby("author").cumcount() // 3).astype(str)
    names = accounts.value_counts().loc[lambda sizes: sizes == 3].sample(frac=1, random_state=0).index
    sides, path = [], inputs.scratch / "accounts.parquet"
    measure_command(*PROSEPRINT, "link", write_small_corpus(inputs))  # compile
    for count in (10_000, 100_000):
        posts.assign(author=accounts)[accounts.isin(names[:count])][["author", "text"]].to_parquet(path)
        sides.append(measure_command(*PROSEPRINT, "link", path, "-o", inputs.scratch / "pairs.csv"))
    report("`link`, 10,000 accounts of three posts", "100,000 accounts", *sides, "not compared")
