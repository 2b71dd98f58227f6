# Ordinary situations in which a tool is easily confident and wrong, each built for many authors of three corpora.
# For a corpus of your own, copy this file and leave one entry under `corpora`, such as `mine: {}`.
name: traps
title: "Where a confident answer could be wrong"

corpus: null # a folder, passed with --config corpus=PATH
corpus_source: "It is a folder with the blog corpus as blogs*, and with novels/ and irc.csv in style-corpora*."

screening: # as in the thesis
  categories: [unsigned, some_signed]
  max_mean_posts_per_day: 2
  max_posts_in_a_day: 11

datasets: []

traps:
  authors: 20 # of each corpus, in turn the target
  corpora: # nothing was tuned on these authors
    blogs: {path: "blogs*", select: [{most_prolific: 100}]}
    novels: {path: "style-corpora*", files: "*novels/french/*", books: true}
    chat: {path: "style-corpora*", files: "*irc.csv", odd_names: true, known_posts: 80}
