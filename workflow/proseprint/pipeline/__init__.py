"""The workflow's side of the package: its config, its plan of jobs, and the stages that the jobs run."""
