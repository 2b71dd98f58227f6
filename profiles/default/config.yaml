# Snakemake loads this by itself, and it overrides --profile. So it holds nothing about where jobs run.
show-failed-logs: true
scheduler: greedy # solving for the best order takes longer than many jobs
# After a crash the same command carries on. The Snakefile holds a lock that ends with the process.
nolock: true
rerun-incomplete: true
