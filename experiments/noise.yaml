# Dreier 2009, V.B.5: strangers among the test posts, and the target's own posts in the background.
name: noise
title: "Unseen authors, and a background that is not clean"
based_on: thesis # the blog corpus is downloaded, unless you pass a copy with --config corpus=PATH

protocols: [random]
models: [nb, svm, fingerprint_alone, fingerprint]
features: [char3]

datasets:
  - name: ds3
    sweeps:
      - name: unseen
        caption: "Twenty targets, when the other eighty authors are missing from training but still tested"
        axis: Other authors unseen in training (%)
        variants:
          0: {sampling: {targets: 20}}
          25: {sampling: {targets: 20, unseen: 0.25}}
          50: {sampling: {targets: 20, unseen: 0.5}}
          75: {sampling: {targets: 20, unseen: 0.75}}
          100: {sampling: {targets: 20, unseen: 1}}
      - name: planted
        caption: "Some of each target's posts planted in the background. The same 80% stay known throughout"
        axis: Target's posts in the background (%)
        models: [nb, svm, fingerprint_alone]
        variants:
          0: {sampling: {withheld: 0.2}}
          1: {sampling: {withheld: 0.2, planted: 0.01}}
          5: {sampling: {withheld: 0.2, planted: 0.05}}
          10: {sampling: {withheld: 0.2, planted: 0.1}}
          20: {sampling: {withheld: 0.2, planted: 0.2}}
