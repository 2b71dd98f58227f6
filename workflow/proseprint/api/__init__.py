"""The commands as functions. Each takes the keywords of `ReadingOptions` too.

With `output`, each also writes its table, in the format of that file's suffix. A page, and whatever only one
function needs, is imported lazily, so that the others start sooner.
"""

import warnings
from dataclasses import replace
from numbers import Integral, Real
from typing import Literal, Unpack

import pandas as pd
import pyarrow as pa

from proseprint.api.call import Call, ReadingOptions, Target
from proseprint.corpus.names import account_fields
from proseprint.corpus.piles import Pile, Source
from proseprint.corpus.reading import Reader
from proseprint.errors import InputError, SkippedInput
from proseprint.plurals import counted
from proseprint.tabular import write_table
lazy from proseprint.calibration.calibrator import resolve_weights
lazy from proseprint.calibration.identification import Prior
lazy from proseprint.datasets.accounts import read_accounts
lazy from proseprint.evaluation.validation import validation_table
lazy from proseprint.report.cases.attribute import write_attributions, write_segments
lazy from proseprint.report.cases.compare import write_comparison
lazy from proseprint.report.cases.find import write_findings
lazy from proseprint.report.cases.link import write_links
lazy from proseprint.report.cases.validate import write_validation
lazy from proseprint.report.summaries.attribute import tabulate_accounts, tabulate_posts, tabulate_segments
lazy from proseprint.report.summaries.compare import tabulate_comparison
lazy from proseprint.report.summaries.find import tabulate_detection
lazy from proseprint.report.summaries.link import describe_links, tabulate_pairs, tabulate_people
lazy from proseprint.tasks import saved
lazy from proseprint.tasks.accounts import rank_accounts
lazy from proseprint.tasks.attribute.answers import Attributor
lazy from proseprint.tasks.attribute.passages import attribute_segments
lazy from proseprint.tasks.compare.answer import compare_piles
lazy from proseprint.tasks.find.ranking import rank_posts, resolve_author, scan_posts
lazy from proseprint.tasks.habits import explain_pairs
lazy from proseprint.tasks.link.answer import decide_links, locate_account, score_accounts
lazy from proseprint.tasks.link.exclusion import exclude_pairs, read_pairs
lazy from proseprint.tasks.model import Model
lazy from proseprint.tasks.sources import TrainingInput, open_known, prepare_detection
lazy from proseprint.tasks.validate.trials import run_trials
lazy from proseprint.tasks.wording import style_only_note


def read(source: Source, *, output: Target | None = None, **reading: Unpack[ReadingOptions]) -> pd.DataFrame:
    """The posts as the models get them. `attrs["summary"]` says what was merged, stripped and skipped."""
    call = Call("read", {"source": source}, reading, output=output)
    table = pd.concat(call.pile("source").frames(), ignore_index=True)
    return call.deliver_table(table, call.reader.notes_in_full())


def find(
    known: Source | Model,
    posts: Source,
    background: Source | None = None,
    *,
    author: str | None = None,
    prior: float | None = None,
    top: int | None = None,
    by: str | None = None,
    output: Target | None = None,
    report: Target | None = None,
    style_only: bool = False,
    **reading: Unpack[ReadingOptions],
) -> pd.DataFrame:
    """Rank `posts` by how likely the author of `known` wrote each, best first.

    Each source is a path, a DataFrame or a list of texts, and `known` may be a model from `fit`. The other
    arguments are the command's options. `attrs["summary"]` of the result says what to expect of it, and
    `attrs["presence"]` is the probability that the author wrote any of the posts.
    """
    _check_prior(prior, "posts that you expect to be theirs")
    if top is not None and (not isinstance(top, Integral) or top < 1):
        raise InputError(f"--top must be a whole number above 0, not {top}.")
    options = {"background": background, "author": author, "prior": prior, "top": top, "by": by}
    call = Call(
        "find",
        {"known": known, "posts": posts},
        reading,
        **options,
        style_only=style_only,
        output=output,
        report=report,
    )
    pile, source = call.pile("posts").keeping(), _known(call, style_only)
    accounts = None if by is None else _read_accounts(pile, by, call.reader)
    model, cohort = prepare_detection(source, pile, resolve_author(source.known.authors, author))
    result = rank_posts(model, cohort, scan_posts(model, pile.stream("Scoring")), prior)
    ranking, compared = (None, None) if accounts is None else rank_accounts(source, pile, result, accounts, prior)
    table, notes = tabulate_detection(result, prior, top, ranking), call.reader.check()
    call.write_output(
        "report", lambda path: write_findings(path, pile, result, table, accounts, compared, call.provenance())
    )
    return call.deliver_table(table, notes)


def attribute(
    known: Source | Model,
    posts: Source,
    background: Source | None = None,
    *,
    open_set: bool = False,
    prior: float | Literal["equal"] | None = None,
    by: str | None = None,
    passages: bool = False,
    windows: Target | None = None,
    output: Target | None = None,
    report: Target | None = None,
    style_only: bool = False,
    **reading: Unpack[ReadingOptions],
) -> pd.DataFrame:
    """Name the author of each of `posts` among those of `known`, in the order of `posts`. See `find`."""
    share = None if prior == "equal" else prior
    _check_prior(share, "posts that you expect from outsiders (or the word equal)")
    if passages and by is not None:
        raise InputError("--passages cuts texts up and --by pools them. Choose one.")
    if windows and not passages:
        raise InputError("--windows needs --passages.")
    options = {
        "windows": windows,
        "background": background,
        "open_set": open_set,
        "prior": prior,
        "by": by,
        "passages": passages,
    }
    call = Call(
        "attribute",
        {"known": known, "posts": posts},
        reading,
        **options,
        style_only=style_only,
        output=output,
        report=report,
    )
    pile, source = call.pile("posts").keeping(), _known(call, style_only)
    if open_set and prior == "equal":
        share = 1 / (len(source.known.authors) + 1)
    priors, accounts = Prior(share if open_set or share else 0, prior == "equal"), None
    if passages:
        attributor, rows, scores = attribute_segments(source, pile, priors)
        table = tabulate_segments(attributor, rows)
    elif by is None:
        attributor = Attributor.fit(source, pile, priors)
        rows = attributor.attribute_posts()
        table = tabulate_posts(attributor, rows)
    else:
        accounts = _read_accounts(pile, by, call.reader)
        attributor, pooled, rows = Attributor.fit(source, pile, priors).attribute_accounts(accounts)
        table = tabulate_accounts(attributor, pooled, rows)
    notes = call.reader.check()
    model = attributor.model
    if passages:
        call.write_output("windows", lambda path: write_table(scores, path))
        call.write_output(
            "report", lambda path: write_segments(path, model, pile, rows, scores, table, call.provenance())
        )
    else:
        call.write_output(
            "report", lambda path: write_attributions(path, model, pile, rows, table, accounts, call.provenance())
        )
    return call.deliver_table(table, notes)


def fit(
    known: Source,
    background: Source | None = None,
    *,
    output: Target | None = None,
    style_only: bool = False,
    **reading: Unpack[ReadingOptions],
) -> Model:
    """Fit a model that can stand for `known` in `find` and `attribute`, and save it if there is an `output`."""
    call = Call("fit", {"known": known}, reading, background=background, model=output)
    source = _known(call, style_only)
    model = source if isinstance(source, Model) else source.fit()
    model = replace(
        model,
        weights=resolve_weights(model.weights),
        reading_notes=tuple(call.reader.check()),
        input_paths=tuple(path.absolute() for path in call.input_paths),
    )
    for tally in call.reader.tallies.values():
        if tally.skipped.counts:
            warnings.warn(str(tally), SkippedInput, stacklevel=2)
    call.write_output("model", lambda path: saved.save(model, path))
    return model


def compare(
    first: Source,
    second: Source,
    background: Source | None = None,
    *,
    method: str = "fingerprint",
    output: Target | None = None,
    report: Target | None = None,
    style_only: bool = False,
    **reading: Unpack[ReadingOptions],
) -> pd.DataFrame:
    """One row that says whether one person wrote both. `attrs["curve"]` is unmasking's accuracy by round."""
    options = {"background": background, "method": method, "style_only": style_only}
    call = Call("compare", {"first": first, "second": second}, reading, **options, output=output, report=report)
    sides = call.pile("first"), call.pile("second")
    comparison = compare_piles(*sides, call.pile_if_given("background"), method, style_only)
    [habits] = explain_pairs(comparison.accounts, comparison.rows[None], style_only)
    table, notes = tabulate_comparison(comparison, habits, style_only), call.reader.check()
    call.write_output(
        "report", lambda path: write_comparison(path, comparison, habits, table.attrs["summary"], call.provenance())
    )
    return call.deliver_table(table, notes)


def link(
    posts: Source,
    new: Source | None = None,
    *,
    by: str | None = None,
    account: str | None = None,
    prior: float | None = None,
    exclude: Target | pd.DataFrame | None = None,
    people: Target | None = None,
    output: Target | None = None,
    report: Target | None = None,
    style_only: bool = False,
    **reading: Unpack[ReadingOptions],
) -> pd.DataFrame:
    """The pairs of accounts in `posts` that may be one person's, best first. With `new`, those across the two.

    `attrs["people"]` lists the accounts of each person who has several, and `people` is a file to write them to.
    `exclude` is a table of pairs to leave out, with the columns `a` and `b`.
    """
    _check_prior(prior, "accounts whose owner you expect to have another")
    shown = "exclude.csv" if isinstance(exclude, pd.DataFrame) else exclude
    options = {"by": by, "account": account, "prior": prior, "exclude": shown, "style_only": style_only}
    call = Call(
        "link", {"posts": posts, "new": new}, reading, **options, output=output, people=people, report=report
    )
    seen = None if exclude is None else read_pairs(exclude)
    accounts = read_accounts([call.pile("posts"), *filter(None, [call.pile_if_given("new")])], by, style_only)
    notes = call.reader.check()
    rows = None if account is None else locate_account(accounts.table, account)
    links = decide_links(score_accounts(accounts), prior)
    links, excluded = (links, None) if seen is None else exclude_pairs(links, seen)
    summary = [*describe_links(links, prior, excluded), *[style_only_note(accounts.function_words)] * style_only]
    if rows is not None:
        links, name = links.select_accounts(rows), accounts.table["name"][rows[0]]
        unit = "account" if seen is None else "new account"
        first = f"{name} is linked to {counted(links.pairs['linked'].sum(), unit)}."
        summary[:1] = [first, f"In the whole pile: {summary[0]}"]
    table = tabulate_pairs(links, summary)
    call.write_output(
        "report", lambda path: write_links(path, links, table, accounts, style_only, call.provenance())
    )
    call.write_output("people", lambda path: write_table(tabulate_people(links), path))
    return call.deliver_table(table, notes)


def validate(
    known: Source,
    background: Source | None = None,
    *,
    task: str = "find",
    like: Source | None = None,
    output: Target | None = None,
    report: Target | None = None,
    style_only: bool = False,
    **reading: Unpack[ReadingOptions],
) -> pd.DataFrame:
    """How well the ratios of `task` do on held-out texts of `known`: a row for all authors, and then one each."""
    call = Call(
        "validate",
        {"known": known},
        reading,
        background=background,
        task=task,
        like=like,
        style_only=style_only,
        output=output,
        report=report,
    )
    if isinstance(source := _known(call, style_only), Model):
        raise InputError("validate needs the known posts themselves. A fitted model has none to hold out.")
    trials = run_trials(source, call.pile_if_given("like"), task)
    table, notes = validation_table(trials), call.reader.check()
    call.write_output("report", lambda path: write_validation(path, trials, table, call.provenance()))
    return call.deliver_table(table, notes)


def _known(call: Call, style_only: bool) -> Model | TrainingInput:
    return open_known(call.source("known"), call.pile_if_given("background"), call.reader, style_only)


def _check_prior(prior: object, units: str) -> None:
    if prior is not None and not (isinstance(prior, Real) and 0 < float(prior) < 1):
        raise InputError(f"--prior is the share of the {units}, between 0 and 1, not {prior}.")


def _read_accounts(pile: Pile, by: str, reader: Reader) -> pd.Series:
    """Return each post's account, from the first of the fields for `by` that has any value."""
    columns = list(account_fields(by))
    posts = pa.concat_tables(batch.select(columns) for batch in pile.stream("Reading")).to_pandas()
    for column in columns:
        if posts[column].notna().any():
            return posts[column].fillna("").astype(str).str.strip()
    raise InputError(
        f"No post has a value in {by!r} to pool by. The columns read: {', '.join(reader.columns_seen)}."
    )
