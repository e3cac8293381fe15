import gc
import pickle
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest

import pagelens

PAGE = "<p>High water is at <a href='/noon'>noon</a>.</p><p class=ad>Buy</p>"
ESSAY = "<p>The tide comes in twice a day.</p>" * 100
OPTIONS = {"exclude": ".ad", "max_chars": 600}
URL = "https://example.com/"


@pytest.mark.parametrize("name", ["extract", "read_page", "chunks", "comment_context", "explain", "explain_html"])
def test_a_method_gives_what_its_function_gives(name):
    method, function = getattr(pagelens.Extractor(**OPTIONS), name), getattr(pagelens, name)
    assert method(PAGE, url=URL) == function(PAGE, url=URL, **OPTIONS)


def test_many_pages_take_the_extractors_options():
    extractor = pagelens.Extractor(**OPTIONS)
    assert extractor.digest([PAGE]) == pagelens.digest([PAGE], **OPTIONS)
    assert [page.content for page in extractor.extract_many([PAGE], format="text")] == ["High water is at noon."]


def test_a_calls_options_replace_the_extractors_for_that_call():
    extractor = pagelens.Extractor(selector="a", format="text")
    assert [extractor.extract(PAGE, selector=css).content for css in (".ad", None)] == ["Buy", "noon"]


@pytest.mark.parametrize("options", [{"exclude": "p["}, {"rules": "["}, {"count_tokens": 3}, {"maxChars": 1}])
def test_wrong_options_fail_at_once(options):
    with pytest.raises(pagelens.PagelensError):
        pagelens.Extractor(**options)


def test_threads_share_an_extractor_and_its_pickle_reads_alike():
    extractor = pagelens.Extractor(**OPTIONS)
    with ThreadPoolExecutor(4) as pool:
        assert (
            list(pool.map(extractor.extract, [PAGE] * 8)) == [pickle.loads(pickle.dumps(extractor)).extract(PAGE)] * 8
        )


def test_a_counter_serves_every_part_and_may_own_its_extractor():
    class Reader:
        def count(self, text):
            return len(text.split())

    reader = Reader()
    reader.extractor = pagelens.Extractor(max_tokens=60, count_tokens=reader.count)
    cursor = reader.extractor.extract(ESSAY).next_cursor
    expected = pagelens.extract(ESSAY, max_tokens=60, count_tokens=reader.count, cursor=cursor)
    assert reader.extractor.extract(ESSAY, cursor=cursor) == expected
    alive = weakref.ref(reader)
    del reader
    gc.collect()
    assert alive() is None


def test_a_pickle_ignores_later_changes_to_the_callers_list():
    exclude = [".ad"]
    extractor = pagelens.Extractor(exclude=exclude, format="text")
    exclude.append("a")
    assert pickle.loads(pickle.dumps(extractor)).extract(PAGE).content == "High water is at noon."
