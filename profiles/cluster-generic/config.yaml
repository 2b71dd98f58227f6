# For other schedulers. The commands here are PBS Pro's: copy this folder and put in your own.
executor: cluster-generic
cluster-generic-submit-cmd: qsub -V -l select=1:ncpus={threads}:mem={resources.mem_mb}mb -l walltime={resources.runtime}:00
cluster-generic-status-cmd: sh "$PROSEPRINT_WORKFLOW/profiles/cluster-generic/status.sh"
cluster-generic-cancel-cmd: qdel
jobs: 100
local-cores: 2 # for the small jobs, which stay on this machine
retries: 2 # each with twice the memory and time
latency-wait: 60
