rule score_posts:
    """Fit one of the papers' models for a shard of the authors, and score the test posts."""
    input:
        checked_path,
        manifest=lambda w: get_manifest(experiment.run(w)),
        matrices=run_counts("npz"),
        vocabularies=run_counts("terms.parquet"),
    output:
        "<experiment>/scores/{dataset}.{protocol}.{model}.{feature}{variant}/{shard}.parquet",
    log:
        "<experiment>/logs/score_posts/{dataset}.{protocol}.{model}.{feature}{variant}.{shard}.log",
    conda:
        ENVIRONMENT
    threads: scoring_threads
    resources:
        mem_mb=growing(2200, 2),
        runtime=growing(30, 0.5),
    params:
        settings=scorer_settings,
        code=lambda w: digest_scorer(experiment.run(w).scorer),
        shards=lambda w: experiment.run(w).shards,
    shell:
        stage(
            "models.score_posts",
            "--manifest {input.manifest:q} --matrices {input.matrices:q} "
            "--vocabularies {input.vocabularies:q} --settings {params.settings:q} --shard {wildcards.shard} "
            "--shards {params.shards} --scores {output:q}",
        )


rule score_texts:
    """Fit and calibrate a model for all authors at once, as the commands do, and score the test posts."""
    input:
        checked_path,
        manifest=lambda w: get_manifest(experiment.run(w)),
        texts=branch(
            changes_texts,
            then="<work>/variants/{dataset}.{protocol}{variant}/texts.parquet",
            otherwise=cached("<cache>/{corpus}/{selection}/posts.parquet"),
        ),
    output:
        "<experiment>/scores/{dataset}.{protocol}.{model}.{feature}{variant}/all.parquet",
    log:
        "<experiment>/logs/score_texts/{dataset}.{protocol}.{model}.{feature}{variant}.log",
    conda:
        ENVIRONMENT
    threads: threads_for(4, 8)
    resources:
        mem_mb=growing(2200, 120),
        runtime=growing(30, 1),
    params:
        settings=scorer_settings,
        code=lambda w: digest_scorer(experiment.run(w).scorer),
    shell:
        stage(
            "models.score_texts",
            "--manifest {input.manifest:q} --texts {input.texts:q} --settings {params.settings:q} "
            "--scores {output:q}",
        )


rule assess_scores:
    """Measure one model's scores against the truth, for each of its features."""
    input:
        manifest=lambda w: get_manifest(experiment.scored[experiment.list_names(w)[0]]),
        shards=list_assessed_files,
    output:
        "<work>/assessments/{dataset}.{protocol}.{model}{variant}.json",
    log:
        "<experiment>/logs/assess_scores/{dataset}.{protocol}.{model}{variant}.log",
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        mem_mb=growing(600, 6),
        runtime=growing(10, 0.02),
    params:
        settings=assessment_settings,
    shell:
        stage(
            "models.assess_scores",
            "--manifest {input.manifest:q} --shards {input.shards:q} --settings {params.settings:q} "
            "--assessment {output:q}",
        )


rule compare_halves:
    """Evaluate `proseprint compare` on a data set's authors, each cut in two."""
    input:
        posts=cached("<cache>/{corpus}/{selection}/posts.parquet"),
        lost=LOST_RECORDS,
    output:
        "<work>/comparisons/{dataset}.{method}.{posts}.json",
    log:
        "<experiment>/logs/compare_halves/{dataset}.{method}.{posts}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=growing(1500, 60),
        runtime=growing(30, 2),
    params:
        seed=CONFIG.seed,
    shell:
        stage(
            "models.compare_halves",
            "--dataset {input.posts:q} --name {wildcards.dataset} --method {wildcards.method} "
            "--posts {wildcards.posts} --seed {params.seed} --assessment {output:q}",
        )
