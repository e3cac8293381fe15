"""check_memory.py PAGELENS [NAME...]: reads 50 MB pages of dense shapes, each within 1 GiB."""

import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

PAGE_BYTES = 50_000_000
MEMORY_BYTES = 1 << 30
NODES = 1_490_000
EXTRACT = ("extract", "--json")
WHOLE = (*EXTRACT, "--scope", "page")
READ = ("read", "--scope", "page", "--keep", "ends")
CHUNKS = ("chunks", "--json", "--scope", "page")
STORY = b'<script type=application/ld+json>{"articleBody":"' + b"A sentence that is long enough to be looked for." * 9


class Shape(NamedTuple):
    start: bytes
    unit: bytes
    """Repeated, with a counter in place of `@`."""
    nodes: int = 0
    """In each unit, for a shape that stops just under the limit on nodes and is filled up with text."""
    command: tuple[str, ...] = WHOLE
    end: bytes = b""
    is_refused: bool = False


SHAPES = {
    "paragraphs": Shape(b"", b"<p>a b c d e f g h i j", 2, EXTRACT),
    "paragraphs_read": Shape(b"", b"<p>a b c d e f g h i j", 2, READ),
    "bare_segments": Shape(b"", b"a<hr>", 2, EXTRACT),
    "named_boxes": Shape(b"", b"<p class='aa bb cc dd ee ff gg hh ii jj kk'>x", 2, EXTRACT),
    "headings": Shape(b"", b"<h2 id=h@>a</h2>", 2, CHUNKS),
    "headings_query": Shape(b"", b"<h2>a</h2>", 2, ("read", "--scope", "page", "--query", "a")),
    "items": Shape(b"<ul>", b"<li>a", 2, READ),
    "cells": Shape(b"<table><tr><th>a<th>b", b"<tr><td>a<td>b", 5, READ),
    "images": Shape(b"<base href=https://example.com/" + b"a" * 60 + b"/>", b"<img src=a alt=boat>", 1, READ),
    "marks": Shape(b"<p>", b"<b><i><s>a</s></i></b>b", 5),
    "links": Shape(b"<p>", b"<a href=#@>1</a>", 2, READ),
    "explained": Shape(b"", b"<p>a b c d e f g h i j", 2, ("explain", "--json")),
    "without_scripts": Shape(b"<body><noscript>", b"<p>a", 2, EXTRACT),
    "too_many_nodes": Shape(b"", b"a<hr>", is_refused=True),
    "too_many_attributes": Shape(b"<b", b" a", end=b">a", is_refused=True),
    "too_wide": Shape(b"<meta charset=windows-1252>", b"\x80", is_refused=True),
    "attributes": Shape(b"<b", b" attribute@='&lt;'", end=b">a"),
    "classes": Shape(b"<h2>a</h2><p class='", b"c@&amp; ", command=READ, end=b"'>" + b"word " * 9000),
    "style_sheet": Shape(b"<style>", b".a" * 200 + b" p@{display:none}", end=b"</style><p class=a>a"),
    "page_data": Shape(STORY, b".", end=b'"}</script>'),
    "addresses": Shape(b"<p>", b"www.a/* "),
    "cdata": Shape(b"<?xml?><p><![CDATA[", b"&", end=b"]]>", is_refused=True),
    "lines": Shape(b"<p style=white-space:pre>", b"a\n"),
    "formulas": Shape(b"<p>", b"\\(a^b\\)a", command=READ),
    "indented_code": Shape(b"<blockquote>" * 12 + b"<pre>", b"a\n"),
    "escapes": Shape(b"<p>", b"*\\"),
    "backslashes": Shape(b"<math><mi>", b"\\"),
    "widened": Shape(b"<meta charset=windows-1252><p>\r&amp;", b"\xe9"),
    "one_paragraph": Shape(b"<p>", b"a ", command=(*EXTRACT, "--max-chars", "40000000")),
    "field": Shape(b"<input value='", b"1 2 3 a", command=READ, end=b"'>"),
    "description": Shape(b"<meta name=description content='", b"a ", end=b"'>"),
}


def page(shape: Shape) -> bytes:
    count = PAGE_BYTES // len(shape.unit.replace(b"@", b"1234567"))
    if shape.nodes:
        count = min(count, NODES // shape.nodes)
    numbered = (shape.unit.replace(b"@", b"%d" % number) for number in range(count))
    html = shape.start + (b"".join(numbered) if b"@" in shape.unit else shape.unit * count) + shape.end
    return html + b"<p>" + b"word " * ((PAGE_BYTES - len(html)) // 5)


def holds(cli: str, name: str, shape: Shape) -> bool:
    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))

    with tempfile.TemporaryDirectory() as folder:
        path, output = Path(folder, "page.html"), Path(folder, "output")
        path.write_bytes(page(shape))
        with output.open("wb") as out:
            command = subprocess.Popen([cli, *shape.command, path], stdout=out, stderr=out, preexec_fn=cap)
            _, status, usage = os.wait4(command.pid, 0)
        with output.open("rb") as written:
            said = written.read(500).decode(errors="replace")
    is_right = "over the limit of" in said if shape.is_refused else status == 0
    print(f"{name}: {usage.ru_maxrss >> 10} MiB" + ("" if is_right else f", and failed: {said}"), flush=True)
    return is_right


def main() -> None:
    results = [holds(sys.argv[1], name, SHAPES[name]) for name in sys.argv[2:] or SHAPES]
    print(f"{sum(results)} of {len(results)} shapes hold")
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
