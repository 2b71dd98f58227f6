# The default model on the thesis's data sets, beside naive Bayes.
name: fingerprint
title: "Fingerprint against the thesis's naive Bayes"
paper: dreier2009
based_on: thesis # the blog corpus is downloaded, unless you pass a copy with --config corpus=PATH

protocols: [thesis, random, chronological]
models: [nb, fingerprint_alone, fingerprint, fingerprint_find]
features: [char3]

datasets:
  - name: ds1
  - name: ds2
  - name: ds3
    also:
      - protocols: [thesis20]
    sweeps:
      - name: not_style
        caption: "How much of the score is not style: signatures removed and inner white space collapsed"
        protocols: [thesis20, random]
        models: [fingerprint_alone, fingerprint]
        variants:
          as written: {}
          without either: {transforms: [no_signatures, single_spaces]}
  - name: ds4
