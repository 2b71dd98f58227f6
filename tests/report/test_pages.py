"""The commands' pages, in a real browser."""

import hashlib
import shlex
import subprocess
import sys

import pandas as pd
import pypdfium2
import pytest

from invented import corpus, writings
from proseprint import attribute, find, link, validate
from proseprint.tasks.habits import whole_words

HEBREW = (
    "@dana https://example.org/a/very/long/address/that/has/more/letters " + "שלום לכולם מה שלומכם היום\nit’s ok"
)


@pytest.fixture(scope="module")
def posts():
    texts, authors = corpus(20, 30)
    texts[0] += " </p></script><script>alert(1)</script>"
    texts[-1] = HEBREW
    return pd.DataFrame(
        {"id": [f"p{k}" for k in range(600)], "author": [f"<b>{k}" for k in authors], "text": texts}
    )


@pytest.fixture(scope="module")
def known():
    texts, authors = corpus(4, 24, seed=7)
    return pd.DataFrame({"author": [f"$x$ <b>{k}" for k in authors], "text": texts})


@pytest.fixture(scope="module")
def found(tmp_path_factory, posts):
    folder = tmp_path_factory.mktemp("find")
    pd.DataFrame({"text": writings(0, 30, seed=5)}).to_csv(folder / "the known.csv", index=False)
    posts.to_csv(folder / "posts.csv", index=False)
    return folder / "page.html", find(
        folder / "the known.csv", folder / "posts.csv", prior=0.05, report=folder / "page.html"
    )


def column(page, name, listing="posts"):
    return page.locator(f"#{listing} td[data-label='{name}']").all_inner_texts()


def test_every_post_can_be_reached_with_its_whole_text(found, posts, open_page):
    page, table = open_page(found[0]), found[1]
    assert column(page, "Post") == table["id"][:50].tolist()
    assert page.locator("#posts .details").first.locator("mark.for").count() > 0
    page.fill("#posts [type=number]", "12")
    page.press("#posts [type=number]", "Enter")
    assert column(page, "Rank") == [str(rank) for rank in range(551, 601)]
    page.fill("#posts [type=search]", "ALERT(1)</script>")
    assert column(page, "Post") == ["p0"]
    if not page.locator("#posts .details").count():
        page.click("#posts .action button")
    assert page.inner_text("#posts .text") == posts["text"][0]


def test_back_restores_the_filter_the_order_and_the_rows(found, open_page):
    page, table = open_page(found[0]), found[1]
    page.select_option("#posts [name=Flagged]", f"yes ({table['flagged'].sum()})")
    for _ in range(2):
        page.click("#posts th:has-text('Rank')  button")
    page.goto("about:blank")
    page.go_back()
    assert page.input_value("#posts [name=Flagged]").startswith("yes")
    assert column(page, "Post") == table["id"][table["flagged"]][::-1].tolist()


def test_a_text_runs_the_way_that_most_of_its_letters_do_line_by_line(found, open_page):
    page = open_page(found[0])
    page.fill("#posts [type=search]", "IT'S OK")
    page.click("#posts .action button")
    texts = page.locator("#posts td[data-label=Text] span, #posts .text > div")
    assert texts.evaluate_all("all => all.map(text => getComputedStyle(text).direction)") == ["rtl", "rtl", "ltr"]


def test_a_print_has_every_row_and_column_and_repeats_the_headings(found, open_page):
    sheets = [
        sheet.get_textpage().get_text_range()
        for sheet in pypdfium2.PdfDocument(open_page(found[0]).pdf(format="A4"))
    ]
    words = set(" ".join(sheets).split())
    assert set(found[1]["id"]) <= words
    assert sum("Chance" in sheet and "Text" in sheet for sheet in sheets) > len(sheets) / 2
    assert "SHA-256" in words
    assert all(
        part in " ".join(sheets[:2]) for part in ("among the first 100", "How sure is it?", "should I check")
    )


def test_a_link_within_the_page_keeps_the_search_and_the_last_row_has_paging(found, open_page):
    page = open_page(found[0])
    page.click("#posts .below .next")
    assert column(page, "Rank")[0] == "51"
    page.fill("#posts [type=search]", "p59")
    page.click("nav a[href='#provenance']")
    page.wait_for_function("() => history.state")
    page.reload()
    assert "by Search: p59" in page.locator("#posts output").first.inner_text()


@pytest.mark.slow
def test_an_account_named_like_a_common_word_is_chosen_from_a_menu(posts, tmp_path, open_page):
    names = {"<b>0": "one", "<b>1": "an.account.whose.name.is.very.long." * 4 + "@example.org"}
    twins = pd.concat(
        [posts.replace({"author": names}), pd.DataFrame({"author": "twin", "text": writings(0, 30, seed=9)})]
    )
    pairs, page = link(twins, report=tmp_path / "page.html"), open_page(tmp_path / "page.html")
    count = (pairs[["a", "b"]] == "one").sum().sum()
    assert page.evaluate("[...document.querySelectorAll('.scroll')].every(e => e.scrollWidth <= e.clientWidth)")
    assert all(part in page.inner_text("#pairs .details") for part in ("For one author", "Only twin"))
    page.fill("#pairs [type=search]", "evidence")
    assert column(page, "Rank", "pairs") == []
    page.fill("#pairs [type=search]", "")
    page.select_option("#pairs [name=Account]", f"one ({count})")
    assert len(column(page, "Rank", "pairs")) == count


@pytest.mark.slow
def test_an_account_opens_to_the_evidence_for_and_against(known, posts, tmp_path, open_page):
    find(writings(0, 30, seed=5), posts, by="author", report=tmp_path / "find.html")
    details = open_page(tmp_path / "find.html").inner_text("#accounts .details")
    assert all(part in details for part in ("For one author", "Only <b>0", "Its best post"))
    mixed = posts[:60].assign(author=["mostly first"] * 36 + ["second"] * 24)
    attribute(known, mixed, by="author", report=tmp_path / "attribute.html")
    details = open_page(tmp_path / "attribute.html").inner_text("#accounts .details")
    assert all(part in details for part in ("of its 36 scored posts", "post for $x$ <b>0", "post for $x$ <b>1"))


@pytest.mark.parametrize(
    ("start", "expected"),
    [
        ("@tom " + "梯" * 40, "@tom " + "梯" * 39),
        ("梯" * 30 + "👨\u200d👩\u200d", "梯" * 30),
        ("one two thr", "one two"),
    ],
)
def test_an_excerpt_ends_at_a_word_or_a_grapheme(start, expected):
    assert whole_words(start) == expected + "…"


def test_a_phone_needs_no_sideways_scrolling_and_a_dark_theme_is_dark(found, open_page):
    page = open_page(found[0])
    page.set_viewport_size({"width": 390, "height": 800})
    page.emulate_media(color_scheme="dark")
    assert page.evaluate(
        "[...document.querySelectorAll('html, .scroll')].every(e => e.scrollWidth <= e.clientWidth)"
    )
    assert page.evaluate("getComputedStyle(document.body).backgroundColor.match(/\\d+/g).every(part => part < 60)")


def test_the_page_says_how_to_get_its_figures_again(found, open_page):
    path, table = found
    page = open_page(path)
    assert hashlib.sha256((path.parent / "posts.csv").read_bytes()).hexdigest() in page.inner_text("dl")
    command = [sys.executable, "-m", *shlex.split(page.inner_text("#command")), "-o", path.parent / "again.parquet"]
    subprocess.run(command, check=True, capture_output=True)
    again = pd.read_parquet(path.parent / "again.parquet")
    assert again["probability"].tolist() == pytest.approx(table["probability"].tolist(), abs=1e-4)


@pytest.mark.slow
def test_each_other_page_opens_in_plain_words_with_names_as_text(known, posts, tmp_path, open_page):
    long = [" ".join(writings(0, 30, seed=3) + writings(1, 30, seed=3))]
    twins = pd.concat([posts, pd.DataFrame({"author": "<b>twin", "text": writings(0, 30, seed=9)})])
    pages = {
        "#accounts": lambda report: attribute(known, posts, by="author", report=report),
        "#strips img": lambda report: attribute(known, long, passages=True, report=report),
        "#tippett img": lambda report: validate(known[:48], report=report),
        "#pairs .quote": lambda report: link(twins, report=report),
    }
    for number, (part, write) in enumerate(pages.items()):
        write(tmp_path / f"{number}.html")
        page = open_page(tmp_path / f"{number}.html")
        text = page.inner_text("body")
        assert page.locator(part).count() > 0
        assert "<b>0" in text
        assert [odd for odd in ("(s)", "`", "<post>", " nan ", "NaN") if odd in text] == []
        assert page.eval_on_selector_all("img", "all => all.every(image => image.naturalWidth > 0)")
