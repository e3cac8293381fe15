//! html5ever's tokenizer alone, with its tokens in the form of the core's.

use std::cell::RefCell;

use html5ever::tokenizer::states::{RawKind, State};
use html5ever::tokenizer::{self, BufferQueue, TagKind, TokenSink, TokenSinkResult, Tokenizer, TokenizerOpts};
use pagelens::internal::Token;

/// Tokenizes with no tree builder. `state` is named as in the standard, such as `RCDATA state`.
pub fn tokens(html: &str, state: &str, last_start_tag: &str) -> Vec<Token> {
    let state = match state {
        "RCDATA state" => State::RawData(RawKind::Rcdata),
        "RAWTEXT state" => State::RawData(RawKind::Rawtext),
        "Script data state" => State::RawData(RawKind::ScriptData),
        "PLAINTEXT state" => State::Plaintext,
        _ => State::Data,
    };
    let options = TokenizerOpts {
        discard_bom: false,
        initial_state: Some(state),
        last_start_tag_name: Some(last_start_tag.to_owned()),
        ..TokenizerOpts::default()
    };
    let tokenizer = Tokenizer::new(Recorder::default(), options);
    let input = BufferQueue::default();
    input.push_back(html.into());
    let _ = tokenizer.feed(&input);
    tokenizer.end();
    tokenizer.sink.0.take()
}

#[derive(Default)]
struct Recorder(RefCell<Vec<Token>>);

impl TokenSink for Recorder {
    type Handle = ();

    fn process_token(&self, token: tokenizer::Token, _line: u64) -> TokenSinkResult<()> {
        let token = match token {
            tokenizer::Token::DoctypeToken(doctype) => Token::Doctype(
                doctype.name.map(String::from),
                doctype.public_id.map(String::from),
                doctype.system_id.map(String::from),
                doctype.force_quirks,
            ),
            tokenizer::Token::TagToken(tag) if tag.kind == TagKind::EndTag => Token::EndTag(tag.name.to_string()),
            tokenizer::Token::TagToken(tag) => {
                let attributes = tag.attrs.iter().map(|one| (one.name.local.to_string(), one.value.to_string()));
                Token::StartTag(tag.name.to_string(), attributes.collect(), tag.self_closing)
            }
            tokenizer::Token::CommentToken(text) => Token::Comment(text.into()),
            tokenizer::Token::CharacterTokens(text) => Token::Text(text.into()),
            tokenizer::Token::NullCharacterToken => Token::Text("\0".to_owned()),
            tokenizer::Token::EOFToken | tokenizer::Token::ParseError(_) => return TokenSinkResult::Continue,
        };
        let mut tokens = self.0.borrow_mut();
        match (tokens.last_mut(), token) {
            (Some(Token::Text(before)), Token::Text(text)) => before.push_str(&text),
            (_, token) => tokens.push(token),
        }
        TokenSinkResult::Continue
    }
}
