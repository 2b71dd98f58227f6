# Dreier 2009, V.B.2: how much of the score is topic, and does hiding the topic help?
name: topic
title: "Finding an author on topics that they were not known for"
based_on: thesis # the blog corpus is downloaded, unless you pass a copy with --config corpus=PATH

protocols: [random, topical]
models: [nb, svm, fingerprint_alone, fingerprint]
features: [char3]

datasets:
  - name: ds3
    sweeps:
      - name: remedies
        caption: "Ways to keep the topic out"
        models: [fingerprint_alone]
        variants:
          nothing hidden: {}
          250 commonest words: {settings: {fingerprint: {weights: {word1: 1}, terms: 250}}}
          2000 commonest trigrams: {settings: {fingerprint: {weights: {char3: 1}, terms: 2000}}}
          2000 commonest of each feature: {settings: {fingerprint: {terms: 2000}}}
          style only: {settings: {fingerprint: {style_only: true}}}
          masked beyond 300 words: {mask: {beyond_commonest: 300}}
          masked beyond 3000 words: {mask: {beyond_commonest: 3000}}
          without 10 telling words each: {mask: {most_telling: 10}}
          without 50 telling words each: {mask: {most_telling: 50}}
