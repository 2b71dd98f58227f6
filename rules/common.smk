import os
import platform
import re
from importlib.metadata import version
from urllib.parse import urlsplit

from proseprint.corpus.demo import DEMO_CORPUS
from proseprint.datasets.protocols import PROTOCOLS
from proseprint.errors import InputError
from proseprint.features.tokenisers import parts
from proseprint.pipeline import host
from proseprint.pipeline.digests import as_json, code_digest, digest, digest_scorer, package_digest, stage_digest
from proseprint.pipeline.experiment import Experiment
from proseprint.pipeline.upkeep import Upkeep, plain_errors
from proseprint.scorers.base import ContrastScorer
from proseprint.scorers.registry import DEFAULT, scorer_class

IS_MAIN, IS_DRY, IS_LOCAL = workflow.is_main_process, workflow.output_settings.dryrun, workflow.nodes is None
host.prepare_jobs(
    in_conda="CONDA" in {method.name for method in workflow.deployment_settings.deployment_method},
    on_cluster=not (IS_MAIN and IS_LOCAL),
)

ENVIRONMENT = str(WORKFLOW / "envs/proseprint.yaml")
OWN_REPORTS = {"traps": "traps", "scorecard": "scorecard", "linking": "link_evaluation"}  # the rules for a key
LIBRARIES = "proseprint snakemake numpy scipy numba pandas pyarrow scikit-learn matplotlib"
VERSIONS = {"Python": platform.python_version()} | {name: version(name) for name in LIBRARIES.split()}

with plain_errors():
    experiment = Experiment(config)
    CONFIG = experiment.config
    REPORT_RULES = next((rules for key, rules in OWN_REPORTS.items() if getattr(CONFIG, key)), "report")
    FIND_FILES = [path for path in (CONFIG.find.known, CONFIG.find.background) if path] if CONFIG.find else []
    FIND_CHECKSUMS = [(path.suffixes, experiment.checksum(path)) for path in FIND_FILES]
    MODEL_CODE = sorted({digest_scorer(run.scorer) for run in experiment.runs.values()})
    ALL_SETTINGS = digest(
        experiment.described(), MODEL_CODE, list(experiment.corpora), FIND_CHECKSUMS, package_digest(), VERSIONS
    )
    experiment.restrict_outputs(FIND_FILES)
    upkeep = Upkeep(experiment.folder, ALL_SETTINGS)
    LOST_RECORDS = upkeep.lost_records(IS_DRY) if IS_MAIN else []

if IS_MAIN and IS_LOCAL and not {"mem", "mem_mb"} & set(workflow.global_resources.keys()):
    workflow.register_resource("mem_mb", host.usable_memory_mb())


pathvars:
    cache=str(experiment.results / "cache"),  # which all experiments share
    experiment=str(experiment.folder),
    work=str(experiment.folder / "work"),  # what only other rules read


wildcard_constraints:
    corpus="[0-9a-f]{12}",
    screening="[0-9a-f]{12}",
    selection="[0-9a-f]{12}",
    dataset="|".join(map(re.escape, experiment.dataset_keys)) or "none",
    protocol=r"\w+",
    model=r"\w+",
    feature=r"[\w+]+",
    variant=r"(\.[\w+-]+)?",
    shard=r"\d+",


def stage(name, arguments, shared=False):
    """The command that calls a function such as `models.score_posts`.

    It ends with a digest of that function's code and libraries, so Snakemake reruns the rule when they change.
    A `shared` output is made by one experiment at a time.
    """
    arguments += " --shared {output:q}" * shared
    # Through tee, a cause reaches the terminal even when the disk is too full for the log.
    logging = "2>&1 >{log:q} | tee -a {log:q} >&2"
    return f"{host.COMMAND} {name} {arguments} {logging} # {stage_digest(name)}"


def cached(pattern, **values):
    """An input from the cache, with the digests of the corpus and of the rule's data set filled in.

    Its path says all that it depends on, so its age does not matter.
    """

    def path(wildcards):
        keys = experiment.dataset_keys.get(wildcards.get("dataset"), experiment.keys)
        return ancient(pattern.format(**{**keys, **dict(wildcards.items()), **values}))

    return path


def growing(base, per_input_mb):
    """A resource that follows the size of the job's inputs, and doubles with each retry."""
    return lambda wildcards, input, attempt: int(base + per_input_mb * input.size_mb) * 2 ** (attempt - 1)


def threads_for(input_mb_each, at_most):
    """One thread, and one more for each `input_mb_each` of input."""
    return lambda wildcards, input: min(
        at_most, 1 + sum(map(os.path.getsize, filter(os.path.exists, input))) // (input_mb_each * 10**6)
    )


def scoring_threads(wildcards, input):
    """A shard is usually one batch of authors, which is one thread's work."""
    return threads_for(100, 8 if experiment.run(wildcards).shards == 1 else 1)(wildcards, input)


# Inputs that depend on the config.


def downloaded(wildcards):
    if CONFIG.corpus:
        return []
    names = (os.path.basename(urlsplit(url).path) for url in CONFIG.download.urls)
    name = next(filter(None, names), "corpus")
    return ancient(f"<cache>/downloads/{CONFIG.download.sha256[:12]}/{name}")


def source_posts(wildcards):
    """The posts of a corpus from which cases are simulated."""
    is_selected = CONFIG.sources[wildcards["dataset"]].select
    return cached(
        "<cache>/{corpus}/{selection}/posts.parquet" if is_selected else "<cache>/{corpus}/posts.parquet"
    )(wildcards)


def get_other_corpus(wildcards):
    """The scorecard's corpus that serves as a background of another kind: the first of the others."""
    return next((name for name in CONFIG.scorecard.corpora if name != wildcards.dataset), wildcards.dataset)


def changes_texts(wildcards):
    variant = experiment.run(wildcards).variant
    return variant.transforms or variant.mask


def run_counts(suffix):
    """A file for each feature of a run: its matrix or, if the model needs them, its terms."""

    def paths(wildcards):
        run = experiment.run(wildcards)
        tokeniser, features = run.scorer.tokeniser or CONFIG.tokeniser, run.scorer.own_features
        names = [
            f"{name}.{tokeniser}"
            for name in (parts(wildcards.feature, tokeniser) if features is None else features)
        ]
        if suffix != "npz" and not run.scorer.needs_tokens:
            return []
        if changes_texts(wildcards):
            return [f"<work>/variants/{{dataset}}.{{protocol}}{{variant}}/{name}.{suffix}" for name in names]
        return [
            cached("<cache>/{corpus}/{selection}/{counting}/{file}", file=f"{name}.{suffix}")(wildcards)
            for name in names
        ]

    return paths


def list_score_files(run):
    shards = ["all"] if isinstance(run.scorer, ContrastScorer) else [f"{shard:04}" for shard in range(run.shards)]
    pattern = "<experiment>/scores/{dataset}.{protocol}.{model}.{feature}{variant}/{shard}.parquet"
    return [pattern.format(**run.name._asdict(), shard=shard) for shard in shards]


def list_assessed_files(wildcards):
    return [path for name in experiment.list_names(wildcards) for path in list_score_files(experiment.scored[name])]


def get_manifest(run):
    pattern = "samples/{dataset}.{protocol}{variant}" if run.variant.sampling else "splits/{dataset}.{protocol}"
    return f"<work>/{pattern.format(**run.name._asdict())}.parquet"


def checked_path(wildcards):
    """No input. It explains a mistake in the path of some scores that a user asks for."""
    with plain_errors():
        name = f"{wildcards.get('shard', 'all')}.parquet"
        if name not in (names := [os.path.basename(path) for path in list_score_files(experiment.run(wildcards))]):
            raise InputError(f"The scores of {wildcards.model} are in {', '.join(names[:3])}, not in {name}.")
    return []


def outputs_of(jobs):
    return [path for job in jobs for path in job.output]


def each_split(pattern):
    return list(dict.fromkeys(pattern.format(**name._asdict()) for name in experiment.runs))


def assessments():
    """Of every run and comparison, a data set at a time."""
    paths = []
    for dataset in CONFIG.datasets:
        names = (name._asdict() for name in experiment.runs if name.dataset == dataset.name)
        pattern = "<work>/assessments/{dataset}.{protocol}.{model}{variant}.json"
        paths += dict.fromkeys(pattern.format(**name) for name in names)
        if compare := dataset.compare:
            paths += expand(
                "<work>/comparisons/{dataset}.{method}.{posts}.json",
                dataset=dataset.name,
                method=list(dict.fromkeys(compare.methods)),
                posts=sorted(set(compare.posts)),
            )
    return paths


def final_outputs():
    tables = [
        "screening.csv",
        "datasets.csv",
        "summary.csv",
        "author_scores.csv",
        "precision_recall.csv",
        "details",
    ]
    wanted = [
        (CONFIG.datasets, ["report.html", "figures", "manifests", *expand("tables/{name}", name=tables)]),
        (CONFIG.traps, ["report.html", "tables/traps.csv"]),
        (CONFIG.scorecard, ["report.html", "tables/scorecard.csv", "calibrator.json"]),
        (CONFIG.linking, ["report.html", "tables/linking.csv"]),
        (CONFIG.link, ["pairs.csv", "people.csv", "links.txt"]),
        (CONFIG.find, ["ranked.csv", "summary.txt"]),
        (CONFIG.corpus == DEMO_CORPUS, ["example"]),
    ]
    return [f"<experiment>/{name}" for is_wanted, names in wanted if is_wanted for name in names]


# Settings that depend on the wildcards. Snakemake reruns a job whose params have changed.


def settings(**values):
    """A stage's arguments as JSON. Each is a value, or a function of the wildcards."""
    return lambda wildcards: as_json({key: own(wildcards) if callable(own) else own for key, own in values.items()})


PROVENANCE = settings(
    config=experiment.described(),
    checksum=experiment.corpora[experiment.keys["corpus"]].checksum,
    versions=VERSIONS,
)


def corpus_settings(wildcards, input):
    """Snakemake does not track params that take `input`, so moving a corpus reruns nothing."""
    path, checksum = experiment.corpora[wildcards.corpus]
    where = {"corpus": path or next(iter(input), None), "checksum": checksum if path else ""}
    return as_json({**where, "reading": CONFIG.reading, "memos": experiment.memos})


def protocol_of(wildcards):
    return experiment.datasets[wildcards.dataset].protocol_as.get(wildcards.protocol, wildcards.protocol)


def scorer_settings(wildcards):
    scorer = experiment.run(wildcards).scorer
    seed = CONFIG.seed if scorer.is_seeded else 0
    return as_json(
        {"model": f"{type(scorer).__module__}:{type(scorer).__name__}", "settings": vars(scorer), "seed": seed}
    )


def assessment_settings(wildcards):
    runs = [experiment.runs[name] for name in experiment.list_names(wildcards)]
    dataset = experiment.datasets[wildcards.dataset]
    rows = [{**run.name._asdict(), "variant": run.label, "sweep": run.sweep} for run in runs]
    subsets = dataset.problems.subsets if dataset.problems else {}
    return as_json({"runs": rows, "task": dataset.task, "view": runs[0].scorer.view, "subsets": subsets})
