//! The client's messages, on their way to rmcp.

use tokio::io::{self, AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWriteExt, BufReader};

use crate::json::well_formed;

/// rmcp's limit. A longer line is passed on in pieces, for it to refuse.
const MAX_LINE_BYTES: u64 = 16 << 20;
const PIPE_BYTES: usize = 64 << 10;

/// Standard input, with U+FFFD for each lone surrogate and each byte that is not UTF-8. rmcp ignores a message that has
/// either, and its sender would wait for ever.
pub fn mended() -> impl AsyncRead {
    let (mut pipe, out) = io::duplex(PIPE_BYTES);
    tokio::spawn(async move {
        let mut stdin = BufReader::with_capacity(PIPE_BYTES, io::stdin());
        loop {
            let mut line = Vec::new();
            if (&mut stdin).take(MAX_LINE_BYTES).read_until(b'\n', &mut line).await? == 0 {
                return io::Result::Ok(());
            }
            pipe.write_all(well_formed(&String::from_utf8_lossy(&line)).as_bytes()).await?;
        }
    });
    out
}
