# Dreier 2009, V.B.6: are two blogs by one person? Unmasking beside `fingerprint`, on blogs cut in two by time.
name: compare
title: "Are these two blogs by one person?"
based_on: thesis # the blog corpus is downloaded, unless you pass a copy with --config corpus=PATH

protocols: [chronological] # post by post, to set beside the comparison of whole halves
models: [fingerprint_alone]

datasets:
  - name: ds3
    compare:
      posts: [1, 2, 3, 5, 10, 20, 50]
      methods: [fingerprint, unmasking]
