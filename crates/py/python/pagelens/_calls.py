"""The public functions and `Extractor`. They only pass their arguments on; all behaviour is in the Rust core."""

from __future__ import annotations

import copy
import functools
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, cast

from . import _native
from ._base import Html, Page, PagelensError
from ._schema import Chunk, Context, Digest, Explanation, Extraction, InvalidOptionError, Options

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = [
    "Extractor",
    "chunks",
    "comment_context",
    "digest",
    "explain",
    "explain_html",
    "extract",
    "extract_many",
    "read_page",
    "remember",
]

_Pages = Iterable[Html | Page | tuple[Html, str | None]]
_DEFAULTS = _native.Base(None)


def extract(html: Html, **options: Unpack[Options]) -> Extraction:
    """Read a page's main content as Markdown, with its metadata.

    The keyword arguments are those of `Options`. A wrong option or unreadable input raises a `PagelensError`.
    """
    return cast(Extraction, _DEFAULTS.call("extract", html, options))


def extract_many(pages: _Pages, *, jobs: int = 0, **options: Unpack[Options]) -> Iterator[Extraction | PagelensError]:
    """Read pages on `jobs` threads (0 is one for each core), and yield one result for each, in input order.

    A page that cannot be read yields its error, which is not raised. `pages` is drawn on only a little ahead of the
    results, so it may be endless.
    """
    return _DEFAULTS.batch(pages, _checked(jobs), options)


def read_page(html: Html, **options: Unpack[Options]) -> Extraction:
    """`extract` for an agent's tool: controls are described, and `max_chars` is 8000 unless set (500 to 50000)."""
    return cast(Extraction, _DEFAULTS.call("read_page", html, options))


def chunks(html: Html, **options: Unpack[Options]) -> list[Chunk]:
    """Divide a page into pieces for retrieval, each within `max_chars` (2000 by default) or `max_tokens`."""
    return cast("list[Chunk]", _DEFAULTS.call("chunks", html, options))


def digest(pages: _Pages, **options: Unpack[Options]) -> Digest:
    """Put several pages under one budget (20000 characters by default), each with its title and source."""
    return cast(Digest, _DEFAULTS.call_on_many("digest", pages, options))


def comment_context(html: Html, **options: Unpack[Options]) -> Context:
    """What a comment bot should know of a page. The result's `wants` names the documents that would complete it."""
    return cast(Context, _DEFAULTS.call("comment_context", html, options))


def explain(html: Html, **options: Unpack[Options]) -> Explanation:
    """Show what `extract` keeps and drops as main content, and why."""
    return cast(Explanation, _DEFAULTS.call("explain", html, options))


def explain_html(html: Html, **options: Unpack[Options]) -> str:
    """`explain` as a page to open in a browser."""
    return cast(str, _DEFAULTS.call("explain_html", html, options))


def remember(**options: Unpack[Options]) -> str:
    """Give `rules` with `selector` and `exclude` stored for the site of `url`, as JSON to pass in later calls."""
    return cast(str, _DEFAULTS.call_on_many("remember", [], options))


class Extractor:
    """Options, selectors and site rules, checked and compiled once for any number of pages and threads.

    Each method does what the function of its name does. Its own options, such as `url` and `cursor`, replace the
    extractor's for that call. Following cursors parses a page once.
    """

    def __init__(self, **options: Unpack[Options]) -> None:
        # Each call gets the function anew. One held in native code would be hidden from the garbage collector.
        has_counter = callable(options.get("count_tokens"))
        self._base = _native.Base({**options, "count_tokens": None} if has_counter else options)
        # So that a pickle has the options as they were compiled, whatever becomes of the caller's lists.
        self._options = copy.deepcopy(cast(Options, {**options, "count_tokens": None}))
        self._options["count_tokens"] = options.get("count_tokens")

    def __reduce__(self) -> tuple[Callable[[], Extractor], tuple[()]]:
        return functools.partial(type(self), **self._options), ()

    def extract(self, html: Html, **options: Unpack[Options]) -> Extraction:
        """Read a page's main content as Markdown, with its metadata."""
        return cast(Extraction, self._base.call("extract", html, self._counting(options)))

    def extract_many(
        self, pages: _Pages, *, jobs: int = 0, **options: Unpack[Options]
    ) -> Iterator[Extraction | PagelensError]:
        """Read pages on `jobs` threads, and yield one result or error for each, in input order."""
        return self._base.batch(pages, _checked(jobs), self._counting(options))

    def read_page(self, html: Html, **options: Unpack[Options]) -> Extraction:
        """`extract` for an agent's tool, with controls and a budget."""
        return cast(Extraction, self._base.call("read_page", html, self._counting(options)))

    def chunks(self, html: Html, **options: Unpack[Options]) -> list[Chunk]:
        """Divide a page into pieces for retrieval."""
        return cast("list[Chunk]", self._base.call("chunks", html, self._counting(options)))

    def digest(self, pages: _Pages, **options: Unpack[Options]) -> Digest:
        """Put several pages under one budget."""
        return cast(Digest, self._base.call_on_many("digest", pages, self._counting(options)))

    def comment_context(self, html: Html, **options: Unpack[Options]) -> Context:
        """What a comment bot should know of a page."""
        return cast(Context, self._base.call("comment_context", html, self._counting(options)))

    def explain(self, html: Html, **options: Unpack[Options]) -> Explanation:
        """Show what `extract` keeps and drops as main content, and why."""
        return cast(Explanation, self._base.call("explain", html, self._counting(options)))

    def explain_html(self, html: Html, **options: Unpack[Options]) -> str:
        """`explain` as a page to open in a browser."""
        return cast(str, self._base.call("explain_html", html, self._counting(options)))

    def _counting(self, options: Options) -> Options:
        if options.get("count_tokens") is None:
            options["count_tokens"] = self._options.get("count_tokens")
        return options


def _checked(jobs: object) -> int:
    if not isinstance(jobs, int) or jobs < 0:
        raise InvalidOptionError(f"`jobs` must be a whole number, zero or more, not {jobs!r}")
    return jobs
