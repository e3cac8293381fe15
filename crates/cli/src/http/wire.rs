//! Sits between ureq and its connection, where it mends two things that ureq has no setting for: it refuses a head that
//! browsers accept, and it takes a reset connection for the end of a body that has no stated length.

use std::io::{self, ErrorKind};

use ureq::Error;
use ureq::unversioned::transport::{Buffers, ConnectionDetails, Connector, NextTimeout, Transport};

use super::head::Head;

#[derive(Debug)]
pub(super) struct Mender;

impl<T: Transport> Connector<T> for Mender {
    type Out = Mended<T>;

    fn connect(&self, _: &ConnectionDetails, chained: Option<T>) -> Result<Option<Self::Out>, Error> {
        Ok(chained.map(|inner| Mended { inner, head: None }))
    }
}

#[derive(Debug)]
pub(super) struct Mended<T> {
    inner: T,
    /// While a head is awaited, as much as has come. ureq is shown it only when it is whole.
    head: Option<Vec<u8>>,
}

impl<T: Transport> Mended<T> {
    /// There is always room, since no more is put back than was taken out.
    fn put_back(&mut self, bytes: &[u8]) {
        self.buffers().input_append_buf()[..bytes.len()].copy_from_slice(bytes);
        self.buffers().input_appended(bytes.len());
    }

    fn await_head(&mut self, start: &[u8], timeout: NextTimeout) -> Result<bool, Error> {
        self.put_back(start);
        let grew = self.inner.await_input(timeout)?;
        let mut input = self.buffers().input().to_vec();
        self.buffers().input_consume(input.len());
        loop {
            match Head::parse(&input) {
                Ok(Some((head, length))) if head.is_interim() => drop(input.drain(..length)),
                Ok(Some((head, length))) => break drop(input.splice(..length, head.tidied())),
                Ok(None) if grew => {
                    self.head = Some(input);
                    return Ok(true);
                }
                // For ureq to report.
                Ok(None) | Err(_) => break,
            }
        }
        self.put_back(&input);
        Ok(grew)
    }
}

impl<T: Transport> Transport for Mended<T> {
    fn buffers(&mut self) -> &mut dyn Buffers {
        self.inner.buffers()
    }

    fn transmit_output(&mut self, amount: usize, timeout: NextTimeout) -> Result<(), Error> {
        // What is sent through a proxy's tunnel may be TLS, whose answer must be left alone.
        let output = &self.buffers().output()[..amount];
        if output.starts_with(b"GET ") || output.starts_with(b"POST ") {
            self.head = Some(Vec::new());
        }
        self.inner.transmit_output(amount, timeout)
    }

    fn await_input(&mut self, timeout: NextTimeout) -> Result<bool, Error> {
        if let Some(start) = self.head.take() {
            return self.await_head(&start, timeout);
        }
        self.inner.await_input(timeout).map_err(|error| match error {
            Error::Io(cause) if matches!(cause.kind(), ErrorKind::ConnectionReset | ErrorKind::ConnectionAborted) => {
                Error::Io(io::Error::other(cause))
            }
            error => error,
        })
    }

    fn is_open(&mut self) -> bool {
        self.inner.is_open()
    }

    fn is_tls(&self) -> bool {
        self.inner.is_tls()
    }
}
