# Mikros and Perifanos 2011, on the PAN'11 e-mails. Every test set that the corpus holds is evaluated.
name: pan11
title: "Authorship of e-mails (Mikros and Perifanos 2011), reproduced"
paper: mikros2011

corpus: null # pass a folder or archive with --config corpus=PATH
corpus_source: "The PAN'11 corpus is at https://doi.org/10.5281/zenodo.3713245."

tokeniser: pan
protocols: [cv10, official]
models: [logistic]
features: [all, char2, char3, word1, word2, word3]

datasets:
  - name: Large
    task: attribute
    sets: {train: LargeTrain, test: [LargeValid, LargeValid+, LargeTest, LargeTest+]}
    keep_repeats: true # as in the paper
    also: [{models: [fingerprint]}]
  - name: Small
    task: attribute
    sets: {train: SmallTrain, test: [SmallValid, SmallValid+, SmallTest, SmallTest+]}
    keep_repeats: true
    also: [{models: [fingerprint]}]
  - name: Known50 # verification from 50 known e-mails, for each of LargeTrain's authors who has more
    sets: {train: LargeTrain}
    protocols: [known50]
    models: [fingerprint_alone, fingerprint]
  - &verify
    name: Verify1
    task: attribute
    sets: {train: Verify1Train, test: [Verify1Valid+, Verify1Test+], background: LargeTrain}
    protocols: [official]
    models: [one_class, fingerprint]
    features: [char2]
  - <<: *verify
    name: Verify2
    sets: {train: Verify2Train, test: [Verify2Valid+, Verify2Test+], background: LargeTrain}
  - <<: *verify
    name: Verify3
    sets: {train: Verify3Train, test: [Verify3Valid+, Verify3Test+], background: LargeTrain}
