SCORED_CASES = expand(
    "<work>/cases/{dataset}.{kind}.npz",
    dataset=list(CONFIG.scorecard.corpora),
    kind=["large", "random", "standard"],
)


rule score_cases:
    """Draw simulated cases from one corpus, and compute their raw scores as the commands do."""
    input:
        posts=source_posts,
        lost=LOST_RECORDS,
    output:
        "<work>/cases/{dataset}.{kind}.npz",
    log:
        "<experiment>/logs/score_cases/{dataset}.{kind}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=growing(3000, 10),
        runtime=growing(30, 0),
    params:
        settings=settings(
            source=lambda w: CONFIG.scorecard.corpora[w.dataset],
            count=lambda w: getattr(CONFIG.scorecard, f"{w.kind}_cases"),
            targets=CONFIG.scorecard.targets,
            seed=CONFIG.seed,
        ),
    shell:
        stage(
            "scorecard.score_cases",
            "--posts {input.posts:q} --name {wildcards.dataset} --kind {wildcards.kind} "
            "--settings {params.settings:q} --scores {output:q}",
        )


rule score_account_cases:
    """Draw accounts of known owners from one corpus, and compute their raw scores as `compare` and `link` do."""
    input:
        posts=source_posts,
        other_posts=lambda w: source_posts({"dataset": get_other_corpus(w)}),
        lost=LOST_RECORDS,
    output:
        "<work>/accounts/{dataset}.npz",
    log:
        "<experiment>/logs/score_account_cases/{dataset}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=growing(3000, 10),
        runtime=growing(30, 0),
    params:
        settings=settings(
            source=lambda w: CONFIG.scorecard.corpora[w.dataset],
            other_source=lambda w: CONFIG.scorecard.corpora[get_other_corpus(w)],
            random_count=CONFIG.scorecard.random_accounts,
            standard_count=CONFIG.scorecard.standard_cases,
            targets=CONFIG.scorecard.targets,
            seed=CONFIG.seed,
        ),
    shell:
        stage(
            "scorecard.score_account_cases",
            "--posts {input.posts:q} --other_posts {input.other_posts:q} --name {wildcards.dataset} "
            "--settings {params.settings:q} --scores {output:q}",
        )


rule fit_calibrator:
    """Fit the weights on all corpora, and measure each corpus with weights fitted on the others."""
    input:
        cases=SCORED_CASES,
        accounts=expand("<work>/accounts/{dataset}.npz", dataset=list(CONFIG.scorecard.corpora)),
    output:
        weights=report("<experiment>/calibrator.json", category="Tables"),
        table=report("<experiment>/tables/scorecard.csv", category="Tables"),
        page=report("<experiment>/report.html", category="Report"),
    log:
        "<experiment>/logs/fit_calibrator.log",
    conda:
        ENVIRONMENT
    threads: 4
    resources:
        mem_mb=growing(2000, 5),
        runtime=growing(20, 0),
    params:
        settings=PROVENANCE,
    shell:
        stage(
            "scorecard.fit_calibrator",
            "--scores {input.cases:q} --account_scores {input.accounts:q} --settings {params.settings:q} "
            "--weights {output.weights:q} --table {output.table:q} --page {output.page:q}",
        )
