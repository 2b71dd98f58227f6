"""Runs proseprint beside its peers and prints a Markdown row for each job. See docs/speed.md.

uv run --group benchmarks python benchmarks/run.py --blogs FOLDER --pan11 PATH --styles PATH [NAME ...]
"""

import casework
import commands
import counting
import dumps
import fitting
import forecasts
import interfaces
import limits
import linking
import search_quality
import stylo_peer
import verification
import workflow_speed
from harness import CORES, command_line

BENCHMARKS = (
    fitting.c_path,
    fitting.one_c,
    fitting.naive_bayes,
    counting.counts,
    counting.reading,
    dumps.read_dump,
    commands.pan11,
    commands.attribute,
    commands.attribute_passages,
    commands.validate,
    commands.find,
    commands.find_beside_earlier,
    limits.bandwidth,
    interfaces.interfaces,
    interfaces.whole_corpus,
    workflow_speed.small_workflows,
    workflow_speed.thesis_workflow,
    limits.growth,
    search_quality.same_subjects,
    verification.verification,
    verification.compare_with_lambdag,
    forecasts.forecasts,
    casework.passages,
    casework.pooling,
    casework.validation,
    linking.links,
    linking.link_communities,
    linking.link_speed,
    linking.link_growth,
    stylo_peer.stylo,
    stylo_peer.compare_with_stylo_delta,
)

if __name__ == "__main__":
    inputs, benchmarks = command_line(__doc__, BENCHMARKS)
    print(f"On {CORES} core(s).\n\n| job | ours | peer | its time | ratio | answers |\n" + "| --- " * 6 + "|")
    for benchmark in benchmarks:
        benchmark(inputs)
