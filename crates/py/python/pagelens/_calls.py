"""The public functions. They only pass their arguments on; all behaviour is in the Rust core."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, cast

from . import _native
from ._base import Html, Page, PagelensError
from ._schema import Extraction, InvalidOptionError, Options

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["extract", "extract_many"]


def extract(html: Html, **options: Unpack[Options]) -> Extraction:
    """Read a page's main content as Markdown, with its metadata.

    The keyword arguments are those of `Options`. A wrong option or unreadable input raises a `PagelensError`.
    """
    return cast(Extraction, _native.call("extract", html, options))


def extract_many(
    pages: Iterable[Html | Page | tuple[Html, str | None]], *, jobs: int = 0, **options: Unpack[Options]
) -> Iterator[Extraction | PagelensError]:
    """Read pages on `jobs` threads (0 is one for each core), and yield one result for each, in input order.

    A page that cannot be read yields its error, which is not raised. `pages` is drawn on only a little ahead of the
    results, so it may be endless.
    """
    if not isinstance(jobs, int) or jobs < 0:
        raise InvalidOptionError(f"`jobs` must be a whole number, zero or more, not {jobs!r}")
    return _native.Batch(pages, jobs, options)
