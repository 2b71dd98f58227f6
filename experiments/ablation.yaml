# What each part of the default model is worth, on the development data: 100 blogs outside data set 4.
name: ablation
title: "What each part of fingerprint is worth"
based_on: thesis # the blog corpus is downloaded, unless you pass a copy with --config corpus=PATH

protocols: [cv10]
models: [fingerprint_alone, fingerprint]

datasets:
  - name: dev
    select:
      - most_prolific: 100
        outside:
          - {category: some_signed, most_prolific: 434}
          - {category: unsigned, most_prolific: 566}
    sweeps:
      - name: ablation
        caption: "Fingerprint with one part changed"
        variants:
          everything: {}
          all terms only: {settings: {fingerprint: {views: [all_terms]}}}
          style views only: {settings: {fingerprint: {views: [even, standardised, masked]}}}
          no content words: {settings: {fingerprint: {style_only: true}}}
          calibrated without length: {settings: {fingerprint: {by_length: false}}}
          solved to the end: {settings: {fingerprint: {rounds: [3, 12, 32]}}}
