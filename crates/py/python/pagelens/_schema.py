"""Generated from the Rust core by `cargo run -p pagelens-tools --bin write-types`. Do not edit."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias, TypedDict

from ._base import PagelensError, Record

__all__ = [
    "Block",
    "BlockKind",
    "BudgetTooSmallError",
    "Chunk",
    "Context",
    "CounterFailedError",
    "Digest",
    "DigestPage",
    "Explanation",
    "Extraction",
    "Favor",
    "Format",
    "Header",
    "Image",
    "Images",
    "Include",
    "InternalError",
    "InvalidCursorError",
    "InvalidOptionError",
    "InvalidSelectorError",
    "Keep",
    "Kind",
    "Link",
    "Links",
    "NoMatchError",
    "NotHtmlError",
    "Options",
    "Post",
    "Product",
    "Reason",
    "Region",
    "Scope",
    "Segment",
    "SiteDocument",
    "Table",
    "TooLargeError",
    "Variant",
    "Want",
    "Warning",
    "WarningCode",
]


Scope: TypeAlias = Literal[
    "main",
    "page",
]


Format: TypeAlias = Literal[
    "markdown",
    "text",
    "html",
]


Links: TypeAlias = Literal[
    "inline",
    "text",
]


Images: TypeAlias = Literal[
    "link",
    "caption",
    "none",
]


Favor: TypeAlias = Literal[
    "balanced",
    "precision",
    "recall",
]


Kind: TypeAlias = Literal[
    "article",
    "documentation",
    "forum",
    "product",
    "collection",
    "listing",
    "service",
    "links",
    "archive",
    "guestbook",
    "feed",
]


Header: TypeAlias = Literal[
    "none",
    "source",
    "front_matter",
]


Keep: TypeAlias = Literal[
    "head",
    "ends",
]


Include: TypeAlias = Literal[
    "links",
    "images",
    "tables",
    "posts",
    "product",
    "linked_data",
    "blocks",
    "language",
]


@dataclass(frozen=True, slots=True, repr=False)
class Region(Record):
    """Immutable; `to_dict()` gives plain data."""

    heading: str | None
    """Its heading. What comes before the first heading has none."""
    level: int
    """The heading's level from 1 to 6, or 0 without a heading."""
    chars: int
    """Its length in the whole content."""
    selector: str
    """The `selector` that reads it."""


WarningCode: TypeAlias = Literal[
    "empty_content",
    "little_content",
    "javascript_shell",
    "bot_challenge",
    "undecodable_bytes",
    "flattened",
    "simplified",
    "query_unmatched",
    "stale_rule",
    "repeated_content",
    "missing_document",
    "work_limit",
    "from_page_data",
    "partial_page",
    "late_refresh",
    "low_confidence",
    "error_page",
    "login_wall",
    "paywall",
    "unknown_since",
]


@dataclass(frozen=True, slots=True, repr=False)
class Warning(Record):
    """Immutable; `to_dict()` gives plain data."""

    code: WarningCode
    """A stable name for the cause."""
    message: str
    """The cause and the remedy, in words."""


@dataclass(frozen=True, slots=True, repr=False)
class Link(Record):
    """Immutable; `to_dict()` gives plain data."""

    text: str
    """Its words, else the alt text of its picture or the name of its icon. It may be empty."""
    url: str
    """Its address, resolved as in the content."""
    in_content: bool
    """Whether it is in the content."""


@dataclass(frozen=True, slots=True, repr=False)
class Image(Record):
    """Immutable; `to_dict()` gives plain data."""

    url: str
    """Its address, resolved as in the content."""
    alt: str | None
    """Its alt text, if that says anything."""
    caption: str | None
    """The caption that the page shows with it."""


@dataclass(frozen=True, slots=True, repr=False)
class Table(Record):
    """Immutable; `to_dict()` gives plain data."""

    caption: str | None
    """The caption that the page shows with it."""
    header: list[str] | None
    """A name for each column, if it has a header. The names from several header rows are joined by ` / `."""
    rows: list[list[str]]
    """The other rows, each with a cell for every column."""


@dataclass(frozen=True, slots=True, repr=False)
class Post(Record):
    """Immutable; `to_dict()` gives plain data."""

    speaker: str | None
    """Who wrote it."""
    date: str | None
    """The day on which it was written, in ISO 8601."""
    content: str
    """What it says, as Markdown unless `format` is another."""


@dataclass(frozen=True, slots=True, repr=False)
class Variant(Record):
    """Immutable; `to_dict()` gives plain data."""

    name: str | None
    """Its name, else its colour and size."""
    sku: str | None
    """The seller's number for it."""
    price: str | None
    """An amount such as `24.50`."""
    currency: str | None
    """An ISO 4217 code, such as `EUR`."""
    availability: str | None
    """In words, such as `In stock`."""


@dataclass(frozen=True, slots=True, repr=False)
class Product(Record):
    """Immutable; `to_dict()` gives plain data."""

    name: str
    """Its name."""
    price: str | None
    """An amount such as `24.50`, or a range such as `10–20`."""
    currency: str | None
    """An ISO 4217 code, such as `EUR`."""
    availability: str | None
    """In words, such as `In stock`."""
    variants: list[Variant]
    """Its sizes, colours and the like, if the page declares them."""


BlockKind: TypeAlias = Literal[
    "heading",
    "paragraph",
    "list_item",
    "quote",
    "footnote",
    "image",
    "code",
    "math",
    "table",
    "rule",
]


@dataclass(frozen=True, slots=True, repr=False)
class Block(Record):
    """Immutable; `to_dict()` gives plain data."""

    kind: BlockKind
    """What it is."""
    start: int
    """Where it starts in `content`, in Unicode scalar values."""
    end: int
    """Where it ends."""
    level: int | None
    """A heading's level from 1 to 6, or how many lists a list item is in."""
    language: str | None
    """The language of code, if it is known and the format writes it."""


@dataclass(frozen=True, slots=True, repr=False)
class Extraction(Record):
    """Immutable; `to_dict()` gives plain data."""

    content: str
    """The content, as Markdown or in the format asked for, with no trailing line feed."""
    url: str | None
    """The `url` option, else the page's canonical address."""
    title: str | None
    """The page's title, without the site's name."""
    author: str | None
    """The author, or several separated by commas."""
    published: str | None
    """The date of publication, in ISO 8601."""
    site: str | None
    """The site's name."""
    language: str | None
    """The language that the page declares, as a BCP 47 tag."""
    description: str | None
    """The page's own summary."""
    kind: Kind
    """What kind of page this is."""
    chars: int
    """The length of `content` in Unicode scalar values."""
    total_chars: int
    """The length that `content` would have with no budget."""
    truncated: bool
    """Whether a budget cut the content."""
    next_cursor: str | None
    """If the content was cut, the `cursor` that reads on."""
    outline: list[Region]
    """The content's sections, each with a selector that reads it. Empty unless a budget is set."""
    warnings: list[Warning]
    """What may make the content less than the page seems to hold."""
    confidence: float = 1.0
    """From 0 to 1: how well the detected content is likely to match the page's, as an F1 over words. It is 1 where
    `scope` or a selector says what to read, and 0 where the site sent something else in the page's place."""
    modified: str | None = None
    """The date of the last revision, in ISO 8601."""
    tags: list[str] = field(default_factory=list)
    """The page's tags or keywords."""
    image: str | None = None
    """The address of the picture that the page gives for sharing."""
    canonical: str | None = None
    """The address that the page gives for itself."""
    next_page: str | None = None
    """The address of the next page of the same article, thread or list."""
    detected_language: str | None = None
    """With language in `include`: the language that the content is written in, as a BCP 47 tag, if it is clear."""
    links: list[Link] | None = None
    """If `include` names them: every link that the page shows, in order."""
    images: list[Image] | None = None
    """If `include` names them: the pictures in the whole content."""
    tables: list[Table] | None = None
    """If `include` names them: the tables in the whole content."""
    posts: list[Post] | None = None
    """If `include` names them: a thread's posts, or any other page's comments."""
    product: Product | None = None
    """If `include` names it: the one product that the page sells."""
    linked_data: list[Any] | None = None
    """If `include` names it: each top-level object of the page's JSON-LD."""
    blocks: list[Block] | None = None
    """If `include` names them: the blocks of `content`, in order."""
    refs: dict[str, str] = field(default_factory=dict)
    """With the option `refs`, a selector for each reference in the content."""


@dataclass(frozen=True, slots=True, repr=False)
class Chunk(Record):
    """Immutable; `to_dict()` gives plain data."""

    content: str
    """The text, as Markdown or in the format asked for."""
    headings: list[str]
    """The headings that all of the text stands under, outermost first."""
    url: str | None
    """The page's address, with an anchor or a text fragment that leads to where the chunk starts."""
    chars: int
    """The length of `content` in Unicode scalar values."""
    tokens: int | None
    """The length of `content` in tokens, if `max_tokens` is set."""
    warnings: list[Warning]
    """The page's warnings, and any about this chunk."""
    confidence: float = 1.0
    """The page's confidence, from 0 to 1."""
    id: str = ""
    """32 hexadecimal digits that stay the same while the page's address and `content` do."""
    index: int = 0
    """Its place among the page's chunks, from 0."""
    title: str | None = None
    """The page's title."""
    start: int = 0
    """Where its text starts in the content that `extract` gives with no budget, in Unicode scalar values."""
    end: int = 0
    """Where it ends there."""


SiteDocument: TypeAlias = Literal[
    "feed",
    "llms_txt",
]


@dataclass(frozen=True, slots=True, repr=False)
class Want(Record):
    """Immutable; `to_dict()` gives plain data."""

    option: SiteDocument
    """The option to pass its text in."""
    url: str
    """Its address, always on the page's own origin. If the page's address is unknown, only a path."""


@dataclass(frozen=True, slots=True, repr=False)
class Context(Record):
    """Immutable; `to_dict()` gives plain data."""

    content: str
    """The page's kind and title, then the text that fits that kind."""
    url: str | None
    """The `url` option, else the page's canonical address."""
    title: str | None
    """The title of the page, or of the post in a feed."""
    kind: Kind
    """What kind of page this is."""
    chars: int
    """The length of `content` in Unicode scalar values."""
    total_chars: int
    """The length that `content` would have with no budget."""
    truncated: bool
    """Whether the budget cut the content."""
    wants: list[Want]
    """Documents that would complete the content. Fetch them in turn and call again, until none is wanted."""
    warnings: list[Warning]
    """What may make the content less than it should be."""


@dataclass(frozen=True, slots=True, repr=False)
class DigestPage(Record):
    """Immutable; `to_dict()` gives plain data."""

    url: str | None
    """The page's address."""
    title: str | None
    """The page's title."""
    chars: int
    """How many characters of the digest are this page's."""
    truncated: bool
    """Whether the budget cut this page."""
    error: str | None
    """Why the page could not be read, and is not in the digest."""
    warnings: list[Warning]
    """What may make this page's text less than the page seems to hold."""


@dataclass(frozen=True, slots=True, repr=False)
class Digest(Record):
    """Immutable; `to_dict()` gives plain data."""

    content: str
    """Each page under its title and source, in input order."""
    chars: int
    """The length of `content` in Unicode scalar values."""
    total_chars: int
    """The length that `content` would have with no budget."""
    truncated: bool
    """Whether the budget cut any page."""
    pages: list[DigestPage]
    """What became of each page, in input order."""


Reason: TypeAlias = Literal[
    "content",
    "headline",
    "rest_of_block",
    "rest_of_text",
    "fills_hole",
    "heads_content",
    "standfirst",
    "footnote",
    "needed_by_kind",
    "comment",
    "boilerplate",
    "rest_of_dropped_block",
    "heads_nothing",
    "before_headline",
    "intrusion",
    "in_box",
    "other_story",
    "signature",
    "twin",
    "repeats_headline",
    "unwanted_comment",
    "not_body",
    "selected",
    "not_selected",
    "hidden",
    "last_resort",
    "declared",
]


@dataclass(frozen=True, slots=True, repr=False)
class Segment(Record):
    """Immutable; `to_dict()` gives plain data."""

    text: str
    """Its text, on one line."""
    tag: str
    """The name of its block element, such as `p` or `li`."""
    score: int
    """How likely the model finds it to be content, from 0 to 100."""
    kept: bool
    """Whether it is in the content."""
    reason: Reason
    """The score, or the rule that overruled it."""
    rule: str = ""
    """The id of that rule, `score`, or what hides it."""
    selector: str | None = None
    """On the first segment of each dropped part, a selector for that part."""


@dataclass(frozen=True, slots=True, repr=False)
class Explanation(Record):
    """Immutable; `to_dict()` gives plain data."""

    url: str | None
    """The `url` option, else the page's canonical address."""
    title: str | None
    """The page's title, without the site's name."""
    kind: Kind
    """What kind of page this is."""
    selector: str | None
    """A short selector for the smallest element that holds nearly all of the content, for use as `selector`."""
    segments: list[Segment]
    """All the text in reading order, hidden or not, then what is added from the page's data."""
    warnings: list[Warning] = field(default_factory=list)
    """The warnings that `extract` gives."""


class Options(TypedDict, total=False):
    """The keyword arguments of every call. `None` stands for the default."""

    url: str | None
    """The page's address, the base for its links. Without it, the page's canonical address serves."""
    scope: Scope | None
    """Read the main content (the default), or everything visible on the page."""
    selector: str | None
    """Read exactly the elements that match this CSS selector. No match is an error."""
    exclude: str | Sequence[str] | None
    """Leave out the elements that match these CSS selectors."""
    format: Format | None
    """Write Markdown (the default), plain text with no marks, addresses or images, or clean HTML."""
    links: Links | None
    """Write links with their addresses (the default), or as their text alone."""
    images: Images | None
    """Write images as Markdown links (the default), as captions made from their alt text, or not at all."""
    image_caption: str | None
    """The template for captions, with `{}` where the alt text goes. The default is `(Image: {})`."""
    title: bool | None
    """Lead the main content with its headline (the default). Off gives the body alone: no headline, byline or
    dateline."""
    comments: bool | None
    """Add readers' comments to the main content. A forum's posts are content either way."""
    controls: bool | None
    """Describe controls, as in `[button Pay, disabled]`, with open dialogs and messages first. Passwords and card
    numbers are never written."""
    refs: bool | None
    """Give each link and control a reference, as in `[e12 button Pay]`, and a selector for each in the result. It
    turns `controls` on, and reads the page as it stands, with closed panels closed."""
    since: str | None
    """The content of an earlier result for this page. Only the lines that have changed since are given."""
    literal: bool | None
    """Read the page's text by a short, frozen set of rules, without the conventions for formulas, footnotes,
    panels and the like."""
    favor: Favor | None
    """Where a part may or may not be main content, leave it out (precision) or keep it (recall). The default is
    balanced."""
    kind: Kind | None
    """What kind of page this is, if you know. By default it is detected."""
    header: Header | None
    """Start with nothing (the default), with lines for the title and address, or with YAML front matter."""
    max_chars: int | None
    """The most characters to return, the truncation marker included. There is no cap by default."""
    max_tokens: int | None
    """The most tokens to return, the header and marker included. They are o200k tokens unless you give a counting
    function."""
    keep: Keep | None
    """When truncating, keep the start (the default), or both ends."""
    cursor: str | None
    """Read on from an earlier result's `next_cursor`. The page and the other options must be the same."""
    query: str | None
    """Spend the budget on the sections that best answer this question."""
    overlap: int | None
    """For chunks: how much of a section's last chunk to repeat in its next. It counts tokens if `max_tokens` is
    set, else characters."""
    min_chars: int | None
    """For chunks: one with fewer characters than this joins a neighbour, if the two fit. The default is a fifth of
    a chunk, and at most 200."""
    include: Include | Sequence[Include] | None
    """Also give these parts of the page as data, each in the result's field of that name."""
    rules: str | None
    """Selectors, exclusions and kinds by site and path, as JSON."""
    post: str | None
    """For comment context: the id or link of a post that has no page of its own, to look up in the site's feed."""
    feed: str | None
    """For comment context: the site's RSS or Atom feed."""
    llms_txt: str | None
    """For comment context: the site's /llms.txt."""
    encoding: str | None
    """The encoding of a page given as bytes, such as an HTTP charset. A byte order mark overrides it."""
    count_tokens: Callable[[str], int] | None
    """Counts the tokens of a text for `max_tokens`, in place of o200k."""


class InvalidOptionError(PagelensError, ValueError):
    """The error whose `code` is `invalid_option`."""

    code = "invalid_option"


class InvalidSelectorError(PagelensError, ValueError):
    """The error whose `code` is `invalid_selector`."""

    code = "invalid_selector"


class NoMatchError(PagelensError, ValueError):
    """The error whose `code` is `no_match`."""

    code = "no_match"


class TooLargeError(PagelensError, ValueError):
    """The error whose `code` is `too_large`."""

    code = "too_large"


class NotHtmlError(PagelensError, ValueError):
    """The error whose `code` is `not_html`."""

    code = "not_html"


class BudgetTooSmallError(PagelensError, ValueError):
    """The error whose `code` is `budget_too_small`."""

    code = "budget_too_small"


class InvalidCursorError(PagelensError, ValueError):
    """The error whose `code` is `invalid_cursor`."""

    code = "invalid_cursor"


class CounterFailedError(PagelensError, ValueError):
    """The error whose `code` is `counter_failed`."""

    code = "counter_failed"


class InternalError(PagelensError, RuntimeError):
    """The error whose `code` is `internal`."""

    code = "internal"
