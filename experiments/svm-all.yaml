# The thesis's SVM on the three data sets for which it had no time.
name: svm-all
title: "The thesis's SVM on data sets 1, 2 and 4"
based_on: thesis # the blog corpus is downloaded, unless you pass a copy with --config corpus=PATH

protocols: [thesis]
models: [baseline, nb, svm]
features: [char2, char3, char4, word1, word2, word3]

datasets:
  - name: ds1
  - name: ds2
  - name: ds4
    features: [char3]
    shards: 4
