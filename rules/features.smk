rule count_ngrams:
    """Count every n-gram of one feature in every post of a data set."""
    input:
        cached("<cache>/{corpus}/{selection}/posts.parquet"),
    output:
        matrix=update("<cache>/{corpus}/{selection}/{counting}/{feature}.{tokeniser}.npz"),
        vocabulary=update("<cache>/{corpus}/{selection}/{counting}/{feature}.{tokeniser}.terms.parquet"),
    log:
        "<cache>/logs/count_ngrams/{corpus}.{selection}.{counting}.{feature}.{tokeniser}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=growing(600, 30),
        runtime=growing(10, 0.05),
    shell:
        stage(
            "features.count_ngrams",
            "--texts {input:q} --name {wildcards.feature} --tokeniser {wildcards.tokeniser} "
            "--matrix {output.matrix:q} --vocabulary {output.vocabulary:q}",
            shared=True,
        )


use rule count_ngrams as count_variant with:
    input:
        "<work>/variants/{dataset}.{protocol}{variant}/texts.parquet",
    output:
        matrix="<work>/variants/{dataset}.{protocol}{variant}/{feature}.{tokeniser}.npz",
        vocabulary="<work>/variants/{dataset}.{protocol}{variant}/{feature}.{tokeniser}.terms.parquet",
    log:
        "<experiment>/logs/count_variant/{dataset}.{protocol}{variant}.{feature}.{tokeniser}.log",


rule copy_counts:
    """Give a matrix and its terms a path that needs no digest. They are made only if asked for."""
    input:
        matrix=cached(
            "<cache>/{corpus}/{selection}/{counting}/{feature}.{tokeniser}.npz", tokeniser=CONFIG.tokeniser
        ),
        vocabulary=cached(
            "<cache>/{corpus}/{selection}/{counting}/{feature}.{tokeniser}.terms.parquet",
            tokeniser=CONFIG.tokeniser,
        ),
        lost=LOST_RECORDS,
    output:
        matrix="<experiment>/counts/{dataset}.{feature}.npz",
        vocabulary="<experiment>/counts/{dataset}.{feature}.terms.parquet",
    log:
        "<experiment>/logs/copy_counts/{dataset}.{feature}.log",
    localrule: True
    conda:
        ENVIRONMENT
    shell:
        "(cp {input.matrix:q} {output.matrix:q} && cp {input.vocabulary:q} {output.vocabulary:q}) 2>{log:q}"


rule profile_authors:
    """Describe each author's training posts, for the report."""
    input:
        manifest="<work>/splits/{dataset}.{protocol}.parquet",
        matrix=cached("<cache>/{corpus}/{selection}/{counting}/word1.thesis.npz"),
        vocabulary=cached("<cache>/{corpus}/{selection}/{counting}/word1.thesis.terms.parquet"),
    output:
        "<work>/profiles/{dataset}.{protocol}.parquet",
    log:
        "<experiment>/logs/profile_authors/{dataset}.{protocol}.log",
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        mem_mb=growing(600, 4),
        runtime=growing(10, 0.02),
    shell:
        stage(
            "features.profile_authors",
            "--manifest {input.manifest:q} --matrix {input.matrix:q} --vocabulary {input.vocabulary:q} "
            "--profiles {output:q}",
        )
