//! Gzip, read so that damage is reported before the bytes that it spoiled.

use std::io::{self, BufRead, ErrorKind, Read};

use flate2::bufread::GzDecoder;

pub const MAGIC: &[u8] = &[0x1f, 0x8b];
/// A member's checksum comes last, so this much of its end is kept back until that has been checked. A record that
/// has a member to itself, as in a WARC archive, therefore cannot be read whole if it is damaged.
const HELD_BYTES: usize = 1 << 20;

/// What to make of bytes that follow a member and start no other.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stray {
    /// After one page they are a cache's comment or the like, which browsers ignore.
    Ignored,
    /// Among many they may be a member whose start is damaged. Only padding is ignored.
    Damage,
}

/// The members of a gzip stream, one after another. Damage is one error of the kind `InvalidData`, after which reading
/// goes on at the next whole member.
pub struct Gunzip<R> {
    /// The source is in one of these two, or in neither once it has ended.
    member: Option<GzDecoder<R>>,
    between: Option<R>,
    stray: Stray,
    buffer: Vec<u8>,
    /// The part of `buffer` that may be given out.
    ready: std::ops::Range<usize>,
    /// Whether bytes of this member have been given out unchecked.
    is_long: bool,
    /// Whether damage has been reported, and no good member found since.
    is_lost: bool,
    cut_off: Option<io::Error>,
}

impl<R: BufRead> Gunzip<R> {
    pub fn new(source: R, stray: Stray) -> Self {
        let member = Some(GzDecoder::new(source));
        let (buffer, ready) = (Vec::new(), 0..0);
        Self { member, between: None, stray, buffer, ready, is_long: false, is_lost: false, cut_off: None }
    }

    fn inflate(&mut self, mut member: GzDecoder<R>) -> io::Result<()> {
        self.buffer.drain(..self.ready.end);
        self.ready = 0..0;
        match member.by_ref().take(HELD_BYTES as u64).read_to_end(&mut self.buffer) {
            Ok(HELD_BYTES) => {
                self.ready.end = self.buffer.len() - HELD_BYTES;
                (self.member, self.is_long, self.is_lost) = (Some(member), !self.ready.is_empty(), false);
            }
            Ok(_) => {
                self.ready.end = self.buffer.len();
                (self.between, self.is_long, self.is_lost) = (Some(member.into_inner()), false, false);
            }
            Err(cause) if cause.kind() == ErrorKind::UnexpectedEof && !self.is_lost => {
                self.ready.end = self.buffer.len();
                self.cut_off = Some(io::Error::new(cause.kind(), "its gzip is cut off"));
            }
            Err(cause) if matches!(cause.kind(), ErrorKind::InvalidInput | ErrorKind::UnexpectedEof) => {
                self.buffer.clear();
                self.between = Some(member.into_inner());
                return self.damage();
            }
            Err(cause) => return Err(cause),
        }
        Ok(())
    }

    fn find_member(&mut self, mut source: R) -> io::Result<()> {
        let bytes = source.fill_buf()?;
        let may_start = |at: &usize| bytes[*at..].iter().zip(MAGIC).all(|(found, magic)| found == magic);
        let skipped = &bytes[..(0..bytes.len()).find(may_start).unwrap_or(bytes.len())];
        let is_padding = skipped.iter().all(|&byte| byte == 0 || byte.is_ascii_whitespace());
        match skipped.len() {
            0 => self.member = (!bytes.is_empty()).then(|| GzDecoder::new(source)),
            _ if self.stray == Stray::Ignored && !is_padding => {}
            count => {
                source.consume(count);
                self.between = Some(source);
            }
        }
        if is_padding || self.stray == Stray::Ignored { Ok(()) } else { self.damage() }
    }

    fn damage(&mut self) -> io::Result<()> {
        if std::mem::replace(&mut self.is_lost, true) {
            return Ok(());
        }
        let reach = if std::mem::take(&mut self.is_long) { ", perhaps in what was read before this" } else { "" };
        Err(io::Error::new(ErrorKind::InvalidData, format!("its gzip is damaged{reach}")))
    }
}

impl<R: BufRead> Read for Gunzip<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while self.ready.is_empty() {
            match (self.member.take(), self.between.take()) {
                (Some(member), _) => self.inflate(member)?,
                (_, Some(source)) => self.find_member(source)?,
                _ => return self.cut_off.take().map_or(Ok(0), Err),
            }
        }
        (&self.buffer[self.ready.clone()]).read(out).inspect(|count| self.ready.start += count)
    }
}
