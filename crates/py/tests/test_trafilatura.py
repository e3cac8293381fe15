import csv
import io
import json

import lxml.html
import pytest

from pagelens import InvalidOptionError
from pagelens.compat import trafilatura

FIRST = (
    "The orchard was planted on a strip of waste ground behind the old dairy, and for three years nobody noticed it."
)
SECOND = "Now it gives more apples than the village can eat, and the rest go to the press in the next valley."
REMARK = "We picked there last autumn, and the russets were the best that I have had."
PAGE = f"""<html lang=en-GB><title>Orchard: a story | Parish News</title>
<meta property=og:site_name content="Parish News">
<meta name=author content="Ann Lee"><meta property=article:published_time content=2024-03-05>
<meta name=keywords content="trees, fruit"><link rel=canonical href=https://www.example.com/orchard>
<nav><a href=/>Home</a></nav><article><h1>Orchard: a story</h1><p>{FIRST}</p>
<table><tr><th>Year<th>Crop<tr><td>2023<td>Two tonnes</table>
<p>{SECOND.replace("press", "<a href=/press>press</a>")}</p>
<p>{FIRST.replace("orchard", "<b>hedge</b>")} {SECOND.replace("apples", "sloes")} {FIRST.replace("orchard", "pond")}</p>
</article><section id=comments><ol><li class=comment><cite class=fn>Bo</cite><p>{REMARK}</ol></section>"""


def test_the_default_is_plain_lines_with_tables_and_comments():
    text = trafilatura.extract(PAGE)
    assert text.startswith(f"Orchard: a story\n{FIRST}\nYear\tCrop\n2023\tTwo tonnes\n{SECOND}\n")
    assert text.endswith(f"\n{REMARK}") and "Home" not in text
    assert text == trafilatura.extract(PAGE.encode(), fast=True) == trafilatura.extract(lxml.html.fromstring(PAGE))
    bare = trafilatura.extract(PAGE, include_tables=False, include_comments=False)
    assert f"{FIRST}\n{SECOND}" in bare and REMARK not in bare


def test_markdown_has_marks_and_links_only_when_asked():
    text = trafilatura.extract(PAGE, output_format="markdown", include_tables=False)
    assert text.startswith(f"# Orchard: a story\n\n{FIRST}\n\n{SECOND}") and "**hedge**" in text
    assert "[press](https://example.org/press)" in trafilatura.extract(
        PAGE, "https://example.org/a", include_links=True
    )


def test_each_format_carries_the_metadata():
    written = {
        form: trafilatura.extract(PAGE, output_format=form, with_metadata=True)
        for form in ("txt", "json", "csv", "html")
    }
    assert written["txt"].startswith(
        '---\ntitle: "Orchard: a story"\nauthor: Ann Lee\nurl: https://www.example.com/orchard\n'
    )
    fields = json.loads(written["json"])
    assert (fields["source-hostname"], fields["tags"], fields["comments"]) == ("Parish News", "trees;fruit", REMARK)
    assert set(json.loads(trafilatura.extract(PAGE, output_format="json"))) == {"text", "comments"}
    [row] = csv.reader(io.StringIO(written["csv"]), delimiter="\t")
    assert (row[3], row[6], row[8]) == ("example.com", "2024-03-05", REMARK)
    assert lxml.html.fromstring(written["html"]).xpath("//meta[@name='author']/@content") == ["Ann Lee"]


def test_documents_have_metadata_only_when_asked():
    assert trafilatura.bare_extraction(PAGE).title is None
    document = trafilatura.bare_extraction(PAGE, with_metadata=True)
    assert (document.author, document.date, document.comments) == ("Ann Lee", "2024-03-05", REMARK)
    assert FIRST in document.text and REMARK not in document.text
    assert trafilatura.bare_extraction(PAGE, with_metadata=True, as_dict=True) == document.as_dict()
    metadata = trafilatura.extract_metadata(PAGE, "https://example.org/", author_blacklist={"ann lee"})
    assert (metadata.url, metadata.author, metadata.text) == ("https://www.example.com/orchard", None, None)
    assert trafilatura.extract_metadata(None) == trafilatura.Document()


@pytest.mark.parametrize(
    ("page", "arguments"),
    [
        (None, {}),
        ("", {}),
        (b"%PDF-1.7\n", {}),
        (PAGE, {"target_language": "de"}),
        (PAGE, {"url_blacklist": {"https://www.example.com/orchard"}}),
        (f"<p>{FIRST}", {"only_with_metadata": True}),
    ],
)
def test_what_gives_no_text_or_is_filtered_out_is_none(page, arguments):
    assert trafilatura.extract(page, **arguments) is None
    assert trafilatura.extract(PAGE, target_language="en", only_with_metadata=True)


@pytest.mark.parametrize(
    "name",
    [
        "tei_validation",
        "deduplicate",
        "date_extraction_params",
        "max_tree_size",
        "settingsfile",
        "prune_xpath",
        "config",
        "options",
        "output_format",
    ],
)
def test_an_argument_that_cannot_be_honoured_is_named(name):
    with pytest.raises(InvalidOptionError, match=f"`{name}`"):
        trafilatura.extract(PAGE, **{name: "xml"})
