# Dreier 2009, V.B.4: does better smoothing help naive Bayes? And do longer n-grams do worse, as IV.A remarks?
name: smoothing
title: "Kneser-Ney and Katz beside Witten-Bell, and longer n-grams"
based_on: thesis # the blog corpus is downloaded, unless you pass a copy with --config corpus=PATH

protocols: [random]
models: [nb]
features: [char2, char3, char4, char5, char6, char7, char8, word1, word2, word3, word4]

datasets:
  - name: ds3
    also:
      - models: [witten_bell, kneser_ney, katz]
        features: [char3, char4, char5, char6, word1, word2]
