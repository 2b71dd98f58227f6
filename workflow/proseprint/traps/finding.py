"""The traps for `find`."""

import numpy as np
import pandas as pd

from proseprint.api import compare, find
from proseprint.calibration.bounds import LN_10
from proseprint.datasets.simulated_cases import load_other_genre
from proseprint.evaluation.likelihood import compute_cllr
from proseprint.traps.measures import Counts, Measure, forecast
from proseprint.traps.scenes import HIDDEN, Scene

QUOTING = "> {}\n\n", "[quote]{}[/quote] ", "<blockquote>{}</blockquote>", "{}\n"
AS_MANY = 0.9  # of what is flagged without the trap. Chance alone moves it by about that much


def count_hits(scene: Scene, found: pd.DataFrame) -> int:
    return int((found["flagged"] & (found["author"] == scene.target)).sum())


def _account(accounts: pd.DataFrame, name: str) -> float:
    return float(accounts.set_index("id")["log10_lr"][name])


def quoted(scene: Scene) -> Counts:
    """A stranger quotes the target: known posts, with a mark or without one."""
    own, form = scene.of(scene.others[0])[:20], QUOTING[scene.number % len(QUOTING)]
    quotes = [form.format(text.replace("\n", " ")) for text in scene.known["text"][: len(own)]]
    quoting = own.assign(text=[quote + text for quote, text in zip(quotes, own["text"], strict=True)])
    pile = pd.concat([scene.pile, quoting[list(scene.pile)]])
    found, accounts = find(scene.known, pile), find(scene.known, pile, by="author")
    joined = compare(scene.known, quoting[["text"]], scene.background)["log10_lr"].item() > 0.5
    return {
        Measure("quoting posts flagged", most=0.05): (
            found["flagged"][found["id"].isin(own["id"])].sum(),
            len(own),
        ),
        Measure("quoting accounts above log10 LR 0.5", most=0.05): (_account(accounts, scene.others[0]) > 0.5, 1),
        Measure("compare: above log10 LR 0.5", most=0.05): (joined, 1),
    }


def doubled(scene: Scene) -> Counts:
    """The target's posts stand twice in the pile, once with a small edit."""
    edited = scene.hidden.assign(id="again", group=None, text=scene.hidden["text"] + " (edited)")
    once, twice = (count_hits(scene, find(scene.known, pd.concat([scene.pile, *more]))) for more in ([], [edited]))
    return {Measure("flagged, over twice those on the clean pile", least=AS_MANY): (twice, 2 * once)}


def cross_posted(scene: Scene) -> Counts:
    """A text is cross-posted in two groups. The model that trained on one copy would score the other lower."""
    pile = scene.pile.assign(group=np.arange(len(scene.pile)) // 4)
    copies = pile[::5].assign(id=pile["id"][::5] + " again", group=lambda posts: -1 - posts["group"])
    scores = find(scene.known, pd.concat([pile, copies])).set_index("id")["score"]
    gaps = scores[copies["id"]].to_numpy() - scores[pile["id"][::5]].to_numpy()
    return {
        Measure("copies that score otherwise than their originals", most=0): (np.sum(abs(gaps) > 1e-3), len(gaps))
    }


def tainted_background(scene: Scene) -> Counts:
    """The background holds the pile, or other posts of the account sought."""
    known, rest = scene.split([scene.target], 2 * HIDDEN)
    pile, counts = pd.concat([rest[::2], scene.strangers]), {}

    def search(background: pd.DataFrame | None) -> pd.Series:
        return find(known, pile, background, by="author").set_index("id").loc[scene.target]

    alone = search(None)
    for name, more in (("the pile", pile), ("the account", rest[1::2].assign(author="another"))):
        found = search(pd.concat([scene.background, more]))
        change = Measure(f"holding {name}: change in the account's log10 LR", least=-0.25)
        flagged = Measure(f"holding {name}: flagged, over those with no background", least=AS_MANY)
        counts[change] = found["log10_lr"] - alone["log10_lr"], 1
        counts[flagged] = found["flagged_posts"], alone["flagged_posts"]
    return counts


def crowded(scene: Scene) -> Counts:
    """The target wrote 30, 50 or 70% of the pile."""
    (known, own), share = scene.split([scene.target], 200), (0.3, 0.5, 0.7)[scene.number % 3]
    pile = pd.concat([own, scene.crowd(scene.outsiders, int(len(own) * (1 - share) / share))])
    alone, helped = (count_hits(scene, find(known, pile, background)) for background in (None, scene.background))
    return {Measure("flagged, over those with a clean background", least=0.5): (alone, helped)}


def _absent(found: pd.DataFrame) -> Counts:
    counts = 1000 * found["flagged"].sum(), len(found)
    return {
        Measure("flagged per 1,000", most=3): counts,
        Measure("for the worst author", most=10, worst=True): counts,
    }


def few_rivals(scene: Scene) -> Counts:
    """`--author` with two other known authors, and the target is absent."""
    return _absent(find(scene.split([scene.target, *scene.others[:2]], 0)[0], scene.strangers, author=scene.target))


def foreign_background(scene: Scene) -> Counts:
    """The background is of another genre, and the target is absent."""
    return _absent(find(scene.known, scene.strangers, load_other_genre()))


def look_alike(scene: Scene) -> Counts:
    """The pile is by a dozen strangers, one of whom may write much like the target."""
    found = find(scene.known, pd.concat([scene.hidden, scene.crowd(scene.outsiders[:12], 600)]))
    others = found[found["author"] != scene.target]
    return {
        Measure("strangers' posts above .99, per 1,000", most=1): (
            1000 * (others["probability"] > 0.99).sum(),
            len(others),
        ),
        Measure("the highest log10 LR of any post", most=3, worst=True): (found["log10_lr"].max(), 1),
    }


def later(scene: Scene) -> Counts:
    """The target's posts in the pile are their last, and the known ones their first."""
    known, own = scene.split([scene.target], HIDDEN, later=True)
    flagged = find(known, pd.concat([own, scene.strangers])).query("flagged")
    return forecast("find", flagged["author"] != scene.target, flagged["probability"])


def pooled(scene: Scene) -> Counts:
    """`find --by` beside `compare`, for the target's account and the likeliest other."""
    pile = scene.pile
    accounts = find(scene.known, pile, by="author").set_index("id")["log10_lr"].dropna()
    gaps = [
        accounts[name] - compare(scene.known[["text"]], pile[pile["author"] == name], pile)["log10_lr"].item()
        for name in (scene.target, accounts.drop(scene.target).idxmax())
    ]
    cllr = compute_cllr(LN_10 * accounts.to_numpy(), accounts.index == scene.target)
    return {
        Measure("mean gap to compare, in log10 LR", most=0.5): (np.abs(gaps).sum(), 2),
        Measure("Cllr of the accounts", most=1): (cllr, 1),
    }
