"""Invented writers. Each has their own taste among the same made-up words."""

import numpy as np

from proseprint.features.counting import Vocabulary
from proseprint.features.counts import Counts
from proseprint.features.tokenisers import feature
from proseprint.scorers.base import Sample

LATIN = [consonant + vowel for consonant in "bdgklmnprstv" for vowel in "aeiou"]


def writings(author, count, seed=0, words=30, syllables=LATIN, space=" "):
    shared = np.random.default_rng(0)
    vocabulary = ["".join(shared.choice(syllables, shared.integers(1, 4))) for _ in range(400)]
    taste = np.random.default_rng([1, author]).lognormal(0, 1.1, 400) / np.arange(5, 405)
    rng = np.random.default_rng([2, author, seed])
    lengths = rng.integers(words // 2 + 1, words * 2, count)
    return [space.join(rng.choice(vocabulary, length, p=taste / taste.sum())) + "." for length in lengths]


FUNCTION_WORDS = ["the", "of", "and", "to", "a", "in", "that", "it", "is", "was", "for", "on", "with", "as", "but"]
FUNCTION_WORDS += ["at", "by", "not", "this", "or", "from", "so", "if", "very", "just", "then"]


def prose(author, subject, seed=0, words=100):
    """English function words and commas to the author's taste, around the made-up words of a subject."""
    topic = np.random.default_rng([3, subject])
    nouns = ["".join(topic.choice(LATIN, topic.integers(3, 5))) for _ in range(150)]
    taste = np.random.default_rng([4, author]).lognormal(0, 0.8, len(FUNCTION_WORDS) + 1)
    rng = np.random.default_rng([5, author, subject, seed])
    small = rng.choice([*FUNCTION_WORDS, ","], words, p=taste / taste.sum())
    tokens = np.where(rng.random(words) < 0.6, small, rng.choice(nouns, words))
    return " ".join(" ".join(sentence) + "." for sentence in np.array_split(tokens, words // 10)).replace(" ,", ",")


def corpus(authors, count, seed=0, **options):
    """Texts, and the author of each."""
    texts = [text for author in range(authors) for text in writings(author, count, seed, **options)]
    return texts, np.repeat(np.arange(authors), count)


def samples(authors, count, features=("char3",), tokeniser="thesis"):
    """A training and a test sample over one vocabulary."""
    texts, labels = corpus(authors, count)
    blocks = [Vocabulary(feature(name, tokeniser)).count(texts) for name in features]
    everything = Sample(Counts.of(*blocks), labels, np.full(len(labels), -1))
    tested = np.arange(len(labels)) % 4 == 0
    return everything.take(np.flatnonzero(~tested)), everything.take(np.flatnonzero(tested))


def blog_xml(texts, days=None):
    days = days or [f"{1 + k % 28:02},{('May', 'June', 'July')[k // 28 % 3]},2004" for k in range(len(texts))]
    posts = [
        f"<date>{day}</date>\n<post>\n\n\t {text}\n  \n</post>\n\n" for day, text in zip(days, texts, strict=True)
    ]
    return f"<Blog>\n\n{''.join(posts)}</Blog>\n"


def blog_name(author):
    return f"{author}.female.30.indUnk.Leo.xml"


def write_blogs(folder, authors=4, count=30):
    folder.mkdir(parents=True, exist_ok=True)
    for author in range(authors):
        (folder / blog_name(100 + author)).write_text(blog_xml(writings(author, count + author)))
    return folder


def write_pan(folder, name, texts, authors):
    """One set in the PAN'11 format, with its ground truth unless it is for training."""
    folder.mkdir(parents=True, exist_ok=True)

    def xml(root, with_author, with_body):
        entries = (
            f'<text file="{name}//a{number}.xml">\n'
            + with_author * f' <author id="{author}"/>\n'
            + with_body * f"  <body>\n\n{text}\n</body>\n"
            + "</text>\n"
            for number, (text, author) in enumerate(zip(texts, authors, strict=True), 1)
        )
        return f"<{root}>\n{''.join(entries)}</{root}>\n"

    training = name.endswith("Train")
    (folder / f"{name}.xml").write_text(xml("training" if training else "testing", training, True))
    if not training:
        (folder / f"GroundTruth{name}.xml").write_text(xml("results", True, False))
