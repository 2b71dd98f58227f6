# `proseprint link` for a pile beyond one machine. Every two shards are a job, so take about 10,000 accounts a shard:
#   proseprint run link-pile --corpus PILE --profile slurm -- --config shards=100
name: link-pile
corpus: null
shards: 4
datasets: []

link:
  style_only: false
