# Attribution where the questioned texts are on other subjects than the known ones, beside the field's baselines.
# The corpus is a folder or archive that holds problems in the layout of PAN 2018 and 2019, novels, or both.
name: across-topics
title: "Naming the author when the subject changes"

corpus: null # pass it with --config corpus=PATH
corpus_source: "The PAN problems are at https://pan.webis.de/data.html. Novels stand as LANGUAGE/AUTHOR/BOOK.txt."

protocols: [official]
models: [delta, cosine_delta, lambdag, fingerprint]

datasets:
  - name: problems
    task: attribute
    problems:
      books: ["novels/*/*/*.txt", "*/*/*.txt"]
      characters: 4000
      subsets: # the halves that nothing was tuned on
        pan18 even: "pan18/*[02468]"
        pan19 even: "pan19/*[02468]"
        novels not English: "novels/[!e]*"
    sweeps:
      - name: views
        caption: "Fingerprint with its content words hidden, and with its first view only"
        models: [fingerprint]
        variants:
          all views: {}
          style only: {settings: {fingerprint: {style_only: true}}}
          one view: {settings: {fingerprint: {views: [all_terms]}}}
