"""A reader for LlamaIndex. It needs the `llama-index` extra."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from llama_index.core.readers.base import BaseReader
from llama_index.core.schema import Document

from ._base import Page
from ._documents import Reader, Source
from ._schema import Options

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["PagelensReader"]

# LlamaIndex embeds all other metadata with the text, and counts it against the size of a node.
_EMBEDDED = ("title", "headings")


class PagelensReader(BaseReader):
    """Reads files, folders and web addresses as a document for each page, or with `chunks` for each chunk.

    It also serves as a `file_extractor` of `SimpleDirectoryReader`. The other keyword arguments are those of
    `pagelens.Options`. With `continue_on_failure`, a page that cannot be read is logged and passed over.
    """

    def __init__(self, *, chunks: bool = False, continue_on_failure: bool = False, **options: Unpack[Options]) -> None:
        self._reader = Reader(chunks, continue_on_failure, **options)

    def lazy_load_data(
        self, sources: Source | Iterable[Source], extra_info: dict[str, Any] | None = None, fs: Any = None
    ) -> Iterator[Document]:
        """`extra_info` is added to each document's metadata, and `fs` is the fsspec file system of a single path."""
        if fs is None:
            pieces = self._reader.load(sources)
        else:
            pieces = self._reader.read(Page(fs.cat_file(str(sources))), str(sources))
        for piece in pieces:
            hidden = [name for name in piece.metadata if name not in _EMBEDDED]
            yield Document(
                id_=piece.id,
                text=piece.text,
                metadata=piece.metadata | (extra_info or {}),
                excluded_embed_metadata_keys=hidden,
                excluded_llm_metadata_keys=list(hidden),
            )
