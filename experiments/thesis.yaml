# Dreier 2009, "Blog Fingerprinting", in full.
name: thesis
title: "Blog Fingerprinting (Dreier 2009), reproduced"
paper: dreier2009

corpus: null # pass a local copy with --config corpus=PATH
download:
  urls:
    - https://u.cs.biu.ac.il/~koppel/blogs/blogs.zip
    - https://huggingface.co/datasets/barilan/blog_authorship_corpus/resolve/728947f6c98ade87aa396004440cb3b58f173cb8/data/blogs.zip
  sha256: 1dfa6996663515a4baf8c1b71713ce8fe9a314b13778701447e4663bbc64c983

screening:
  categories: [unsigned, some_signed]
  max_mean_posts_per_day: 2
  max_posts_in_a_day: 11

protocols: [thesis]
models: [baseline, nb]
features: [char2, char3, char4, word1, word2, word3]

datasets:
  - name: ds1
    select:
      - authors: [463180, 3388015, 3348302, 2323827, 2862338, 1008329, 2016512, 2303699, 3051042, 3236014]
  - name: ds2
    select:
      - authors: [899153, 1711947, 1197361, 658958, 109656, 3025353, 316316, 778441, 686878, 698753]
  - name: ds3
    select:
      - {category: some_signed, most_prolific: 100}
    also:
      - {protocols: [thesis20], models: [baseline, svm_oracle, svm]}
  - name: ds4
    select:
      - {category: some_signed, most_prolific: 434}
      - {category: unsigned, most_prolific: 566}
    protocol_as: {thesis: thesis20} # the thesis tests on 20% here
