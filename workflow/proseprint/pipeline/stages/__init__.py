"""The function behind each rule: it reads the job's inputs, calls the package and writes its outputs."""
