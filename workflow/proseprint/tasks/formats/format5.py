"""Format 5: a header of JSON, and named arrays. Each name is spelt out here, whatever the classes call it."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from pydantic import FiniteFloat, TypeAdapter
from scipy.sparse import csc_array, csr_array

from proseprint.calibration.score_normalization import ZNorm
from proseprint.calibration.scores import VIEWS, ValidationScores
from proseprint.datasets.own_words import Borrowed
from proseprint.features.counter import TermCounter, vocabulary_for
from proseprint.features.counting import Vocabulary
from proseprint.features.coverage import WordCoverage
from proseprint.features.standardised import Standardised
from proseprint.features.tf_idf import TfIdf
from proseprint.features.weighting import Weighting
from proseprint.linear.models import LinearModels
from proseprint.scorers.fingerprint import FittedFingerprint, FittedView
from proseprint.tasks.known import Known
from proseprint.tasks.model import Model
from proseprint.training.out_of_fold import TrainedScorer

type Header = dict[str, Any]
type Arrays = Mapping[str, np.ndarray]
TOKENISER = "fingerprint"
SPARSE_PARTS = ("data", "indices", "indptr", "shape")
VALIDATION_ARRAYS = ("targets", "lengths", "values", "is_correct", "passage_counts")


def encode_model(model: Model) -> tuple[Header, Arrays]:
    known, trained = model.known, model.trained
    counter, fitted = trained.counter, trained.fitted
    assert isinstance(fitted, FittedFingerprint)
    header = {
        "authors": known.authors,
        "ids": known.ids,
        "optimistic": model.is_optimistic,
        "features": list(counter.vocabularies),
        "function_words": counter.function_words,
        "style_only": counter.style_only,
        "canonical": counter.is_canonical,
        "notes": model.notes,
        "trimmed_count": trained.trimmed_count,
        "non_target_count": model.non_target_count,
        "source_count": trained.validation.source_count,
        "word_feature": trained.coverage.block,
        "expected_oov_rate": trained.coverage.expected_rate,
        "calibrator": model.weights,
    }
    arrays = {
        "known/keys": known.keys,
        "known/owners": known.owners,
        "known/targets": model.targets,
        "runs/known": trained.borrowed.known,
        "runs/repeated": trained.borrowed.repeated,
        "background_keys": model.background_keys,
        "seen_words": trained.coverage.is_seen,
        "norm/means": trained.norm.means,
        "norm/deviations": trained.norm.deviations,
        "norm/log_lengths": trained.norm.log_lengths,
        **{f"validation/{name}": getattr(trained.validation, name) for name in VALIDATION_ARRAYS},
    }
    for name, vocabulary in counter.vocabularies.items():
        for part, interner in (("words", vocabulary.words), ("grams", vocabulary.grams)):
            arrays |= {f"terms/{name}/{part}/pool": interner.pool, f"terms/{name}/{part}/offsets": interner.offsets}
    views = {name: _write_view(view) for name, view in fitted.views.items()}
    header["views"] = {name: description for name, (description, _) in views.items()}
    return header, arrays | {
        f"views/{name}/{key}": array for name, (_, own) in views.items() for key, array in own.items()
    }


def _write_view(view: FittedView) -> tuple[Header, Arrays]:
    weighting, models = view.weighting, view.models.compact()
    arrays = {f"terms/{place}": terms for place, terms in enumerate(weighting.terms)}
    for name, matrix in (("basis", models.basis), ("coefficients", models.coefficients)):
        arrays |= {f"{name}/{part}": np.asarray(getattr(matrix, part)) for part in SPARSE_PARTS}
    if isinstance(weighting, TfIdf):
        header = {"weighting": "tf_idf", "power": weighting.power, "unseen_weight": weighting.unseen_weight}
        arrays |= {"term_weights": weighting.term_weights}
    else:
        assert isinstance(weighting, Standardised)
        header = {"weighting": "standardised"}
        arrays |= {"means": weighting.means, "scales": weighting.scales, "centred": weighting.centred}
    return header | {"features": view.blocks}, arrays | {"lengths": weighting.lengths}


def decode_model(header: Header, arrays: Arrays) -> Model:
    known = Known(
        _as_strings(header["authors"]), arrays["known/keys"], _as_strings(header["ids"]), arrays["known/owners"]
    )
    vocabularies = {name: _read_vocabulary(name, arrays) for name in header["features"]}
    views = {
        name: _read_view(own, _select_prefix(f"views/{name}/", arrays)) for name, own in header["views"].items()
    }
    validation = {name: arrays[f"validation/{name}"] for name in VALIDATION_ARRAYS}
    trained = TrainedScorer(
        TermCounter(vocabularies, _as_strings(header["function_words"]), header["style_only"], header["canonical"]),
        FittedFingerprint(views),
        tuple(views),
        ZNorm(arrays["norm/means"], arrays["norm/deviations"], arrays["norm/log_lengths"]),
        WordCoverage(header["word_feature"], arrays["seen_words"], header["expected_oov_rate"]),
        Borrowed(arrays["runs/known"], arrays["runs/repeated"]),
        ValidationScores(**validation, source_count=max(float(header["source_count"]), 1)),
        int(header["trimmed_count"]),
    )
    model = Model(
        known,
        arrays["known/targets"],
        trained,
        header["optimistic"],
        arrays["background_keys"],
        float(header["non_target_count"]),
        TypeAdapter(dict[str, dict[str, dict[str, FiniteFloat]]] | None).validate_python(header["calibrator"]),
        tuple(_as_strings(header["notes"])),
    )
    _check_model(model)
    return model


def _check_model(model: Model) -> None:
    """Scoring a text shows whether the parts fit together."""
    known, validation = model.known, model.trained.validation
    with np.errstate(all="ignore"):
        scores = model.trained.score_texts(["a"])
    if not (
        scores.values.shape[1] == len(model.targets) == len(validation.passage_counts)
        and len(known.posts) == len(known.authors)
        and len(known.keys) == len(known.ids) == len(known.owners)
        and validation.targets.shape == validation.lengths.shape == validation.is_correct.shape
        and validation.values.shape == (len(validation.targets), len(VIEWS))
        and np.isin(validation.targets, np.arange(len(model.targets))).all()
        and pd.Index(model.trained.borrowed.known).is_unique
    ):
        raise ValueError("its parts do not fit together")
    if not all(np.isfinite(array).all() for array in (scores.values, scores.oov_counts, validation.values)):
        raise ValueError("it gives no numbers")


def _as_strings(values: list) -> list[str]:
    return [str(value) for value in values]


def _select_prefix(prefix: str, arrays: Arrays) -> Arrays:
    return {name.removeprefix(prefix): arrays[name] for name in arrays if name.startswith(prefix)}


def _read_vocabulary(name: str, arrays: Arrays) -> Vocabulary:
    vocabulary, own = vocabulary_for(name, TOKENISER), _select_prefix(f"terms/{name}/", arrays)
    for part, interner in (("words", vocabulary.words), ("grams", vocabulary.grams)):
        pool, offsets = own[f"{part}/pool"], own[f"{part}/offsets"].astype(np.int64)
        if offsets[0] != 0 or offsets[-1] != len(pool) or (np.diff(offsets) <= 0).any():
            raise ValueError(f"the terms of {name} are out of order")
        interner.number(pool.astype(np.uint32), offsets[:-1], offsets[1:], grow=True)
    return vocabulary


def _read_view(header: Header, arrays: Arrays) -> FittedView:
    """The compiled kernels check no bounds, so the sizes that they rely on are checked here."""
    terms = [arrays[f"terms/{place}"] for place in range(len(header["features"]))]
    weighting: Weighting
    if header["weighting"] == "tf_idf":
        by_term, centred = [arrays["term_weights"]], np.zeros(len(terms))
        power, unseen = float(header["power"]), float(header["unseen_weight"])
        weighting = TfIdf(
            terms, 1.0, term_weights=by_term[0], unseen_weight=unseen, lengths=arrays["lengths"], power=power
        )
    else:
        by_term, centred = [arrays["means"], arrays["scales"]], arrays["centred"]
        weighting = Standardised(
            terms, 1.0, means=by_term[0], scales=by_term[1], centred=centred, lengths=arrays["lengths"]
        )
    basis, coefficients = _read_matrix(csr_array, "basis", arrays), _read_matrix(csc_array, "coefficients", arrays)
    width = sum(map(len, terms))
    if not (
        all(own.min(initial=0) >= 0 and 0 <= first <= len(own) for own, first in zip(terms, centred, strict=True))
        and all(values.shape == (width,) for values in by_term)
        and basis.shape == (coefficients.shape[0], width + 1)
    ):
        raise ValueError("its parts do not fit together")
    return FittedView(header["features"], weighting, LinearModels(basis, coefficients))


def _read_matrix(kind: Any, name: str, arrays: Arrays) -> Any:
    data, indices, offsets, shape = (arrays[f"{name}/{part}"] for part in SPARSE_PARTS)
    matrix = kind((data, indices, offsets), tuple(shape))
    matrix.check_format(full_check=True)
    return matrix
