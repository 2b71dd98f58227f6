import pandas as pd
import pytest

from invented import corpus, writings


@pytest.fixture(scope="session")
def known():
    """Thirty posts by author 0."""
    return writings(0, 30, seed=5)


@pytest.fixture(scope="session")
def pile():
    """Twenty posts each by authors 0 to 19."""
    texts, authors = corpus(20, 20)
    return pd.DataFrame({"id": [f"p{k}" for k in range(400)], "author": authors.astype(str), "text": texts})


@pytest.fixture(scope="session")
def background():
    return [text for author in range(30, 50) for text in writings(author, 10)]


@pytest.fixture(scope="session")
def several():
    """Twenty-five posts each by authors 0 to 4."""
    texts, authors = corpus(5, 25, seed=7)
    return pd.DataFrame({"author": authors.astype(str), "text": texts})
