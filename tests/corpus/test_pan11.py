import pyarrow as pa
import pytest

from invented import write_pan
from proseprint.corpus.pan11 import results_xml
from proseprint.corpus.sources import read_posts
from proseprint.errors import InputError

TEXTS = ["<NAME/>, R&D < 5 <EMAIL/>", "an <html><body>inner</body></html> page"]


@pytest.fixture
def folder(tmp_path):
    write_pan(tmp_path / "a" / "b", "SmallValid+", TEXTS, ["007", "x1"])
    (tmp_path / "README.txt").write_text("Release notes")
    return tmp_path / "a" / "b"


def read(folder):
    return pa.concat_tables(read_posts(folder.parents[1])).to_pydict()


def test_texts_come_as_they_are_with_their_ground_truth(folder):
    posts = read(folder)
    assert (posts["text"], posts["author"]) == (TEXTS, ["007", "x1"])
    assert posts["id"] == ["SmallValid+//a1.xml", "SmallValid+//a2.xml"]


def test_answers_are_written_as_the_ground_truth_is(folder):
    posts = read(folder)
    answers = results_xml(zip(posts["id"], posts["author"], strict=True))
    assert answers == (folder / "GroundTruthSmallValid+.xml").read_text()


def test_a_ground_truth_that_lacks_a_text_is_named(folder):
    (folder / "GroundTruthSmallValid+.xml").write_text(results_xml([("SmallValid+//a1.xml", "007")]))
    with pytest.raises(InputError, match=r"GroundTruthSmallValid\+.xml lacks the text SmallValid\+//a2.xml"):
        read(folder)


@pytest.mark.parametrize("name", ["SmallValid+.xml", "GroundTruthSmallValid+.xml"])
@pytest.mark.parametrize("lost", [8, 25])
def test_a_cut_off_file_is_named_with_its_last_text(folder, name, lost):
    (folder / name).write_text((folder / name).read_text()[:-lost])
    with pytest.raises(InputError, match=r"SmallValid\+.xml is cut off .* the text SmallValid\+//a2.xml"):
        read(folder)


def test_a_second_copy_counts_once_and_must_agree(folder):
    write_pan(folder.parent, "SmallValid+", TEXTS, ["007", "x1"])
    assert len(read(folder)["id"]) == 2
    write_pan(folder.parent, "SmallValid+", TEXTS, ["007", "x2"])
    with pytest.raises(InputError, match="same name but differ"):
        read(folder)
