"""The traps by name."""

from collections.abc import Callable
from typing import NamedTuple

from proseprint.traps import attributing, comparing, finding, typography
from proseprint.traps.measures import Counts
from proseprint.traps.scenes import Scene


class Trap(NamedTuple):
    situation: str
    run: Callable[[Scene], Counts]


TRAPS = {
    "unequal": Trap("One author has more and longer known texts than the others", attributing.unequal),
    "quoted": Trap("A stranger quotes the target", finding.quoted),
    "doubled": Trap("The target's posts stand twice in the pile, once with a small edit", finding.doubled),
    "cross_posted": Trap("A text is cross-posted in two groups", finding.cross_posted),
    "tainted_background": Trap("The background holds the pile, or the account sought", finding.tainted_background),
    "crowded": Trap("The target wrote 30 to 70% of the pile", finding.crowded),
    "few_rivals": Trap("There are two other known authors, and the target is absent", finding.few_rivals),
    "foreign_background": Trap(
        "The background is of another genre, and the target is absent", finding.foreign_background
    ),
    "open_set": Trap("An open set has three or four known authors", attributing.open_set),
    "look_alike": Trap("One of a dozen strangers may write much like the target", finding.look_alike),
    "later": Trap(
        "The questioned texts are later, or on other subjects",
        lambda scene: {**finding.later(scene), **attributing.later(scene)},
    ),
    "shared_trait": Trap("Two people share something that the background lacks", comparing.shared_trait),
    "small_background": Trap("A comparison has under four background authors", comparing.small_background),
    "pooled": Trap("Accounts are ranked with --by", finding.pooled),
    "typography": Trap("The query or the known posts went through other software", typography.change_typography),
    "shared_typography": Trap(
        "One known author and all query posts share their typography", typography.share_typography
    ),
    "disguise": Trap("The target swaps letters, or drops case and punctuation", typography.disguise_target),
    "candidates": Trap("Irrelevant candidates are added", attributing.add_candidates),
    "passages": Trap("A known author's later text is followed in an open set", attributing.follow_later_text),
    "repeated": Trap("The estimator is given each known post three times", attributing.repeated),
}
