# The same ablation on e-mail, within PAN'11's large training set.
name: ablation-pan11
title: "What each part of fingerprint is worth on e-mail"

corpus: null # pass a folder or archive with --config corpus=PATH
corpus_source: "The PAN'11 corpus is at https://doi.org/10.5281/zenodo.3713245."

protocols: [cv10]
models: [fingerprint]

datasets:
  - name: Large
    task: attribute
    sets: {train: LargeTrain}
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
