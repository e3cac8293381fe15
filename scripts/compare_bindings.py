"""The comparison behind scripts/parity: `compare_bindings.py RUST_PROGRAM EVERY FOLDER...`.

Every binding answers the same requests, one JSON line each. Python's answers are made in this process.
"""

import gzip
import json
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pagelens
from pagelens import _native

Json = dict[str, Any]

URL = "https://example.com/a/页?q=1"
RULES = pagelens.remember(url=URL, selector="article", exclude="footer")
FEED = "<rss version='2.0'><channel><item><guid>7</guid><description>😀 &lt;b>潮</description></item></channel></rss>"

STRUCTURED = ["links", "images", "tables", "posts", "product", "linked_data", "blocks"]

# Every page gets these.
COMMON: list[Json] = [
    {"call": "extract", "options": {}},
    {"call": "extract", "options": {"scope": "page", "format": "text", "max_chars": 1500, "keep": "ends"}},
    {"call": "read_page", "options": {"url": URL, "header": "front_matter"}},
]
# The first folder's pages get all of these, and the others take turns. With `counts`, each language supplies the same
# counting function. WASM has no o200k.
VARIED: list[Json] = [
    {"call": "extract", "options": {"favor": "precision", "title": False, "links": "text", "images": "none"}},
    {"call": "extract", "options": {"favor": "recall", "comments": True, "images": "caption", "image_caption": "🖼{}"}},
    {"call": "extract", "options": {"selector": "main, article", "exclude": ["nav", "a:has(img)"], "controls": True}},
    {"call": "extract", "options": {"url": URL, "rules": RULES, "encoding": "gbk", "header": "source"}},
    {"call": "extract", "options": {"max_chars": 700, "query": "how much is the 价格 😀"}},
    {"call": "extract", "options": {"max_tokens": 200}, "counts": True},
    {"call": "extract", "options": {"max_tokens": 200}, "o200k": True},
    {"call": "extract", "options": {"url": URL, "format": "html", "include": STRUCTURED}},
    {"call": "explain", "options": {}},
    {"call": "explain_html", "options": {"url": URL}},
    {"call": "chunks", "options": {"url": URL, "max_chars": 500, "overlap": 80}},
    {"call": "comment_context", "options": {"url": URL, "llms_txt": "# Site\n\n> About 😀"}},
    {"call": "comment_context", "options": {"url": URL, "post": "7", "feed": FEED}},
]
BATCHES: list[Json] = [
    {"call": "extract_many", "options": {"max_chars": 500}},
    {"call": "digest", "options": {"max_chars": 8000}},
]
BATCH_SIZE = 10
# Of the batches, every this-many is sent; of the pages, every this-many goes in as a string and not as bytes.
STRIDE = 5
AWKWARD_TEXTS = [
    "<title>😀\ud800</title><p>👨‍👩‍👧 e\u0301 \udc00\ud800 \0 &#xD800; <a href='//bücher.example/\udfff'>𠮷</a></p>"
    * 90,
    "\ufeff<P>CRLF\r\n<PRE>\r\n a\r\n</PRE>",
    "",
]


def copy_pages(folders: list[Path], every: int, scratch: Path) -> Iterator[tuple[Json, bool]]:
    """Writes each page where all the bindings can read it, and tells whether it gets every set of options."""

    def save(name: str, html: str | bytes, number: int) -> Json:
        path = scratch / str(number)
        path.write_bytes(html.encode("utf-16-le", "surrogatepass") if isinstance(html, str) else html)
        return {"name": name, "path": str(path), "text": isinstance(html, str)}

    for number, text in enumerate(AWKWARD_TEXTS):
        yield save(f"awkward text {number}", text, number), True
    for folder in folders:
        paths = sorted([*folder.rglob("*.html"), *folder.rglob("*.html.gz")])
        if not paths:
            sys.exit(f"{folder} holds no .html or .html.gz file")
        for path in paths if folder == folders[0] else paths[::every]:
            number += 1
            data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
            html = data.decode("utf-8", "surrogateescape") if number % STRIDE == 0 else data
            yield save(str(path), html, number), folder == folders[0]


def requests(pages: list[tuple[Json, bool]]) -> Iterator[Json]:
    yield {"call": "remember", "options": {"url": URL, "selector": "#潮", "rules": RULES}, "pages": []}
    for number, (page, gets_all) in enumerate(pages):
        # A run of pages has the same turn, so that each set of options meets both strings and bytes.
        turn = VARIED[number // STRIDE % len(VARIED)]
        yield from ({**case, "pages": [page]} for case in COMMON + (VARIED if gets_all else [turn]))
        first = {"call": "read_page", "options": {"max_chars": 500}, "pages": [page]}
        if gets_all and (cursor := python_answer(first).get("next_cursor")):
            yield {**first, "options": {"max_chars": 500, "cursor": cursor}}
    for start in range(0, len(pages), BATCH_SIZE * STRIDE):
        batch = [{**page, "url": f"{URL}{n}"} for n, (page, _) in enumerate(pages[start : start + BATCH_SIZE])]
        yield from ({**case, "pages": batch} for case in BATCHES)


def python_answer(request: Json) -> Any:
    pages = []
    for page in request["pages"]:
        data = Path(page["path"]).read_bytes()
        pages.append(
            pagelens.Page(data.decode("utf-16-le", "surrogatepass") if page["text"] else data, page.get("url"))
        )
    is_batch = any(request["call"] == case["call"] for case in BATCHES)
    arguments = [pages] if is_batch else [page.html for page in pages]
    counter = (lambda text: text.count(" ") + 1) if request.get("counts") else None
    try:
        return plain(getattr(pagelens, request["call"])(*arguments, **request["options"], count_tokens=counter))
    except pagelens.PagelensError as error:
        return plain(error)


def plain(result: Any) -> Any:
    if isinstance(result, pagelens.PagelensError):
        return {"error": {"code": result.code, "message": str(result)}}
    if isinstance(result, list | Iterator):
        return [plain(item) for item in result]
    return result if isinstance(result, str) else result.to_dict()


def is_error(answer: Any) -> bool:
    return isinstance(answer, dict) and "error" in answer


def unspelled(answer: Any) -> Any:
    """An error's message names options as its language spells them."""
    if isinstance(answer, list):
        return [unspelled(item) for item in answer]
    return (
        (answer["error"]["code"], answer["error"]["message"].replace("_", "").lower()) if is_error(answer) else answer
    )


def compare(asked: list[Json], programs: dict[str, "subprocess.Popen[bytes]"]) -> list[str]:
    faults: list[str] = []
    successes: Counter[str] = Counter()
    for request in asked:
        answers = {"python": python_answer(request)}
        for name, program in programs.items():
            line = program.stdout.readline() if program.stdout else b""
            answers[name] = json.loads(line) if line else sys.exit(f"{name} stopped early")
        expected = answers.pop("rust")
        if request.get("o200k"):
            del answers["wasm"]
        case = json.dumps([request["call"], sorted(request["options"]), "counts" in request])
        where = f"{case} on {[page['name'] for page in request['pages']]}"
        faults += [f"{name} differs: {where}" for name, got in answers.items() if unspelled(got) != unspelled(expected)]
        if is_error(expected) and expected["error"]["code"] == "internal":
            faults.append(f"{expected['error']['message']}: {where}")
        successes[case] += not is_error(expected)
    faults += [f"only errors were compared for {case}" for case, count in successes.items() if count == 0]
    return faults + [f"no request for {call}" for call in set(_native.CALLS) - {request["call"] for request in asked}]


def main() -> None:
    rust, every, *folders = sys.argv[1:]
    node = ["node", str(Path(__file__).with_name("parity-js.mjs"))]
    commands = {"rust": [rust], "node": [*node, "dist/node/esm.mjs"], "wasm": [*node, "crates/wasm/dist/wasm/node.js"]}
    with tempfile.TemporaryDirectory() as scratch:
        pages = list(copy_pages([Path(folder) for folder in folders], int(every), Path(scratch)))
        asked = list(requests(pages))
        listing = Path(scratch, "requests")
        listing.write_text("".join(f"{json.dumps(request)}\n" for request in asked))
        programs = {}
        for name, command in commands.items():
            with listing.open() as lines:
                programs[name] = subprocess.Popen(command, stdin=lines, stdout=subprocess.PIPE)
        faults = compare(asked, programs)
    print(
        *faults,
        f"{len(asked)} calls on {len(pages)} pages in Rust, Python, Node and WASM: {len(faults)} faults",
        sep="\n",
    )
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
