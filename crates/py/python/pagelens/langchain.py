"""A loader and a transformer for LangChain. They need the `langchain` extra."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from langchain_core.document_loaders import BaseLoader
from langchain_core.documents import BaseDocumentTransformer, Document

from ._base import Page
from ._documents import Reader, Source, is_web_address
from ._schema import Options

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["PagelensLoader", "PagelensTransformer"]


class PagelensLoader(BaseLoader):
    """Loads files, folders and web addresses as a document for each page, or with `chunks` for each chunk.

    The other keyword arguments are those of `pagelens.Options`. With `continue_on_failure`, a page that cannot be read
    is logged and passed over.
    """

    def __init__(
        self,
        sources: Source | Iterable[Source],
        *,
        chunks: bool = False,
        continue_on_failure: bool = False,
        **options: Unpack[Options],
    ) -> None:
        self._sources = [sources] if isinstance(sources, str | os.PathLike) else list(sources)
        self._reader = Reader(chunks, continue_on_failure, **options)

    def lazy_load(self) -> Iterator[Document]:
        for piece in self._reader.load(self._sources):
            yield Document(piece.text, metadata=piece.metadata, id=piece.id)


class PagelensTransformer(BaseDocumentTransformer):
    """Turns documents that hold HTML into their main content, or with `chunks` into its chunks.

    A document keeps its metadata, and a `source` there that is a web address is the base for its links.
    """

    def __init__(self, *, chunks: bool = False, continue_on_failure: bool = False, **options: Unpack[Options]) -> None:
        self._chunks = chunks
        self._reader = Reader(chunks, continue_on_failure, **options)

    def transform_documents(self, documents: Sequence[Document], **kwargs: Any) -> list[Document]:
        if kwargs:
            raise TypeError(f"give {', '.join(kwargs)} to PagelensTransformer(), not to transform_documents()")
        return [transformed for document in documents for transformed in self._transform(document)]

    def _transform(self, document: Document) -> Iterator[Document]:
        source = document.metadata.get("source")
        page = Page(document.page_content, source if is_web_address(source) else None)
        for piece in self._reader.read(page, None if source is None else str(source)):
            metadata = piece.metadata | document.metadata
            # The place of a chunk is its own, whatever the page's document says.
            if self._chunks and "url" in piece.metadata:
                metadata["url"] = piece.metadata["url"]
            yield Document(piece.text, metadata=metadata, id=piece.id if self._chunks else document.id)
