"""Which tables an experiment owes to the paper that it reproduces."""

from proseprint.evaluation.attribution import paired_tests
from proseprint.report import dreier2009, mikros2011
from proseprint.report.results import Results, Table

PAPERS = {"dreier2009": dreier2009.tables, "mikros2011": mikros2011.tables}


def paper_tables(results: Results) -> list[Table]:
    """The paper's tables, less those whose runs the experiment leaves out."""
    tables = PAPERS[results.paper](results) if results.paper else ()
    return sorted((table for table in tables if len(table.frame)), key=lambda table: table.name)


def significance(results: Results) -> list[Table]:
    caption = "All features against each group: paired t-tests over folds, Bonferroni-corrected, at the 0.01 level."
    tests = paired_tests(results.table("folds"))
    return [Table("significance", caption, tests)] if len(tests) else []
