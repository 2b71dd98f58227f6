# Fits the calibrator on simulated cases, and measures `find`, `attribute`, `compare` and `link` on each corpus with
# weights fitted on the others. The package takes its weights from the result `calibrator.json`.
name: scorecard
title: "The commands on each development corpus"

corpus: null # a folder, passed with --config corpus=PATH
corpus_source: "It is a folder with blogs*, pan11*, communities* and style-corpora*: see docs/tuning.md."

screening: # as in the thesis
  categories: [unsigned, some_signed]
  max_mean_posts_per_day: 2
  max_posts_in_a_day: 11

datasets: []

scorecard:
  standard_cases: 4 # of each corpus, to measure on
  targets: 10 # in each of those: the authors whom `find` seeks
  random_cases: 32 # of each corpus, to fit on
  large_cases: 3 # of each corpus, with up to 60,000 posts
  random_accounts: 64 # the same for `compare` and `link`, which also get 204 cases of other kinds for each 64
  corpora: # docs/tuning.md says which of these other experiments also test on
    blogs:
      path: "blogs*"
      select:
        - min_posts: 12
          outside:
            - {category: some_signed, most_prolific: 434}
            - {category: unsigned, most_prolific: 566}
      known_posts: 20
    email: {path: "pan11*", files: "*LargeTrain*", known_posts: 30}
    reddit: {path: "communities*", files: "*reddit.csv", known_posts: 12}
    forum: {path: "communities*", files: "*forum.csv", known_posts: 25}
    tweets: {path: "communities*", files: "*tweets.csv", known_posts: 30}
    mailing-list: {path: "communities*", files: "*mailing-list.csv", known_posts: 12}
    sock-puppets: {path: "communities*", files: "*sock-puppets.csv", owner_pattern: "(.*)/", known_posts: 45}
    chat: {path: "style-corpora*", files: "*irc.csv", even_names: true, known_posts: 60}
    novels: {path: "style-corpora*", files: "*novels/english/*", books: true, known_posts: 20}
    fan-fiction: {path: "style-corpora*", files: "*pan1[89]/*[13579]/*", known_posts: 12}
    addresses: {path: sotu, last_year: 1945, min_length: 200, known_posts: 25}
