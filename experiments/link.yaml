# How well `proseprint link` finds an author's second account, beside the usual cosine, Delta and the impostors method.
# For a corpus of your own, set `odd_ids: false`. Its posts need authors and dates.
name: link
title: "Which accounts are the same person?"
based_on: thesis
datasets: []

linking:
  odd_ids: true # link's measures were chosen on the blogs with even IDs
  piles: # [accounts, posts an account]
    - [500, 1]
    - [500, 3]
    - [500, 10]
    - [50, 10]
    - [150, 10]
    - [900, 10]
