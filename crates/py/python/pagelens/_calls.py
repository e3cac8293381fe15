"""The public functions. They only pass their arguments on; all behaviour is in the Rust core."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, cast

from . import _native
from ._base import Html, Page, PagelensError
from ._schema import Chunk, Context, Digest, Explanation, Extraction, InvalidOptionError, Options

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = [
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


def extract(html: Html, **options: Unpack[Options]) -> Extraction:
    """Read a page's main content as Markdown, with its metadata.

    The keyword arguments are those of `Options`. A wrong option or unreadable input raises a `PagelensError`.
    """
    return cast(Extraction, _native.call("extract", html, options))


def extract_many(pages: _Pages, *, jobs: int = 0, **options: Unpack[Options]) -> Iterator[Extraction | PagelensError]:
    """Read pages on `jobs` threads (0 is one for each core), and yield one result for each, in input order.

    A page that cannot be read yields its error, which is not raised. `pages` is drawn on only a little ahead of the
    results, so it may be endless.
    """
    if not isinstance(jobs, int) or jobs < 0:
        raise InvalidOptionError(f"`jobs` must be a whole number, zero or more, not {jobs!r}")
    return _native.Batch(pages, jobs, options)


def read_page(html: Html, **options: Unpack[Options]) -> Extraction:
    """`extract` for an agent's tool: controls are described, and `max_chars` is 8000 unless set (500 to 50000)."""
    return cast(Extraction, _native.call("read_page", html, options))


def chunks(html: Html, **options: Unpack[Options]) -> list[Chunk]:
    """Divide a page into pieces for retrieval, each within `max_chars` (2000 by default) or `max_tokens`."""
    return cast("list[Chunk]", _native.call("chunks", html, options))


def digest(pages: _Pages, **options: Unpack[Options]) -> Digest:
    """Put several pages under one budget (20000 characters by default), each with its title and source."""
    return cast(Digest, _native.call_on_many("digest", pages, options))


def comment_context(html: Html, **options: Unpack[Options]) -> Context:
    """What a comment bot should know of a page. The result's `wants` names the documents that would complete it."""
    return cast(Context, _native.call("comment_context", html, options))


def explain(html: Html, **options: Unpack[Options]) -> Explanation:
    """Show what `extract` keeps and drops as main content, and why."""
    return cast(Explanation, _native.call("explain", html, options))


def explain_html(html: Html, **options: Unpack[Options]) -> str:
    """`explain` as a page to open in a browser."""
    return cast(str, _native.call("explain_html", html, options))


def remember(**options: Unpack[Options]) -> str:
    """Give `rules` with `selector` and `exclude` stored for the site of `url`, as JSON to pass in later calls."""
    return cast(str, _native.call_on_many("remember", [], options))
