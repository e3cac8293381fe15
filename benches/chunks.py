#!/usr/bin/env python3
"""Measures chunks on a folder of pages: their sizes, and how many ids an edit of one paragraph changes.

`benches/chunks.py PAGELENS FOLDER` prints the figures of docs/chunks.md.
"""

import argparse
import gzip
import json
import random
import re
import statistics
import subprocess
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

SENTENCE = "This sentence has been added since the last edition."
# Each is given the words that a paragraph opens with, and the rest of it.
EDITS: dict[str, Callable[[str, str], str]] = {
    "a word is changed": lambda opening, rest: f"{opening.rstrip().rpartition(' ')[0]} otherwise {rest}",
    "a sentence is added": lambda opening, rest: f"{opening}{rest} {SENTENCE}",
    "the first words are changed": lambda opening, rest: f"Nowadays {opening}{rest}",
    "a paragraph is added": lambda opening, rest: f"{opening}{rest}</p><p>{SENTENCE} Nobody knows who wrote it.",
}
PARAGRAPH = re.compile(r"<p>\s*((?:[A-Za-z,]+\s+){8})(.*?)</p>", re.DOTALL)

Chunks = list[dict[str, Any]]


def chunks(program: str, pages: Iterable[str], max_chars: int) -> dict[int, Chunks]:
    """By the page's number."""
    lines = "".join(json.dumps({"html": html, "url": "https://example.com/a/b.html"}) + "\n" for html in pages)
    command = [program, "chunks", "-", "--from", "jsonl", "--json", "--quiet", "--max-chars", str(max_chars)]
    found: dict[int, Chunks] = defaultdict(list)
    for line in subprocess.check_output(command, input=lines.encode()).splitlines():
        chunk = json.loads(line)
        found[int(chunk["source"].rpartition(":")[2]) - 1].append(chunk)
    return found


def is_heading(chunk: dict[str, Any]) -> bool:
    return all(re.match(r"#{1,6} |$", line) for line in chunk["content"].split("\n"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--max-chars", type=int, default=1000)
    parser.add_argument("--edits", type=int, default=300, help="how many paragraphs to edit in each way")
    arguments = parser.parse_args()
    paths = sorted([*arguments.folder.rglob("*.html"), *arguments.folder.rglob("*.html.gz")])
    read = (gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes() for path in paths)
    pages = [data.decode("utf-8", "replace") for data in read]

    before = chunks(arguments.program, pages, arguments.max_chars)
    sizes = [chunk["chars"] for page in before.values() for chunk in page]
    headings = sum(is_heading(chunk) for page in before.values() if not all(map(is_heading, page)) for chunk in page)
    print(f"{len(sizes)} chunks of {len(pages)} pages, of {statistics.mean(sizes):.0f} characters on average")
    print(f"{sum(size < 100 for size in sizes) / len(sizes):.2%} are under 100; {headings} are only a heading")

    texts = {number: " ".join(chunk["content"] for chunk in page) for number, page in before.items()}
    places = [(number, found) for number in texts for found in PARAGRAPH.finditer(pages[number])]
    random.Random(1).shuffle(places)
    # One to a page, so that a few long pages do not stand for all.
    chosen = dict(place for place in places if " ".join(place[1][1].split()) in texts[place[0]])
    sample = list(chosen.items())[-arguments.edits :] if arguments.edits else []
    for name, edit in EDITS.items() if sample else []:
        edited = (f"{pages[n][: at.start()]}<p>{edit(at[1], at[2])}</p>{pages[n][at.end() :]}" for n, at in sample)
        after = chunks(arguments.program, edited, arguments.max_chars)
        ids = [({c["id"] for c in before[n]}, {c["id"] for c in after[place]}) for place, (n, _) in enumerate(sample)]
        lost, gained = Counter(len(old - new) for old, new in ids), Counter(len(new - old) for old, new in ids)
        print(f"{name}: ids lost {dict(sorted(lost.items()))}, gained {dict(sorted(gained.items()))}")


if __name__ == "__main__":
    main()
