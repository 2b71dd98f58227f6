import pandas as pd

from proseprint.features.masking import Mask, mask_words

TRAINING = pd.DataFrame(
    {"author": list("aabb"), "text": ["The owl", "the owl, the end", "the मछली", "the मछली end"]}
)


def test_only_the_commonest_training_words_stay_with_their_case_and_punctuation():
    assert mask_words(["The owl!\nNew new new new new new."], TRAINING, Mask(1)) == ["The *!\n* * * * * *."]


def test_each_authors_telling_words_go_from_every_post():
    assert mask_words(["the Owl, मछली and end"], TRAINING, Mask(most_telling=1)) == ["the *, * and end"]
