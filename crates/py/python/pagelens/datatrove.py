"""An extractor for datatrove. It needs the `datatrove` extra."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from datatrove.data import Document
from datatrove.pipeline.extractors.base import BaseExtractor
from datatrove.utils.typeshelper import StatHints

from ._base import PagelensError
from ._calls import Extractor
from ._documents import is_web_address, metadata_of
from ._schema import Options

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["PagelensExtractor"]


class PagelensExtractor(BaseExtractor):
    """Replaces each document's HTML with its main content, and adds the metadata that the document lacks.

    The keyword arguments are those of `pagelens.Options`. A page that has no text or cannot be read is dropped, and
    counted under its cause.
    """

    name = "⛏ pagelens"

    def __init__(self, **options: Unpack[Options]) -> None:
        super().__init__()
        self._extractor = Extractor(**options)

    def extract(self, text: str) -> str:
        return self._extractor.extract(text).content

    def run(self, data: Iterable[Document], rank: int = 0, world_size: int = 1) -> Iterator[Document]:
        # The base class would send each page to another process, without its address, to guard against hangs. The
        # time for a page is bounded by its size here.
        for document in data:
            self.stat_update(StatHints.total)
            with self.track_time():
                cause = self._replace(document)
            if cause:
                self.stat_update(StatHints.dropped, f"dropped_{cause}")
            else:
                self.stat_update(StatHints.forwarded)
                self.update_doc_stats(document)
                yield document

    def _replace(self, document: Document) -> str | None:
        """Returns the code of what left the document without text."""
        url = document.metadata.get("url")
        try:
            page = self._extractor.extract(document.text, url=url if is_web_address(url) else None)
        except PagelensError as error:
            return error.code
        document.text, document.metadata = page.content, metadata_of(page) | document.metadata
        return None if page.content else next((warning.code for warning in page.warnings), "empty_content")
