//! An HTTP server on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;
use std::thread;

pub struct Request {
    pub path: String,
    /// The header lines, with their names in lower case.
    pub headers: Vec<String>,
    pub body: Vec<u8>,
}

pub type Connection = BufReader<TcpStream>;

/// Gives each connection to `talk`, until the tests end. Returns `http://127.0.0.1:PORT`.
pub fn listen(talk: impl Fn(Connection) -> Option<()> + Send + Sync + 'static) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (address, talk) = (listener.local_addr().unwrap(), Arc::new(talk));
    thread::spawn(move || {
        for stream in listener.incoming() {
            let talk = Arc::clone(&talk);
            thread::spawn(move || talk(BufReader::new(stream.unwrap())));
        }
    });
    format!("http://{address}")
}

pub fn receive(stream: &mut Connection) -> Option<Request> {
    let mut lines = stream.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty());
    let path = lines.next()?.split(' ').nth(1)?.to_owned();
    let lower = |line: String| line.split_once(':').map(|(name, rest)| name.to_lowercase() + ":" + rest);
    let headers: Vec<_> = lines.filter_map(lower).collect();
    let length = headers.iter().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
    let mut request = Request { path, headers, body: vec![0; length.unwrap_or(0)] };
    stream.read_exact(&mut request.body).ok().map(|()| request)
}

pub fn send(stream: &mut Connection, bytes: impl AsRef<[u8]>) -> Option<()> {
    stream.get_mut().write_all(bytes.as_ref()).ok()
}

/// Answers each request with the raw bytes that `respond` gives.
pub fn serve(respond: impl Fn(&Request) -> Vec<u8> + Send + Sync + 'static) -> String {
    listen(move |mut stream| {
        let request = receive(&mut stream)?;
        send(&mut stream, respond(&request))
    })
}

/// A whole response, whose body ends when the connection closes.
pub fn response(status: u16, headers: &[&str], body: impl AsRef<[u8]>) -> Vec<u8> {
    let headers: String = headers.iter().map(|header| format!("{header}\r\n")).collect();
    [format!("HTTP/1.1 {status} Status\r\nConnection: close\r\n{headers}\r\n").as_bytes(), body.as_ref()].concat()
}

/// In place of a response.
pub fn silence() -> ! {
    loop {
        thread::park();
    }
}

pub const HTML: &str = "Content-Type: text/html";

pub fn page(html: &str) -> Vec<u8> {
    response(200, &[HTML], html)
}
