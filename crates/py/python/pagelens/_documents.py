"""What the adapters share: pages from paths and addresses, and results as text with flat metadata."""

from __future__ import annotations

import gzip
import http.client
import logging
import os
import string
import urllib.parse
import urllib.request
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from . import __version__
from ._base import Page, PagelensError
from ._calls import Extractor
from ._schema import Chunk, Extraction, Options

if TYPE_CHECKING:
    from typing_extensions import Unpack

Source: TypeAlias = "str | os.PathLike[str]"
Metadata: TypeAlias = dict[str, str | int | float]

_LOG = logging.getLogger("pagelens")
_ENDINGS = (".html", ".htm", ".xhtml", ".shtml")
_TIMEOUT_SECONDS = 30
# One more than the largest page, so that the core refuses a larger one and no more of it is read.
_MAX_BYTES = (64 << 20) + 1
_OF_PAGES = ("url", "title", "author", "published", "modified", "site", "language", "description", "kind", "confidence")
_OF_CHUNKS = ("url", "title", "index", "start", "end", "confidence")


class Piece(NamedTuple):
    """A page or a chunk. Its metadata has only the values that every vector store takes."""

    id: str | None
    text: str
    metadata: Metadata


class Reader:
    """Turns pages into pieces: one for each page, or one for each chunk."""

    def __init__(self, chunks: bool, continue_on_failure: bool, **options: Unpack[Options]) -> None:
        self._extractor = Extractor(**options)
        self._chunks = chunks
        self._continues = continue_on_failure

    def load(self, sources: Source | Iterable[Source]) -> Iterator[Piece]:
        """The pieces of files, folders and web addresses."""
        for source in _listed(sources):
            try:
                page = _fetch(source) if is_web_address(source) else _open(source)
            except (OSError, EOFError, ValueError, zlib.error, http.client.HTTPException) as error:
                self._fail(source, error)
            else:
                yield from self.read(page, source)

    def read(self, page: Page, source: str | None) -> Iterator[Piece]:
        """The pieces of one page. A page with no text gives none, and its warnings are logged."""
        own: Options = {"url": page.url, "encoding": page.encoding}
        results: list[Chunk] | list[Extraction] = []
        try:
            if self._chunks:
                results = self._extractor.chunks(page.html, **own)
            else:
                results = [self._extractor.extract(page.html, **own)]
        except PagelensError as error:
            self._fail(source, error)
            return
        if not any(result.content for result in results):
            causes = [warning.message for result in results for warning in result.warnings]
            _LOG.warning("%s: %s", source or "a page", "; ".join(causes) or "no text was found")
        yield from (_piece(result, source) for result in results if result.content)

    def _fail(self, source: str | None, error: Exception) -> None:
        if not self._continues:
            raise error
        _LOG.error("%s: %s", source or "a page", error)


def is_web_address(source: object) -> bool:
    return isinstance(source, str) and source.lower().startswith(("http://", "https://"))


def metadata_of(result: Chunk | Extraction) -> Metadata:
    """A result's known fields, with lists joined into texts."""
    fields = {name: getattr(result, name) for name in (_OF_CHUNKS if isinstance(result, Chunk) else _OF_PAGES)}
    if isinstance(result, Chunk):
        fields["headings"] = " > ".join(result.headings)
    else:
        fields["tags"] = ", ".join(result.tags)
    fields["warnings"] = ", ".join(warning.code for warning in result.warnings)
    return {name: value for name, value in fields.items() if value not in (None, "")}


def _piece(result: Chunk | Extraction, source: str | None) -> Piece:
    metadata = ({"source": source} if source else {}) | metadata_of(result)
    if isinstance(result, Extraction):
        return Piece(source, result.content, metadata)
    # Without an address, a chunk's own id says nothing of which file it is from.
    has_address = bool(result.url) and not (result.url or "").startswith("#")
    return Piece(result.id if has_address or not source else f"{source}#{result.id}", result.content, metadata)


def _listed(sources: Source | Iterable[Source]) -> Iterator[str]:
    for given in [sources] if isinstance(sources, str | os.PathLike) else sources:
        source = os.fspath(given)
        if is_web_address(source) or not os.path.isdir(source):
            yield source
        else:
            files = sorted(Path(source).rglob("*"))
            yield from (str(f) for f in files if f.name.lower().removesuffix(".gz").endswith(_ENDINGS) and f.is_file())


def _open(path: str) -> Page:
    with gzip.open(path) if path.lower().endswith(".gz") else open(path, "rb") as file:
        return Page(file.read(_MAX_BYTES))


def _fetch(url: str) -> Page:
    parts = urllib.parse.urlsplit(url)
    path, query = (urllib.parse.quote(part, safe=string.punctuation) for part in (parts.path, parts.query))
    address = parts._replace(path=path, query=query).geturl()
    request = urllib.request.Request(address, headers={"User-Agent": f"pagelens/{__version__}"})
    with urllib.request.urlopen(request, timeout=_TIMEOUT_SECONDS) as response:
        body = gzip.GzipFile(fileobj=response) if response.headers["Content-Encoding"] == "gzip" else response
        html = body.read(_MAX_BYTES)
        if response.length and len(html) < _MAX_BYTES:
            raise OSError(f"{url} broke off before its end; try again")
        return Page(html, response.url, response.headers.get_content_charset())
