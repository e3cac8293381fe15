import itertools

import pytest

import pagelens


@pytest.mark.parametrize("jobs", [0, 1, 3])
def test_results_come_in_input_order(jobs):
    pages = (f"<p>{n}</p>" + "<i></i>" * (n % 7 * 300) for n in range(60))
    results = pagelens.extract_many(pages, jobs=jobs, scope="page")
    assert [page.content for page in results] == [str(n) for n in range(60)]


def test_a_bad_page_yields_its_error_and_the_rest_are_read():
    first, bad, last = pagelens.extract_many(["<p>a", "<b>b", b"<p>c"], selector="p")
    assert (first.content, type(bad), last.content) == ("a", pagelens.NoMatchError, "c")


def test_a_page_brings_its_own_address_and_encoding():
    pages = [("<a href=x>a", "https://one.example/"), pagelens.Page(b"<a href=x>\xe9", encoding="latin1")]
    results = pagelens.extract_many(pages, url="https://all.example/", scope="page")
    assert [page.content for page in results] == ["[a](https://one.example/x)", "[é](https://all.example/x)"]


def test_the_input_may_be_endless():
    results = pagelens.extract_many((f"<p>{n}" for n in itertools.count()), scope="page")
    assert [page.content for page in itertools.islice(results, 3)] == ["0", "1", "2"]


def test_an_exception_of_the_input_is_raised_after_the_pages_before_it():
    def pages():
        yield from ["<p>a", "<p>b"]
        raise OSError("disk")

    results = pagelens.extract_many(pages(), scope="page")
    assert [next(results).content, next(results).content] == ["a", "b"]
    with pytest.raises(OSError, match="disk"):
        next(results)


@pytest.mark.parametrize("options", [{"url": "nowhere"}, {"jobs": -1}])
def test_a_wrong_option_is_raised_at_once(options):
    with pytest.raises(pagelens.InvalidOptionError):
        pagelens.extract_many([], **options)


@pytest.mark.parametrize("page", ["<p>a", b"<p>a", pagelens.Page("<p>a", "https://example.com/")])
def test_one_page_is_not_taken_for_many(page):
    with pytest.raises(TypeError, match="put it in a list"):
        pagelens.extract_many(page)
