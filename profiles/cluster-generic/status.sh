#!/bin/sh
# Says whether a PBS job is running, has succeeded or has failed. Without it, a job that is killed is awaited for ever.
said=$(qstat -x -f "$1" 2>&1)
case $said in
*"job_state = "[FCX]*"xit_status = 0"* | *"xit_status = 0"*"job_state = "[FCX]*) echo success ;;
*"job_state = "[FCX]* | *"Unknown Job"*) echo failed ;;
*"job_state = "* | *"annot connect"*) echo running ;; # or the server is busy
*) echo "qstat does not say how job $1 stands: $said" >&2 && exit 1 ;;
esac
