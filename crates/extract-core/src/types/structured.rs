//! The parts of a page as data, which the `include` option asks for.

use serde_json::Value;

use crate::base::schema::{choice, record};

choice! {
    /// A result that is computed only on request.
    Include {
        /// Every link that the page shows.
        Links = "links",
        /// The pictures in the content.
        Images = "images",
        /// The tables in the content.
        Tables = "tables",
        /// A thread's posts, or an article's comments.
        Posts = "posts",
        /// The one product that the page sells.
        Product = "product",
        /// The page's JSON-LD.
        LinkedData = "linked_data",
        /// The content's blocks, each with its range.
        Blocks = "blocks",
        /// The language that the content is written in, as `detected_language`.
        Language = "language",
    }
}

record! {
    /// A link that the page shows.
    Link {
        /// Its words, else the alt text of its picture or the name of its icon. It may be empty.
        text: String,
        /// Its address, resolved as in the content.
        url: String,
        /// Whether it is in the content.
        in_content: bool,
    }
}

record! {
    /// A picture in the content.
    Image {
        /// Its address, resolved as in the content.
        url: String,
        /// Its alt text, if that says anything.
        alt: Option<String>,
        /// The caption that the page shows with it.
        caption: Option<String>,
    }
}

record! {
    /// A table of data, as plain text. A cell that spans rows or columns is repeated in each.
    Table {
        /// The caption that the page shows with it.
        caption: Option<String>,
        /// A name for each column, if it has a header. The names from several header rows are joined by ` / `.
        header: Option<Vec<String>>,
        /// The other rows, each with a cell for every column.
        rows: Vec<Vec<String>>,
    }
}

record! {
    /// A post of a thread, or a reader's comment.
    Post {
        /// Who wrote it.
        speaker: Option<String>,
        /// The day on which it was written, in ISO 8601.
        date: Option<String>,
        /// What it says, as Markdown unless `format` is another.
        content: String,
    }
}

record! {
    /// What a page sells.
    Product {
        /// Its name.
        name: String,
        /// An amount such as `24.50`, or a range such as `10–20`.
        price: Option<String>,
        /// An ISO 4217 code, such as `EUR`.
        currency: Option<String>,
        /// In words, such as `In stock`.
        availability: Option<String>,
        /// Its sizes, colours and the like, if the page declares them.
        variants: Vec<Variant>,
    }
}

record! {
    /// One form of a [`Product`].
    Variant {
        /// Its name, else its colour and size.
        name: Option<String>,
        /// The seller's number for it.
        sku: Option<String>,
        /// An amount such as `24.50`.
        price: Option<String>,
        /// An ISO 4217 code, such as `EUR`.
        currency: Option<String>,
        /// In words, such as `In stock`.
        availability: Option<String>,
    }
}

record! {
    /// A paragraph, heading, table or the like in a result's `content`.
    Block {
        /// What it is.
        kind: BlockKind,
        /// Where it starts in `content`, in Unicode scalar values.
        start: usize,
        /// Where it ends.
        end: usize,
        /// A heading's level from 1 to 6, or how many lists a list item is in.
        level: Option<usize>,
        /// The language of code, if it is known and the format writes it.
        language: Option<String>,
    }
}

choice! {
    /// The kinds of [`Block`].
    BlockKind {
        /// A heading.
        Heading = "heading",
        /// A paragraph outside any list, quotation or footnote.
        Paragraph = "paragraph",
        /// A paragraph of a list's item.
        ListItem = "list_item",
        /// A paragraph of a quotation or callout.
        Quote = "quote",
        /// A paragraph of a footnote.
        Footnote = "footnote",
        /// Pictures with no text beside them.
        Image = "image",
        /// A block of code.
        Code = "code",
        /// A displayed formula.
        Math = "math",
        /// A table of data.
        Table = "table",
        /// A dividing line.
        Rule = "rule",
    }
}

/// What was asked for and does not depend on the budget.
#[derive(Clone, Default)]
pub(crate) struct Structured {
    pub links: Option<Vec<Link>>,
    pub images: Option<Vec<Image>>,
    pub tables: Option<Vec<Table>>,
    pub posts: Option<Vec<Post>>,
    pub product: Option<Product>,
    pub linked_data: Option<Vec<Value>>,
    pub detected_language: Option<String>,
}
