# The papers' models and `fingerprint` on a corpus of your own: `proseprint run --corpus mine.csv`.
name: own
title: "The models compared on your corpus"
corpus: null

models: [baseline, nb, svm, svm_oracle, fingerprint_alone, fingerprint]
features: [char3, word1]

datasets:
  - name: own
    passages: true
    also:
      - {models: [logistic], features: [all]}
      - {models: [one_class], features: [char2]}
