// Generated from the Rust core by `cargo run -p pagelens-tools --bin write-types`. Do not edit.

export type Scope =
  | "main"
  | "page";

export type Format =
  | "markdown"
  | "text"
  | "html";

export type Links =
  | "inline"
  | "text";

export type Images =
  | "link"
  | "caption"
  | "none";

export type Favor =
  | "balanced"
  | "precision"
  | "recall";

export type Kind =
  | "article"
  | "documentation"
  | "forum"
  | "product"
  | "collection"
  | "listing"
  | "service"
  | "links"
  | "archive"
  | "guestbook"
  | "feed";

export type Header =
  | "none"
  | "source"
  | "front_matter";

export type Keep =
  | "head"
  | "ends";

export type Include =
  | "links"
  | "images"
  | "tables"
  | "posts"
  | "product"
  | "linked_data"
  | "blocks"
  | "language";

export interface Region {
  /** Its heading. What comes before the first heading has none. */
  heading: string | null;
  /** The heading's level from 1 to 6, or 0 without a heading. */
  level: number;
  /** Its length in the whole content. */
  chars: number;
  /** The `selector` that reads it. */
  selector: string;
}

export type WarningCode =
  | "empty_content"
  | "little_content"
  | "javascript_shell"
  | "bot_challenge"
  | "undecodable_bytes"
  | "flattened"
  | "simplified"
  | "query_unmatched"
  | "stale_rule"
  | "repeated_content"
  | "missing_document"
  | "work_limit"
  | "from_page_data"
  | "partial_page"
  | "late_refresh"
  | "low_confidence"
  | "error_page"
  | "login_wall"
  | "paywall"
  | "unknown_since";

export interface Warning {
  /** A stable name for the cause. */
  code: WarningCode;
  /** The cause and the remedy, in words. */
  message: string;
}

export interface Link {
  /** Its words, else the alt text of its picture or the name of its icon. It may be empty. */
  text: string;
  /** Its address, resolved as in the content. */
  url: string;
  /** Whether it is in the content. */
  inContent: boolean;
}

export interface Image {
  /** Its address, resolved as in the content. */
  url: string;
  /** Its alt text, if that says anything. */
  alt: string | null;
  /** The caption that the page shows with it. */
  caption: string | null;
}

export interface Table {
  /** The caption that the page shows with it. */
  caption: string | null;
  /** A name for each column, if it has a header. The names from several header rows are joined by ` / `. */
  header: Array<string> | null;
  /** The other rows, each with a cell for every column. */
  rows: Array<Array<string>>;
}

export interface Post {
  /** Who wrote it. */
  speaker: string | null;
  /** The day on which it was written, in ISO 8601. */
  date: string | null;
  /** What it says, as Markdown unless `format` is another. */
  content: string;
}

export interface Variant {
  /** Its name, else its colour and size. */
  name: string | null;
  /** The seller's number for it. */
  sku: string | null;
  /** An amount such as `24.50`. */
  price: string | null;
  /** An ISO 4217 code, such as `EUR`. */
  currency: string | null;
  /** In words, such as `In stock`. */
  availability: string | null;
}

export interface Product {
  /** Its name. */
  name: string;
  /** An amount such as `24.50`, or a range such as `10–20`. */
  price: string | null;
  /** An ISO 4217 code, such as `EUR`. */
  currency: string | null;
  /** In words, such as `In stock`. */
  availability: string | null;
  /** Its sizes, colours and the like, if the page declares them. */
  variants: Array<Variant>;
}

export type BlockKind =
  | "heading"
  | "paragraph"
  | "list_item"
  | "quote"
  | "footnote"
  | "image"
  | "code"
  | "math"
  | "table"
  | "rule";

export interface Block {
  /** What it is. */
  kind: BlockKind;
  /** Where it starts in `content`, in Unicode scalar values. */
  start: number;
  /** Where it ends. */
  end: number;
  /** A heading's level from 1 to 6, or how many lists a list item is in. */
  level: number | null;
  /** The language of code, if it is known and the format writes it. */
  language: string | null;
}

export interface Extraction {
  /** The content, as Markdown or in the format asked for, with no trailing line feed. */
  content: string;
  /** The `url` option, else the page's canonical address. */
  url: string | null;
  /** The page's title, without the site's name. */
  title: string | null;
  /** The author, or several separated by commas. */
  author: string | null;
  /** The date of publication, in ISO 8601. */
  published: string | null;
  /** The site's name. */
  site: string | null;
  /** The language that the page declares, as a BCP 47 tag. */
  language: string | null;
  /** The page's own summary. */
  description: string | null;
  /** What kind of page this is. */
  kind: Kind;
  /** The length of `content` in Unicode scalar values. */
  chars: number;
  /** The length that `content` would have with no budget. */
  totalChars: number;
  /** Whether a budget cut the content. */
  truncated: boolean;
  /** If the content was cut, the `cursor` that reads on. */
  nextCursor: string | null;
  /** The content's sections, each with a selector that reads it. Empty unless a budget is set. */
  outline: Array<Region>;
  /** What may make the content less than the page seems to hold. */
  warnings: Array<Warning>;
  /** From 0 to 1: how well the detected content is likely to match the page's, as an F1 over words. It is 1 where
   * `scope` or a selector says what to read, and 0 where the site sent something else in the page's place. */
  confidence: number;
  /** The date of the last revision, in ISO 8601. */
  modified: string | null;
  /** The page's tags or keywords. */
  tags: Array<string>;
  /** The address of the picture that the page gives for sharing. */
  image: string | null;
  /** The address that the page gives for itself. */
  canonical: string | null;
  /** The address of the next page of the same article, thread or list. */
  nextPage: string | null;
  /** With language in `include`: the language that the content is written in, as a BCP 47 tag, if it is clear. */
  detectedLanguage: string | null;
  /** If `include` names them: every link that the page shows, in order. */
  links: Array<Link> | null;
  /** If `include` names them: the pictures in the whole content. */
  images: Array<Image> | null;
  /** If `include` names them: the tables in the whole content. */
  tables: Array<Table> | null;
  /** If `include` names them: a thread's posts, or any other page's comments. */
  posts: Array<Post> | null;
  /** If `include` names it: the one product that the page sells. */
  product: Product | null;
  /** If `include` names it: each top-level object of the page's JSON-LD. */
  linkedData: Array<Record<string, unknown>> | null;
  /** If `include` names them: the blocks of `content`, in order. */
  blocks: Array<Block> | null;
  /** With the option `refs`, a selector for each reference in the content. */
  refs: Record<string, string>;
}

export interface Chunk {
  /** The text, as Markdown or in the format asked for. */
  content: string;
  /** The headings that all of the text stands under, outermost first. */
  headings: Array<string>;
  /** The page's address, with an anchor or a text fragment that leads to where the chunk starts. */
  url: string | null;
  /** The length of `content` in Unicode scalar values. */
  chars: number;
  /** The length of `content` in tokens, if `maxTokens` is set. */
  tokens: number | null;
  /** The page's warnings, and any about this chunk. */
  warnings: Array<Warning>;
  /** The page's confidence, from 0 to 1. */
  confidence: number;
  /** 32 hexadecimal digits that stay the same while the page's address and `content` do. */
  id: string;
  /** Its place among the page's chunks, from 0. */
  index: number;
  /** The page's title. */
  title: string | null;
  /** Where its text starts in the content that `extract` gives with no budget, in Unicode scalar values. */
  start: number;
  /** Where it ends there. */
  end: number;
}

export type SiteDocument =
  | "feed"
  | "llms_txt";

export interface Want {
  /** The option to pass its text in. */
  option: SiteDocument;
  /** Its address, always on the page's own origin. If the page's address is unknown, only a path. */
  url: string;
}

export interface Context {
  /** The page's kind and title, then the text that fits that kind. */
  content: string;
  /** The `url` option, else the page's canonical address. */
  url: string | null;
  /** The title of the page, or of the post in a feed. */
  title: string | null;
  /** What kind of page this is. */
  kind: Kind;
  /** The length of `content` in Unicode scalar values. */
  chars: number;
  /** The length that `content` would have with no budget. */
  totalChars: number;
  /** Whether the budget cut the content. */
  truncated: boolean;
  /** Documents that would complete the content. Fetch them in turn and call again, until none is wanted. */
  wants: Array<Want>;
  /** What may make the content less than it should be. */
  warnings: Array<Warning>;
}

export interface DigestPage {
  /** The page's address. */
  url: string | null;
  /** The page's title. */
  title: string | null;
  /** How many characters of the digest are this page's. */
  chars: number;
  /** Whether the budget cut this page. */
  truncated: boolean;
  /** Why the page could not be read, and is not in the digest. */
  error: string | null;
  /** What may make this page's text less than the page seems to hold. */
  warnings: Array<Warning>;
}

export interface Digest {
  /** Each page under its title and source, in input order. */
  content: string;
  /** The length of `content` in Unicode scalar values. */
  chars: number;
  /** The length that `content` would have with no budget. */
  totalChars: number;
  /** Whether the budget cut any page. */
  truncated: boolean;
  /** What became of each page, in input order. */
  pages: Array<DigestPage>;
}

export type Reason =
  | "content"
  | "headline"
  | "rest_of_block"
  | "rest_of_text"
  | "fills_hole"
  | "heads_content"
  | "standfirst"
  | "footnote"
  | "needed_by_kind"
  | "comment"
  | "boilerplate"
  | "rest_of_dropped_block"
  | "heads_nothing"
  | "before_headline"
  | "intrusion"
  | "in_box"
  | "other_story"
  | "signature"
  | "twin"
  | "repeats_headline"
  | "unwanted_comment"
  | "not_body"
  | "selected"
  | "not_selected"
  | "hidden"
  | "last_resort"
  | "declared";

export interface Segment {
  /** Its text, on one line. */
  text: string;
  /** The name of its block element, such as `p` or `li`. */
  tag: string;
  /** How likely the model finds it to be content, from 0 to 100. */
  score: number;
  /** Whether it is in the content. */
  kept: boolean;
  /** The score, or the rule that overruled it. */
  reason: Reason;
  /** The id of that rule, `score`, or what hides it. */
  rule: string;
  /** On the first segment of each dropped part, a selector for that part. */
  selector: string | null;
}

export interface Explanation {
  /** The `url` option, else the page's canonical address. */
  url: string | null;
  /** The page's title, without the site's name. */
  title: string | null;
  /** What kind of page this is. */
  kind: Kind;
  /** A short selector for the smallest element that holds nearly all of the content, for use as `selector`. */
  selector: string | null;
  /** All the text in reading order, hidden or not, then what is added from the page's data. */
  segments: Array<Segment>;
  /** The warnings that `extract` gives. */
  warnings: Array<Warning>;
}

/** How to read a page. `null` and `undefined` stand for the default. */
export interface Options {
  /** The page's address, the base for its links. Without it, the page's canonical address serves. */
  url?: string | null | undefined;
  /** Read the main content (the default), or everything visible on the page. */
  scope?: Scope | null | undefined;
  /** Read exactly the elements that match this CSS selector. No match is an error. */
  selector?: string | null | undefined;
  /** Leave out the elements that match these CSS selectors. */
  exclude?: string | readonly string[] | null | undefined;
  /** Write Markdown (the default), plain text with no marks, addresses or images, or clean HTML. */
  format?: Format | null | undefined;
  /** Write links with their addresses (the default), or as their text alone. */
  links?: Links | null | undefined;
  /** Write images as Markdown links (the default), as captions made from their alt text, or not at all. */
  images?: Images | null | undefined;
  /** The template for captions, with `{}` where the alt text goes. The default is `(Image: {})`. */
  imageCaption?: string | null | undefined;
  /** Lead the main content with its headline (the default). Off gives the body alone: no headline, byline or
   * dateline. */
  title?: boolean | null | undefined;
  /** Add readers' comments to the main content. A forum's posts are content either way. */
  comments?: boolean | null | undefined;
  /** Describe controls, as in `[button Pay, disabled]`, with open dialogs and messages first. Passwords and card
   * numbers are never written. */
  controls?: boolean | null | undefined;
  /** Give each link and control a reference, as in `[e12 button Pay]`, and a selector for each in the result. It
   * turns `controls` on, and reads the page as it stands, with closed panels closed. */
  refs?: boolean | null | undefined;
  /** The content of an earlier result for this page. Only the lines that have changed since are given. */
  since?: string | null | undefined;
  /** Read the page's text by a short, frozen set of rules, without the conventions for formulas, footnotes,
   * panels and the like. */
  literal?: boolean | null | undefined;
  /** Where a part may or may not be main content, leave it out (precision) or keep it (recall). The default is
   * balanced. */
  favor?: Favor | null | undefined;
  /** What kind of page this is, if you know. By default it is detected. */
  kind?: Kind | null | undefined;
  /** Start with nothing (the default), with lines for the title and address, or with YAML front matter. */
  header?: Header | null | undefined;
  /** The most characters to return, the truncation marker included. There is no cap by default. */
  maxChars?: number | null | undefined;
  /** The most tokens to return, the header and marker included. They are o200k tokens unless you give a counting
   * function. */
  maxTokens?: number | null | undefined;
  /** When truncating, keep the start (the default), or both ends. */
  keep?: Keep | null | undefined;
  /** Read on from an earlier result's `next_cursor`. The page and the other options must be the same. */
  cursor?: string | null | undefined;
  /** Spend the budget on the sections that best answer this question. */
  query?: string | null | undefined;
  /** For chunks: how much of a section's last chunk to repeat in its next. It counts tokens if `maxTokens` is
   * set, else characters. */
  overlap?: number | null | undefined;
  /** For chunks: one with fewer characters than this joins a neighbour, if the two fit. The default is a fifth of
   * a chunk, and at most 200. */
  minChars?: number | null | undefined;
  /** Also give these parts of the page as data, each in the result's field of that name. */
  include?: Include | readonly Include[] | null | undefined;
  /** Selectors, exclusions and kinds by site and path, as JSON. */
  rules?: string | null | undefined;
  /** For comment context: the id or link of a post that has no page of its own, to look up in the site's feed. */
  post?: string | null | undefined;
  /** For comment context: the site's RSS or Atom feed. */
  feed?: string | null | undefined;
  /** For comment context: the site's /llms.txt. */
  llmsTxt?: string | null | undefined;
  /** The encoding of a page given as bytes, such as an HTTP charset. A byte order mark overrides it. */
  encoding?: string | null | undefined;
  /** Counts the tokens of a text for `maxTokens`, in place of o200k. */
  countTokens?: ((text: string) => number) | null | undefined;
}

export type ErrorCode =
  | "invalid_option"
  | "invalid_selector"
  | "no_match"
  | "too_large"
  | "not_html"
  | "budget_too_small"
  | "invalid_cursor"
  | "counter_failed"
  | "internal";

export type CallName =
  | "extract"
  | "read_page"
  | "chunks"
  | "comment_context"
  | "digest"
  | "explain"
  | "explain_html"
  | "remember";
