"""`extract`, `bare_extraction` and `extract_metadata` with the arguments and results of trafilatura 2.

The content is what pagelens finds. An argument that cannot be honoured raises `InvalidOptionError`, which names it.
"""

from __future__ import annotations

import csv
import dataclasses
import datetime
import hashlib
import io
import json
from collections.abc import Collection
from html import escape
from typing import Any
from urllib.parse import urlsplit

import pagelens
from pagelens import Extraction, Format, Include, InvalidOptionError

__all__ = ["Document", "bare_extraction", "extract", "extract_metadata"]

_FORMATS = ("txt", "markdown", "json", "csv", "html")
_REMEDIES = {
    "tei_validation": "there is no TEI output",
    "deduplicate": "compare the ids of `pagelens.chunks` to find repeated text",
    "date_extraction_params": "`date` is always the day of publication, as YYYY-MM-DD",
    "date_config": "`date` is always the day of publication, as YYYY-MM-DD",
    "max_tree_size": "a page's size has a fixed limit",
    "settingsfile": "call `pagelens.extract` with its own options",
    "config": "call `pagelens.extract` with its own options",
    "options": "call `pagelens.extract` with its own options",
    "prune_xpath": "call `pagelens.extract` with CSS selectors in `exclude`",
}
_FRONT_MATTER = ("title", "author", "url", "hostname", "description", "sitename", "date", "tags", "fingerprint", "id")
_JSON_NAMES = {"url": "source", "sitename": "source-hostname", "description": "excerpt"}
_COLUMNS = ("url", "id", "fingerprint", "hostname", "title", "image", "date", "text", "comments", "license", "pagetype")
# A shorter line of a comment may be in the content by chance.
_MIN_TELLING_CHARS = 40


@dataclasses.dataclass(slots=True)
class Document:
    """trafilatura's result. There are no lxml trees here, so `body` and `commentsbody` are `None`."""

    title: str | None = None
    author: str | None = None
    url: str | None = None
    hostname: str | None = None
    description: str | None = None
    sitename: str | None = None
    date: str | None = None
    categories: list[str] | None = None
    tags: list[str] | None = None
    fingerprint: str | None = None
    id: str | None = None
    license: str | None = None
    body: None = None
    comments: str | None = None
    commentsbody: None = None
    raw_text: str | None = None
    text: str | None = None
    language: str | None = None
    image: str | None = None
    pagetype: str | None = None
    filedate: str | None = None

    def as_dict(self) -> dict[str, Any]:
        return dataclasses.asdict(self)


def extract(
    filecontent: Any,
    url: str | None = None,
    record_id: str | None = None,
    fast: bool = False,
    no_fallback: bool = False,
    favor_precision: bool = False,
    favor_recall: bool = False,
    include_comments: bool = True,
    output_format: str = "txt",
    tei_validation: bool = False,
    target_language: str | None = None,
    include_tables: bool = True,
    include_images: bool = False,
    include_formatting: bool | None = None,
    include_links: bool = False,
    deduplicate: bool = False,
    date_extraction_params: dict[str, Any] | None = None,
    with_metadata: bool = False,
    only_with_metadata: bool = False,
    max_tree_size: int | None = None,
    url_blacklist: Collection[str] | None = None,
    author_blacklist: Collection[str] | None = None,
    settingsfile: str | None = None,
    prune_xpath: Any = None,
    config: Any = None,
    options: Any = None,
) -> str | None:
    """A page's main content and comments as one text, or `None` if it has none."""
    _refuse(tei_validation=tei_validation, settingsfile=settingsfile)
    _check_format(output_format, _FORMATS)
    with_metadata = with_metadata or only_with_metadata
    document = bare_extraction(
        filecontent,
        url,
        favor_precision=favor_precision,
        favor_recall=favor_recall,
        include_comments=include_comments,
        output_format=output_format,
        target_language=target_language,
        include_tables=include_tables,
        include_images=include_images,
        include_formatting=include_formatting,
        include_links=include_links,
        deduplicate=deduplicate,
        date_extraction_params=date_extraction_params,
        with_metadata=with_metadata,
        only_with_metadata=only_with_metadata,
        max_tree_size=max_tree_size,
        url_blacklist=url_blacklist,
        author_blacklist=author_blacklist,
        prune_xpath=prune_xpath,
        config=config,
        options=options,
    )
    if not isinstance(document, Document):
        return None
    document.id = record_id
    document.fingerprint = hashlib.blake2b((document.raw_text or "").encode(), digest_size=8).hexdigest()
    return _written(document, output_format, with_metadata)


def bare_extraction(
    filecontent: Any,
    url: str | None = None,
    fast: bool = False,
    no_fallback: bool = False,
    favor_precision: bool = False,
    favor_recall: bool = False,
    include_comments: bool = True,
    output_format: str = "python",
    target_language: str | None = None,
    include_tables: bool = True,
    include_images: bool = False,
    include_formatting: bool | None = None,
    include_links: bool = False,
    deduplicate: bool = False,
    date_extraction_params: dict[str, Any] | None = None,
    with_metadata: bool = False,
    only_with_metadata: bool = False,
    max_tree_size: int | None = None,
    url_blacklist: Collection[str] | None = None,
    author_blacklist: Collection[str] | None = None,
    as_dict: bool = False,
    prune_xpath: Any = None,
    config: Any = None,
    options: Any = None,
) -> Document | dict[str, Any] | None:
    """A page's `text` and `comments`, and with `with_metadata` the other fields, or `None` if it has no text."""
    _refuse(deduplicate=deduplicate, date_extraction_params=date_extraction_params, max_tree_size=max_tree_size)
    _refuse(prune_xpath=prune_xpath, config=config, options=options)
    _check_format(output_format, (*_FORMATS, "python"))
    is_formatted = output_format == "markdown" if include_formatting is None else include_formatting
    has_marks = is_formatted or include_links or include_images
    form: Format = "html" if output_format == "html" else "markdown" if has_marks else "text"
    wanted: dict[Include, bool] = {"blocks": True, "posts": include_comments, "language": bool(target_language)}
    page = _read(
        filecontent,
        url,
        format=form,
        favor="recall" if favor_recall else "precision" if favor_precision else "balanced",
        links="inline" if include_links else "text",
        images="link" if include_images else "none",
        include=[name for name, is_wanted in wanted.items() if is_wanted],
    )
    if page is None or not (text := _text(page, form, include_tables)):
        return None
    language = _primary(page.detected_language or page.language)
    described = _described(page, author_blacklist)
    if (
        (target_language and language not in (None, _primary(target_language)))
        or (url_blacklist and page.url in url_blacklist)
        or (only_with_metadata and not (described.title and described.date and described.url))
    ):
        return None
    document = described if with_metadata or only_with_metadata else Document()
    # A thread's posts are its content.
    remarks = [post.content for post in page.posts or [] if page.kind != "forum"]
    remarks = [remark for remark in remarks if not _is_in(remark, page.content)]
    document.text, document.raw_text = text, " ".join(text.split())
    document.comments = _closed_up("\n\n".join(remarks), form) if include_comments else None
    document.language = language if target_language else document.language
    return document.as_dict() if as_dict else document


def extract_metadata(
    filecontent: Any,
    default_url: str | None = None,
    date_config: Any = None,
    extensive: bool = True,
    author_blacklist: Collection[str] | None = None,
) -> Document:
    """What a page says about itself. Its own address comes before `default_url`."""
    _refuse(date_config=date_config)
    page = _read(filecontent, default_url, format="text")
    return _described(page, author_blacklist) if page else Document()


def _refuse(**arguments: object) -> None:
    for name, value in arguments.items():
        if value:
            raise InvalidOptionError(f"pagelens cannot honour `{name}`; omit it: {_REMEDIES[name]}")


def _check_format(output_format: str, known: tuple[str, ...]) -> None:
    if output_format not in known:
        raise InvalidOptionError(f"`output_format` must be one of {', '.join(known)}, not {output_format!r}")


def _read(filecontent: Any, url: str | None, **options: Any) -> Extraction | None:
    """`None` for what is no page, as `fetch_url` gives when it fails."""
    if hasattr(filecontent, "getroottree"):
        from lxml.html import tostring

        filecontent = tostring(filecontent, encoding="unicode")
    # A response of urllib3 or trafilatura.
    html = filecontent if isinstance(filecontent, str | bytes) else getattr(filecontent, "data", filecontent)
    try:
        return None if html is None else pagelens.extract(html, url=url if url and "://" in url else None, **options)
    except (pagelens.NotHtmlError, pagelens.TooLargeError):
        return None


def _text(page: Extraction, form: Format, include_tables: bool) -> str:
    """In plain text there is one line feed between blocks."""
    pieces, end = [], 0
    for block in page.blocks or []:
        is_kept = include_tables or block.kind != "table"
        # What stands between two blocks of HTML opens and closes their lists.
        gap = page.content[end : block.start] if form == "html" or (is_kept and form == "markdown") else ""
        pieces += [gap, "\n" * (is_kept and form == "text"), page.content[block.start : block.end] * is_kept]
        end = block.end
    return "".join([*pieces, page.content[end:]]).strip("\n")


def _closed_up(text: str, form: Format) -> str:
    return text.replace("\n\n", "\n") if form == "text" else text


def _is_in(remark: str, content: str) -> bool:
    """Whether the content has a comment already, as a guestbook's does."""
    longest = max(remark.splitlines(), key=len, default="")
    return len(longest) >= _MIN_TELLING_CHARS and longest in content


def _primary(language: str | None) -> str | None:
    return language.lower().split("-")[0] if language else None


def _described(page: Extraction, author_blacklist: Collection[str] | None) -> Document:
    url = page.canonical or page.url
    banned = {name.lower() for name in author_blacklist or ()}
    authors = [name for name in (page.author or "").split(", ") if name and name.lower() not in banned]
    host = urlsplit(url).hostname if url else None
    return Document(
        title=page.title,
        author="; ".join(authors) or None,
        url=url,
        hostname=host.removeprefix("www.") if host else None,
        description=page.description,
        sitename=page.site,
        date=page.published,
        categories=[],
        tags=page.tags,
        language=_primary(page.language),
        image=page.image,
        pagetype=page.kind,
        filedate=datetime.date.today().isoformat(),
    )


def _written(document: Document, output_format: str, with_metadata: bool) -> str:
    fields = document.as_dict()
    known = {name: fields[name] for name in _FRONT_MATTER if with_metadata and fields[name]}
    if output_format == "json":
        names = [name for name in fields if "body" not in name] if with_metadata else ["text", "comments"]
        flat = {name: ";".join(fields[name]) if isinstance(fields[name], list) else fields[name] for name in names}
        flat["comments"] = flat["comments"] or ""
        return json.dumps({_JSON_NAMES.get(name, name): value for name, value in flat.items()}, ensure_ascii=False)
    if output_format == "csv":
        line = io.StringIO()
        csv.writer(line, delimiter="\t").writerow(fields[name] or "null" for name in _COLUMNS)
        return line.getvalue()
    text = ("\n\n" if output_format == "markdown" else "\n").join(filter(None, [document.text, document.comments]))
    if output_format == "html":
        values = {name: ", ".join(value) if isinstance(value, list) else value for name, value in known.items()}
        head = "".join(f'<meta name="{name}" content="{escape(value)}"/>' for name, value in values.items())
        return f"<html>{f'<head>{head}</head>' * with_metadata}<body>\n{text}\n</body></html>"
    head = "".join(f"{name}: {value if name == 'date' else _yaml(value)}\n" for name, value in known.items())
    return f"---\n{head}---\n{text}" if with_metadata else text


def _yaml(value: str | list[str]) -> str:
    """Bare where that cannot change its meaning, and else as JSON, which is YAML too."""
    is_bare = (
        isinstance(value, str)
        and value[0].isalpha()
        and value.isprintable()
        and not any(mark in f"{value} " for mark in (": ", " #", "<"))
        and value.lower() not in ("true", "false", "yes", "no", "on", "off", "null")
    )
    return str(value) if is_bare else json.dumps(value, ensure_ascii=False).replace("<", "\\u003c")
