from importlib import metadata

from proseprint.pipeline import digests


def test_every_imported_library_enters_the_digest_by_its_version(monkeypatch):
    queried = set()

    def get_version(distribution):
        queried.add(distribution)
        return metadata.version(distribution)

    monkeypatch.setattr(digests, "version", get_version)
    digests._inspect.cache_clear()
    digests.code_digest.cache_clear()
    digests.package_digest()
    assert {"numpy", "faiss-cpu", "pyyaml", "scikit-learn"} <= queried
