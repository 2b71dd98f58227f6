rule select_dataset:
    """Gather the posts of a data set's authors, sets or problems."""
    input:
        posts=cached("<cache>/{corpus}/posts.parquet"),
        screened=cached("<cache>/{corpus}/screened.{screening}.parquet"),
    output:
        update("<cache>/{corpus}/{selection}/posts.parquet"),
    log:
        "<cache>/logs/select_dataset/{corpus}.{selection}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=growing(600, 3),
        runtime=growing(10, 0.01),
    params:
        settings=lambda wildcards, input: as_json(experiment.selections[wildcards.selection]),
    shell:
        stage(
            "datasets.select_dataset",
            "--posts {input.posts:q} --screened {input.screened:q} --settings {params.settings:q} "
            "--dataset {output:q}",
            shared=True,
        )


rule group_overlaps:
    """Make one group of posts that share a passage, so that no split parts them."""
    input:
        posts=cached("<cache>/{corpus}/{selection}/posts.parquet"),
        lost=LOST_RECORDS,
    output:
        "<work>/grouped/{dataset}.parquet",
    log:
        "<experiment>/logs/group_overlaps/{dataset}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=growing(800, 400),
        runtime=growing(10, 0.1),
    params:
        letters=lambda w: experiment.datasets[w.dataset].overlap,
    shell:
        stage(
            "datasets.group_overlaps", "--dataset {input.posts:q} --letters {params.letters} --grouped {output:q}"
        )


rule split_dataset:
    """Say which posts are trained on, tested and dropped."""
    input:
        posts=branch(
            lambda w: experiment.datasets[w.dataset].overlap,
            then="<work>/grouped/{dataset}.parquet",
            otherwise=cached("<cache>/{corpus}/{selection}/posts.parquet"),
        ),
        lost=LOST_RECORDS,
    output:
        "<work>/splits/{dataset}.{protocol}.parquet",
    log:
        "<experiment>/logs/split_dataset/{dataset}.{protocol}.log",
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        mem_mb=growing(800, 12),
        runtime=growing(10, 0.02),
    params:
        settings=settings(
            protocol=protocol_of,
            keep_repeats=lambda w: experiment.datasets[w.dataset].keep_repeats,
            seed=lambda w: CONFIG.seed * PROTOCOLS[protocol_of(w)].seeded,
        ),
        code=lambda w: code_digest(*PROTOCOLS[protocol_of(w)].code),
    shell:
        stage(
            "datasets.split_dataset",
            "--name {wildcards.dataset} --dataset {input.posts:q} --settings {params.settings:q} "
            "--manifest {output:q}",
        )


rule sample_training:
    """Thin out a split's training posts, for a variant of a sweep."""
    input:
        "<work>/splits/{dataset}.{protocol}.parquet",
    output:
        "<work>/samples/{dataset}.{protocol}{variant}.parquet",
    log:
        "<experiment>/logs/sample_training/{dataset}.{protocol}{variant}.log",
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        mem_mb=growing(600, 8),
        runtime=growing(10, 0.02),
    params:
        settings=settings(sampling=lambda w: experiment.variant(w).sampling, seed=CONFIG.seed),
    shell:
        stage(
            "datasets.sample_training", "--manifest {input:q} --settings {params.settings:q} --sampled {output:q}"
        )


rule transform_texts:
    """Mask or tidy a data set's texts, for a variant of a sweep."""
    input:
        posts=cached("<cache>/{corpus}/{selection}/posts.parquet"),
        manifest=branch(
            lambda w: experiment.variant(w).sampling,
            then="<work>/samples/{dataset}.{protocol}{variant}.parquet",
            otherwise="<work>/splits/{dataset}.{protocol}.parquet",
        ),
    output:
        "<work>/variants/{dataset}.{protocol}{variant}/texts.parquet",
    log:
        "<experiment>/logs/transform_texts/{dataset}.{protocol}{variant}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=growing(600, 12),
        runtime=growing(10, 0.02),
    params:
        settings=settings(
            names=lambda w: experiment.variant(w).transforms, mask=lambda w: experiment.variant(w).mask
        ),
    shell:
        stage(
            "datasets.transform_texts",
            "--dataset {input.posts:q} --manifest {input.manifest:q} --settings {params.settings:q} "
            "--texts {output:q}",
        )
