//! The less common places and languages in which pages give their metadata.

use pagelens::{Extraction, Options, extract};

fn read(markup: &str) -> Extraction {
    let html = format!("<h1>The town orchard</h1>{markup}<p>It was planted behind the old dairy.</p>");
    extract(&html, &Options::default()).unwrap()
}

fn article(properties: &str) -> String {
    format!(r#"<script type="application/ld+json">{{"@type":"Article",{properties}}}</script>"#)
}

fn metas(name: &str, values: &[&str]) -> String {
    values.iter().map(|value| format!(r#"<meta name="{name}" content="{value}">"#)).collect()
}

#[test]
fn declared_authors_are_read_in_every_form() {
    for markup in [
        article(r#""author":{"name":["Jane Doe","Bo Ek"]}"#),
        article(r#""creator":["Jane Doe","Bo Ek"]"#),
        article(r#""author":[{"@type":"Role","author":{"name":"Jane Doe"}},"<a href=/bo>Bo Ek</a>"]"#),
        metas("DC.Creator", &["Doe, Jane", "Ek, Bo"]),
        metas("dcterms.creator", &["Jane Doe, Bo Ek"]),
        metas("citation_authors", &["Doe, Jane; Ek, Bo;"]),
        article(r#""author":["Jane Doe <jane@example.org>","Bo Ek"]"#),
    ] {
        assert_eq!(read(&markup).author.as_deref(), Some("Jane Doe, Bo Ek"), "{markup}");
    }
}

#[test]
fn microdata_names_the_author_of_a_work_but_not_of_a_review() {
    let author = |kind: &str| {
        let person = "<span itemprop=author itemscope><meta itemprop=name content='Jane Doe'></span>";
        read(&format!("<div itemscope itemtype='https://schema.org/{kind}'>{person}</div>")).author
    };
    assert_eq!((author("Article").as_deref(), author("Review")), (Some("Jane Doe"), None));
}

#[test]
fn a_byline_gives_the_whole_name_and_no_more() {
    for (byline, name) in [
        ("<p>Words by Ludwig van der Berg · 5 March 2024", "Ludwig van der Berg"),
        ("<p>By Anh Le", "Anh Le"),
        ("<p>Par Élodie Martin, publié le 1er février 2024", "Élodie Martin"),
        ("<p>Escrito por João Silva em 25/03/2024", "João Silva"),
        ("<p class=byline>Door Jan de Vries", "Jan de Vries"),
        ("<p>Yazar: Ayşe Yılmaz", "Ayşe Yılmaz"),
        ("<p>بقلم أحمد علي", "أحمد علي"),
        ("<p>来源：江湾网 作者：张三 编辑：李四", "张三"),
    ] {
        assert_eq!(read(byline).author.as_deref(), Some(name), "{byline}");
    }
    assert_eq!(read("<p>Door Handles And Locks").author, None);
}

#[test]
fn dates_are_read_from_timestamps_and_more_languages() {
    for markup in [
        metas("article:published_time", &["1709632800"]),
        article(r#""datePublished":1709632800000"#),
        metas("date", &["Tue Mar 05 10:00:00 CET 2024"]),
        metas("citation_online_date", &["2024/03/05"]),
        "<p>5 березня 2024".to_owned(),
        "<p>5. března 2024".to_owned(),
        "<p>5 Mart 2024".to_owned(),
    ] {
        assert_eq!(read(&markup).published.as_deref(), Some("2024-03-05"), "{markup}");
    }
}

#[test]
fn a_date_in_a_short_sentence_is_not_the_pages() {
    assert_eq!(
        read("<p>The lease was signed on March 5, 1998 and ended a long dispute over the land.").published,
        None
    );
}

#[test]
fn scholarly_tags_give_site_language_and_description() {
    let tags = [("citation_journal_title", "Pomology"), ("citation_language", "de"), ("DC.Description", "On apples")];
    let page = read(&(metas("description", &["{{ summary }}"]) + &tags.map(|(name, it)| metas(name, &[it])).concat()));
    assert_eq!([page.site, page.language, page.description], tags.map(|(_, value)| Some(value.to_owned())));
}
