import dataclasses
import json
import pickle
import sys
import threading
import typing

import pytest

import pagelens
from pagelens import _native

PAGE = "<title>Tides</title><p>High water is at <a href='/noon'>noon</a>.</p><p class=ad>Buy</p>"


def test_results_have_attributes_and_plain_data():
    page = pagelens.extract(PAGE, url="https://example.com/", scope="page", exclude=".ad")
    assert page.content == "High water is at [noon](https://example.com/noon)."
    assert (page.title, page.author, page.chars, page.truncated) == ("Tides", None, 50, False)
    assert json.loads(json.dumps(page.to_dict()))["total_chars"] == 50


def test_nested_results_are_objects_and_become_dicts():
    page = pagelens.extract("")
    assert page.warnings[0].code == "empty_content"
    assert page.to_dict()["warnings"][0] == {"code": "empty_content", "message": page.warnings[0].message}


def test_results_are_immutable_and_pickle():
    page = pagelens.extract("")
    assert pickle.loads(pickle.dumps(page)) == page
    with pytest.raises(dataclasses.FrozenInstanceError):
        page.content = "other"


def test_repr_is_short_and_leaves_out_what_is_unknown():
    shown = repr(pagelens.extract("<title>Tides</title><p>" + "word " * 1000, scope="page"))
    assert shown.startswith("Extraction(content='word word") and "title='Tides'" in shown
    assert "author" not in shown and len(shown) < 400


@pytest.mark.parametrize("form", [bytes, bytearray, memoryview])
def test_bytes_are_decoded_by_their_declared_encoding(form):
    assert pagelens.extract(form("<meta charset=gbk><p>潮汐".encode("gbk")), scope="page").content == "潮汐"


def test_an_emoji_counts_one_and_a_lone_surrogate_is_one_replacement():
    page = pagelens.extract("<p>😀\ud800x<img src=a.png alt='A boat'>", scope="page", images="none")
    assert (page.content, page.chars) == ("😀\ufffdx", 3)


def test_a_lone_surrogate_in_an_option_is_one_replacement():
    assert pagelens.extract("<p class='\udc00'>a<p>b", selector=".\ud800").content == "a"


@pytest.mark.parametrize("exclude", [".ad", [".ad"], (".ad", "nav")])
def test_a_list_option_takes_one_item_a_list_or_a_tuple(exclude):
    assert "Buy" not in pagelens.extract(PAGE, scope="page", exclude=exclude).content


def test_every_typed_option_is_accepted_and_none_is_its_default():
    unset = dict.fromkeys(typing.get_type_hints(pagelens.Options))
    assert pagelens.extract(PAGE, **unset) == pagelens.extract(PAGE)


def test_every_call_of_the_core_is_offered():
    assert set(_native.CALLS) <= set(pagelens.__all__)


@pytest.mark.parametrize(
    ("html", "options", "error", "words"),
    [
        (PAGE, {"maxChars": 1}, pagelens.InvalidOptionError, "max_chars"),
        (PAGE, {"format": "pdf"}, pagelens.InvalidOptionError, "one of markdown, text"),
        (PAGE, {"max_chars": -1}, pagelens.InvalidOptionError, "whole number"),
        (PAGE, {"max_chars": True}, pagelens.InvalidOptionError, "whole number"),
        (PAGE, {"max_chars": float("nan")}, pagelens.InvalidOptionError, "cannot be nan"),
        (PAGE, {"exclude": {".ad"}}, pagelens.InvalidOptionError, "`exclude` cannot be"),
        (PAGE, {"selector": "p["}, pagelens.InvalidSelectorError, "p["),
        (PAGE, {"selector": ".post"}, pagelens.NoMatchError, "matches nothing"),
        (b"%PDF-1.7\n", {}, pagelens.NotHtmlError, "PDF"),
    ],
)
def test_errors_have_a_class_and_a_cause_and_pickle(html, options, error, words):
    with pytest.raises(error) as caught:
        pagelens.extract(html, **options)
    assert isinstance(caught.value, pagelens.PagelensError) and words in str(caught.value)
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (type(copy), str(copy)) == (error, str(caught.value))


def test_a_page_past_the_limit_is_refused():
    with pytest.raises(pagelens.TooLargeError) as caught:
        pagelens.extract(b" " * ((64 << 20) + 1))
    assert caught.value.code == "too_large"


def test_an_option_that_holds_itself_is_refused():
    endless = []
    endless.append(endless)
    with pytest.raises(pagelens.InvalidOptionError, match="nested too deeply"):
        pagelens.extract(PAGE, exclude=endless)


def test_a_page_of_another_type_is_a_type_error():
    with pytest.raises(TypeError, match="str or bytes, not NoneType"):
        pagelens.extract(None)


def test_other_threads_run_during_a_call():
    html, events, go = "<p>word</p>" * 50_000, [], threading.Event()
    other = threading.Thread(target=lambda: (go.wait(), events.append("other")))
    other.start()
    interval = sys.getswitchinterval()
    # With no forced switches, the other thread runs only if the call gives up the GIL.
    sys.setswitchinterval(1000)
    try:
        go.set()
        # A busy machine may give it no time during one call. A call that kept the GIL would fail every try.
        for _ in range(100):
            pagelens.extract(html, scope="page")
            if events:
                break
        events.append("returned")
    finally:
        sys.setswitchinterval(interval)
    other.join()
    assert events == ["other", "returned"]


def test_a_long_str_reads_as_its_bytes_do():
    # Characters of every width, at every distance from the ends of the slices that a str is encoded in.
    text = "".join(f"{'a' * (n % 7)}é’中😀" for n in range(3000))
    for html in (text, type("Subclass", (str,), {"__getitem__": None})(text)):
        assert pagelens.extract(html, scope="page").content == text


@pytest.mark.parametrize("widest", "aé’😀")
def test_a_string_of_each_width_is_read_whole(widest):
    text = "".join(f"{'a' * n}{widest}" for n in range(150))
    assert pagelens.extract(text, scope="page").content == text
    assert pagelens.extract(f"{text}\ud800{text}", scope="page").content == f"{text}\ufffd{text}"


def test_confidence_is_a_float():
    html = "<p>High water is at noon.</p>"
    assert 0.5 < pagelens.extract(html).confidence <= 1
    assert repr(pagelens.extract(html, scope="page").confidence) == "1.0"


def test_structured_results_are_objects_and_linked_data_is_plain():
    html = '<script type=application/ld+json>{"a_b": [-1, 2.5, null, {"@c": true}]}</script>' + PAGE
    page = pagelens.extract(html, scope="page", include=["links", "linked_data", "blocks"])
    assert page.links == [pagelens.Link("noon", "/noon", True)] and page.tables is None
    assert page.linked_data == [{"a_b": [-1, 2.5, None, {"@c": True}]}]
    assert page.content[page.blocks[1].start : page.blocks[1].end] == "Buy"
    assert json.loads(json.dumps(page.to_dict()))["links"][0]["in_content"] is True
