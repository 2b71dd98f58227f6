rule tabulate_screening:
    """The corpus by category of author."""
    input:
        screened=cached("<cache>/{corpus}/screened.{screening}.parquet"),
        lost=LOST_RECORDS,
    output:
        report("<experiment>/tables/screening.csv", category="Tables"),
    log:
        "<experiment>/logs/tabulate_screening.log",
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        mem_mb=growing(500, 0),
        runtime=growing(10, 0),
    params:
        settings=settings(paper=CONFIG.paper),
    shell:
        stage(
            "report.tabulate_screening",
            "--screened {input.screened:q} --settings {params.settings:q} --table {output:q}",
        )


rule tabulate_splits:
    """Each split's size, and each post's side."""
    input:
        each_split("<work>/splits/{dataset}.{protocol}.parquet"),
    output:
        table=report("<experiment>/tables/datasets.csv", category="Tables"),
        folder=directory("<experiment>/manifests"),
    log:
        "<experiment>/logs/tabulate_splits.log",
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        mem_mb=growing(500, 20),
        runtime=growing(10, 0),
    shell:
        stage("report.tabulate_splits", "--manifests {input:q} --table {output.table:q} --folder {output.folder:q}")


rule tabulate_scores:
    """Every run's measures, as means and by author."""
    input:
        assessments(),
    output:
        summary=report("<experiment>/tables/summary.csv", category="Tables"),
        author_scores=report("<experiment>/tables/author_scores.csv", category="Tables"),
        precision_recall=report("<experiment>/tables/precision_recall.csv", category="Tables"),
    log:
        "<experiment>/logs/tabulate_scores.log",
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        mem_mb=growing(500, 20),
        runtime=growing(10, 0),
    params:
        settings=settings(paper=CONFIG.paper),
    shell:
        stage(
            "report.tabulate_scores",
            "--assessments {input:q} --settings {params.settings:q} --summary {output.summary:q} "
            "--author_scores {output.author_scores:q} --precision_recall {output.precision_recall:q}",
        )


rule tabulate_details:
    """The paper's tables, the sweeps and the other details."""
    input:
        screened=cached("<cache>/{corpus}/screened.{screening}.parquet"),
        manifests=each_split("<work>/splits/{dataset}.{protocol}.parquet"),
        profiles=each_split("<work>/profiles/{dataset}.{protocol}.parquet"),
        assessments=assessments(),
    output:
        report(directory("<experiment>/tables/details"), patterns=["{name}.csv"], category="Tables"),
    log:
        "<experiment>/logs/tabulate_details.log",
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        mem_mb=growing(500, 20),
        runtime=growing(10, 0),
    params:
        settings=settings(paper=CONFIG.paper),
    shell:
        stage(
            "report.tabulate_details",
            "--screened {input.screened:q} --manifests {input.manifests:q} --profiles {input.profiles:q} "
            "--assessments {input.assessments:q} --settings {params.settings:q} --folder {output:q}",
        )


rule draw_figures:
    """Every figure, as PNG and SVG."""
    input:
        assessments(),
    output:
        report(directory("<experiment>/figures"), patterns=["{name}.svg"], category="Figures"),
    log:
        "<experiment>/logs/draw_figures.log",
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        mem_mb=growing(700, 20),
        runtime=growing(15, 0),
    params:
        settings=settings(
            paper=CONFIG.paper,
            axes={sweep.name: sweep.axis for dataset in CONFIG.datasets for sweep in dataset.sweeps},
        ),
    shell:
        stage("report.draw_figures", "--assessments {input:q} --settings {params.settings:q} --folder {output:q}")


rule write_report:
    """Everything on one offline page."""
    input:
        screened=cached("<cache>/{corpus}/screened.{screening}.parquet"),
        manifests=each_split("<work>/splits/{dataset}.{protocol}.parquet"),
        profiles=each_split("<work>/profiles/{dataset}.{protocol}.parquet"),
        assessments=assessments(),
        figures="<experiment>/figures",
        reading=cached("<cache>/{corpus}/reading.txt"),
    output:
        page=report("<experiment>/report.html", category="Report"),
        summary="<experiment>/findings.txt",
    log:
        "<experiment>/logs/write_report.log",
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        mem_mb=growing(700, 20),
        runtime=growing(10, 0),
    params:
        settings=PROVENANCE,
    shell:
        stage(
            "report.write_report",
            "--screened {input.screened:q} --manifests {input.manifests:q} --profiles {input.profiles:q} "
            "--assessments {input.assessments:q} --figures {input.figures:q} --reading {input.reading:q} "
            "--settings {params.settings:q} --page {output.page:q} --summary {output.summary:q}",
        )
