"""Rewrites wget.warc.gz: serves a few pages on loopback and has wget archive them.

Needs wget, and `pip install brotli zstandard`.
"""

import gzip
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import brotli
import zstandard

ADDRESS = ("127.0.0.1", 8471)
HTML = {"Content-Type": "text/html"}
CHUNK_BYTES = 7
WGET_SAW_AN_ERROR_STATUS = 8
PAGES: dict[str, tuple[int, dict[str, str], bytes]] = {
    "/plain": (200, HTML, b"<p><a href=next>Plain</a>"),
    "/gbk": (200, {"Content-Type": "text/html; charset=gbk"}, "<p>潮汐表".encode("gbk")),
    "/chunked": (
        200,
        HTML | {"Content-Encoding": "gzip", "Transfer-Encoding": "chunked"},
        gzip.compress(b"<p>Chunked and gzipped"),
    ),
    "/brotli": (200, HTML | {"Content-Encoding": "br"}, brotli.compress(b"<p>Brotli")),
    "/zstd": (200, HTML | {"Content-Encoding": "zstd"}, zstandard.compress(b"<p>Zstandard")),
    "/image": (200, {"Content-Type": "image/gif"}, b"GIF89a"),
    "/missing": (404, HTML, b"<p>Not found"),
    "/moved": (301, HTML | {"Location": "/here"}, b"<p>Moved"),
    "/here": (200, HTML, b"<p>Moved here"),
}


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_GET(self) -> None:
        status, headers, body = PAGES[self.path]
        if "Transfer-Encoding" in headers:
            chunks = [body[start : start + CHUNK_BYTES] for start in range(0, len(body), CHUNK_BYTES)]
            body = b"".join(b"%x\r\n%b\r\n" % (len(chunk), chunk) for chunk in [*chunks, b""])
        else:
            headers = headers | {"Content-Length": str(len(body))}
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)


if __name__ == "__main__":
    threading.Thread(target=HTTPServer(ADDRESS, Handler).serve_forever, daemon=True).start()
    urls = [f"http://{ADDRESS[0]}:{ADDRESS[1]}{path}" for path in PAGES if path != "/here"]
    command = ["wget", "--quiet", "--no-proxy", "--warc-file=wget", "--no-warc-keep-log", "-O", "-", *urls]
    done = subprocess.run(command, cwd=Path(__file__).parent, stdout=subprocess.DEVNULL, check=False)
    raise SystemExit(done.returncode != WGET_SAW_AN_ERROR_STATUS)
