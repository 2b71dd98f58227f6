# `proseprint find` for a pile beyond one machine. The corpus is the pile, and each shard of it is a job:
#   proseprint run find --corpus PILE --profile slurm -- --config "find={known: KNOWN}" shards=100
name: find
corpus: null
shards: 16
datasets: []

find:
  known: known.csv # or a model from `proseprint fit`
  background: null
  author: null
  prior: null
  top: null
  style_only: false
