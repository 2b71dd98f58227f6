# snakemake --profile profiles/slurm [--default-resources slurm_account=NAME slurm_partition=NAME]
executor: slurm
jobs: 100
local-cores: 2 # for the small jobs, which stay on this machine
retries: 2 # each with twice the memory and time
latency-wait: 60
slurm-init-seconds-before-status-checks: 10
