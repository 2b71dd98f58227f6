# Dreier 2009, V.B.1: does a smaller background cure class imbalance? And how much text is enough?
name: imbalance
title: "Class imbalance, and how much text is enough"
paper: dreier2009 # for Tables 9 and 13
based_on: thesis # the blog corpus is downloaded, unless you pass a copy with --config corpus=PATH

protocols: [thesis]
models: [nb, svm]
features: [char3]

datasets:
  - name: ds1
  - name: ds2
  - name: ds3
    also: [{protocols: [random], models: [nb, svm, fingerprint_alone]}]
    sweeps:
      - name: background
        caption: "Each target against a sample of the other authors' posts"
        axis: Posts in the background
        protocols: [random]
        models: [nb, svm, fingerprint_alone]
        variants:
          all: {}
          3000: {sampling: {background_posts: 3000}}
          1000: {sampling: {background_posts: 1000}}
          300: {sampling: {background_posts: 300}}
          100: {sampling: {background_posts: 100}}
      - name: scaled
        caption: "Naive Bayes with the background's counts scaled down. The thesis proposes 1 over the authors"
        axis: Factor on the background's counts
        protocols: [random]
        models: [nb]
        variants:
          1: {}
          0.3: {settings: {nb: {background_scale: 0.3}}}
          0.1: {settings: {nb: {background_scale: 0.1}}}
          0.03: {settings: {nb: {background_scale: 0.03}}}
          0.01: {settings: {nb: {background_scale: 0.01}}}
      - &known
        name: known_posts
        caption: "Every author known by fewer posts"
        axis: Known posts of each author, at most
        protocols: [random]
        models: [nb, svm, fingerprint_alone]
        variants:
          400: {sampling: {known_posts: 400}}
          200: {sampling: {known_posts: 200}}
          100: {sampling: {known_posts: 100}}
          50: {sampling: {known_posts: 50}}
          20: {sampling: {known_posts: 20}}
          10: {sampling: {known_posts: 10}}
          5: {sampling: {known_posts: 5}}
  - name: ds4
    shards: 4
  - name: prolific # few authors of data set 3 have 400 posts to be known by
    select: [{min_posts: 500}]
    protocols: [random]
    models: [fingerprint_alone]
    sweeps: [*known]
