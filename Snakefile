# proseprint's workflow. Each rule calls a function in `proseprint.pipeline.stages`: see docs/architecture.md.

from snakemake.utils import min_version

from proseprint.bundled import WORKFLOW

min_version("9.27")


configfile: WORKFLOW / "config.yaml"


report: "rules/report.rst"


include: "rules/common.smk"
include: "rules/corpus.smk"
include: "rules/datasets.smk"
include: "rules/features.smk"
include: "rules/models.smk"
include: "rules/find.smk"
include: "rules/link.smk"
include: f"rules/{REPORT_RULES}.smk"


rule all:
    """All that the experiment asks for."""
    default_target: True
    input:
        final_outputs(),
        "<experiment>/.finished",
    localrule: True


rule finish:
    """Note the settings with which the folder is complete."""
    input:
        final_outputs(),
    output:
        "<experiment>/.finished",
    log:
        "<experiment>/logs/finish.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        digest=ALL_SETTINGS,
    shell:
        "printf {params.digest} 2>{log:q} >{output:q}"


onstart:
    with plain_errors():
        upkeep.start(outputs_of(workflow.dag.jobs), outputs_of(workflow.dag.needrun_jobs()))


onsuccess:
    upkeep.succeed()


onerror:
    upkeep.fail()
