"""Each function turns one format's content into the next one's.

The scorers, their Z-norm and the held-out scores carry over. What calibrated an earlier format is dropped.
Format 3 needs no function: it is format 4 without the view `folded`.
"""

import json

import numpy as np

from proseprint.calibration.calibrator import load_default_weights
from proseprint.calibration.scores import align_views
from proseprint.tasks.formats.format5 import Arrays, Header

# The prefix of an array's name in one format, and its replacement in the next.
FORMAT1_PREFIXES = {
    "profile/known/": "known/",
    "profile/background_keys": "background_keys",
    "profile/vocabularies/": "terms/",
    "profile/scorer/weighting/terms/": "views/all_terms/terms/",
    "profile/scorer/weighting/idf": "views/all_terms/term_weights",
    "profile/scorer/weighting/lengths": "views/all_terms/lengths",
    "profile/scorer/bank/": "views/all_terms/",
    "profile/scorer/calibration/": "calibration/",
    "profile/scorer/checks/": "checks/",
}
FORMAT2_PREFIXES = {
    "familiar_words": "seen_words",
    "known/sizes": "validation/passage_counts",
    "calibration/centres": "norm/means",
    "calibration/spreads": "norm/deviations",
    "calibration/log_lengths": "norm/log_lengths",
    "checks/named": "validation/is_correct",
    "checks/": "validation/",
}


def migrate_format1(stored: Arrays) -> tuple[Header, Arrays]:
    """Return the parts of format 2 that `migrate_format2` reads. Format 1 has one view."""
    arrays = _rename_arrays(stored, FORMAT1_PREFIXES)
    features = list(dict.fromkeys(name.split("/")[1] for name in arrays if name.startswith("terms/")))
    view = {
        "weighting": "tf_idf",
        "power": 0.5,
        "unseen_weight": float(stored["profile/scorer/weighting/unseen_idf"]),
    }
    header = {
        "authors": json.loads(arrays["known/authors"].tobytes()),
        "ids": json.loads(arrays["known/ids"].tobytes()),
        "optimistic": bool(arrays["known/optimistic"]),
        "features": features,
        "function_words": [],
        "style_only": False,
        "views": {"all_terms": view | {"features": list(range(len(features)))}},
        "notes": [],
        "strangers": 0.0,
        "familiar_feature": 0,
        "expected_new_words": 1.0,
        "narrowness": 1 / np.median(arrays["known/sizes"]),
    }
    # It holds the held-out texts' LLRs but not their scores z. If targets score N(d, 1), LLR = d * z - d ** 2 / 2.
    llrs = arrays["checks/log_ratios"]
    separation = np.sqrt(2 * max(llrs.sum() / max(len(llrs), 1), 0.5))
    return header, arrays | {
        "known/targets": np.arange(len(arrays["known/sizes"])),
        "runs/known": np.zeros(0, np.uint64),
        "runs/repeated": np.zeros(0, np.uint64),
        "familiar_words": np.zeros(0, bool),
        "calibration/centres": arrays["calibration/centres"][None, :, None],
        "calibration/spreads": arrays["calibration/spreads"][:, None],
        "checks/columns": (llrs / separation + separation / 2)[:, None],
        "checks/lengths": np.full(len(llrs), np.expm1(arrays["calibration/log_lengths"][1])),
    }


def migrate_format2(header: Header, stored: Arrays) -> tuple[Header, Arrays]:
    """Its terms were counted in texts as written, so the model goes on counting them so."""
    arrays = _rename_arrays(stored, FORMAT2_PREFIXES)
    return header | {
        "canonical": False,
        "calibrator": None,
        "trimmed_count": 0,
        "non_target_count": header["strangers"],
        "source_count": 1 / max(header["narrowness"], 1e-6),
        "word_feature": header["familiar_feature"],
        "expected_oov_rate": header["expected_new_words"],
    }, arrays | {"validation/values": align_views(arrays["validation/columns"], tuple(header["views"]))}


def migrate_format4(header: Header, arrays: Arrays) -> tuple[Header, Arrays]:
    """Two of its calibrator's questions had other measures, and get the weights of the release that opens it."""
    weights = header["calibrator"] or {}
    kept = {question: weights[question] for question in weights if question not in ("presence", "identification")}
    return header | {"calibrator": load_default_weights() | kept}, arrays


def _rename_arrays(arrays: Arrays, prefixes: dict[str, str]) -> dict[str, np.ndarray]:
    """The first prefix that matches is replaced."""
    renamed = {}
    for name in arrays:
        prefix = next(filter(name.startswith, prefixes), "")
        renamed[prefixes.get(prefix, "") + name.removeprefix(prefix)] = arrays[name]
    return renamed
