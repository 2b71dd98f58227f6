# Snakemake deletes an output before it runs the job, unless it is marked `update`. Another experiment may be reading it.


rule download_corpus:
    """Fetch the corpus, and check its checksum."""
    output:
        update("<cache>/downloads/{checksum}/{archive}"),
    log:
        "<cache>/logs/download_corpus/{checksum}.{archive}.log",
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        mem_mb=growing(300, 0),
        runtime=growing(120, 0),
    params:
        settings=lambda wildcards, output: as_json({"source": CONFIG.download}),
    shell:
        stage("corpus.download_corpus", "--settings {params.settings:q} --archive {output:q}", shared=True)


rule read_corpus:
    """Turn any source into one table of cleaned posts."""
    input:
        downloaded,
    output:
        posts=update("<cache>/{corpus}/posts.parquet"),
        summary=update("<cache>/{corpus}/reading.txt"),
    log:
        "<cache>/logs/read_corpus/{corpus}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=growing(1000, 0),
        runtime=growing(60, 0),
    params:
        settings=corpus_settings,
    shell:
        stage(
            "corpus.read_corpus",
            "--settings {params.settings:q} --posts {output.posts:q} --summary {output.summary:q}",
            shared=True,
        )


rule screen_authors:
    """Count each author's posts, and apply the thesis's test for blogs with several writers."""
    input:
        cached("<cache>/{corpus}/posts.parquet"),
    output:
        update("<cache>/{corpus}/screened.{screening}.parquet"),
    log:
        "<cache>/logs/screen_authors/{corpus}.{screening}.log",
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        mem_mb=growing(600, 1.5),
        runtime=growing(10, 0.01),
    params:
        settings=settings(rules=CONFIG.screening),
    shell:
        stage(
            "corpus.screen_authors",
            "--posts {input:q} --settings {params.settings:q} --screened {output:q}",
            shared=True,
        )


rule write_example:
    """Write the files on which the manual's examples run."""
    input:
        lost=LOST_RECORDS,
    output:
        directory("<experiment>/example"),
    log:
        "<experiment>/logs/write_example.log",
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        mem_mb=growing(500, 0),
        runtime=growing(10, 0),
    shell:
        stage("corpus.write_example", "--folder {output:q}")
