"""The measurements. Each group times its contenders by turns, and gives rows of the table."""

import gzip
import json
import math
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path

import pagelens

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
RELEASE = ROOT / "target/release"
# Short enough that contenders share the machine's moods, long enough that each runs with warm caches.
PAGES_PER_TURN = 20
# A few of the set's pages have no address.
STAND_IN_URL = "https://example.com/"
# These take so long that they read only a part of the slow sample.
READABILITY_ONE_IN = 5
DEFUDDLE_ONE_IN = 30
THREAD_ROUNDS = 5
COMMAND_RUNS = 51
SMALL_PAGE = "<title>Tides</title><article><h1>Tides</h1>" + "<p>High water is at <b>noon</b>, and low at six.</p>" * 40
MB = 1e6


@dataclass
class Row:
    measure: str
    value: float
    target: float
    detail: str
    at_most: bool = False

    def __str__(self) -> str:
        met = self.value <= self.target if self.at_most else self.value >= self.target
        target = f"at {'most' if self.at_most else 'least'} {self.target:.3g}"
        return f"| {self.measure} | {self.value:.2f} | {target} | {'met' if met else '**missed**'} | {self.detail} |"


@dataclass
class Run:
    pages: list[tuple[bytes, str]]
    sample_size: int
    slow_sample_size: int
    # Milliseconds a page for each Python contender, all on the same pages.
    chart: dict[str, float] = field(default_factory=dict)

    def sample(self, most: int = sys.maxsize) -> list[tuple[bytes, str]]:
        count = min(most, self.sample_size, len(self.pages))
        return [self.pages[index * len(self.pages) // count] for index in range(count)]


def load(folder: Path) -> list[tuple[bytes, str]]:
    with gzip.open(folder / "truth.jsonl.gz") as lines:
        truths = [json.loads(line) for line in lines]
    return [
        (gzip.decompress((folder / f"html/{t['id']}.html.gz").read_bytes()), t["url"] or STAND_IN_URL) for t in truths
    ]


def by_turns(contenders: dict[str, Callable[[str, str], object]], pages: list[tuple[bytes, str]]) -> dict[str, float]:
    """Milliseconds of CPU a page."""
    seconds, names = dict.fromkeys(contenders, 0.0), list(contenders)
    for name in names:
        contenders[name](SMALL_PAGE, STAND_IN_URL)
    for at in range(0, len(pages), PAGES_PER_TURN):
        for name in names:
            for body, url in pages[at : at + PAGES_PER_TURN]:
                # A new string each time, since Python keeps a string's UTF-8 once somebody has paid for it.
                html = body.decode(errors="replace")
                start = time.process_time()
                contenders[name](html, url)
                seconds[name] += time.process_time() - start
        names.append(names.pop(0))
    return {name: total * 1000 / len(pages) for name, total in seconds.items()}


def in_program(command: list[str | Path], pages: list[tuple[bytes, str]], *names: str) -> dict[str, float]:
    """As `by_turns`, in a program that reads JSON Lines and ends by printing each contender's seconds."""
    with tempfile.NamedTemporaryFile("w", suffix=".jsonl") as file:
        file.writelines(json.dumps({"url": url, "html": body.decode(errors="replace")}) + "\n" for body, url in pages)
        file.flush()
        output = subprocess.run([*command, file.name, *names], check=True, stdout=subprocess.PIPE).stdout
    return {name: total * 1000 / len(pages) for name, total in json.loads(output.splitlines()[-1]).items()}


def speedup(measure: str, ours: float, theirs: float, target: float, pages: int) -> Row:
    return Row(f"{measure}, times as fast", theirs / ours, target, f"{ours:.2f} and {theirs:.2f} ms; {pages} pages")


def slowdown(measure: str, ours: float, theirs: float, target: float, pages: int) -> Row:
    detail = f"{ours:.2f} and {theirs:.2f} ms; {pages} pages"
    return Row(f"{measure}, times the time", ours / theirs, target, detail, at_most=True)


def rust(run: Run) -> Iterator[Row]:
    pages = run.sample()
    ms = in_program([HERE / "target/release/pagelens-speed"], pages)
    yield speedup("Parsing against html5ever with rcdom", ms["parse"], ms["rcdom"], 3, len(pages))
    row = slowdown("Rust `scope=page` against mdream", ms["page"], ms["mdream"], 1.5, len(pages))
    row.detail += f"; `scope=main` takes {ms['main']:.2f} ms"
    yield row


def python(run: Run) -> Iterator[Row]:
    resiliparse = import_module("resiliparse.extract.html2text")
    trafilatura, rs_trafilatura = import_module("trafilatura"), import_module("rs_trafilatura")
    fast: dict[str, Callable[[str, str], object]] = {
        "pagelens": lambda html, url: pagelens.extract(html, url=url),
        "Resiliparse": lambda html, url: resiliparse.extract_plain_text(html, main_content=True),
    }
    slow: dict[str, Callable[[str, str], object]] = {
        "trafilatura": lambda html, url: trafilatura.extract(html, url=url, include_comments=False),
        "rs-trafilatura": lambda html, url: rs_trafilatura.extract(html, url=url),
    }
    pages = run.sample()
    ms = by_turns(fast, pages)
    yield speedup("Python against Resiliparse", ms["pagelens"], ms["Resiliparse"], 3, len(pages))
    pages = run.sample(run.slow_sample_size)
    run.chart = by_turns(fast | slow, pages)
    for name in slow:
        yield speedup(f"Python against {name}", run.chart["pagelens"], run.chart[name], 20, len(pages))


NODE: list[str | Path] = ["node", "--expose-gc", HERE / "time.mjs"]


def node(run: Run) -> Iterator[Row]:
    for theirs, share in (("readability", READABILITY_ONE_IN), ("defuddle", DEFUDDLE_ONE_IN)):
        pages = run.sample(math.ceil(run.slow_sample_size / share))
        ms = in_program(NODE, pages, "node", "wasm", theirs)
        for ours, package in (("node", "Node"), ("wasm", "WASM")):
            yield speedup(f"{package} against {theirs.title()}", ms[ours], ms[theirs], 50, len(pages))


def wasm(run: Run) -> Iterator[Row]:
    pages = run.sample()
    ms = in_program(NODE, pages, "node", "wasm")
    yield slowdown("WASM against the native Node package", ms["wasm"], ms["node"], 2.5, len(pages))


def threads(run: Run) -> Iterator[Row]:
    pages = [pagelens.Page(body, url) for body, url in run.sample()]
    rates: dict[int, list[float]] = {1: [], 2: []}
    for _ in range(THREAD_ROUNDS):
        for jobs, found in rates.items():
            start = time.perf_counter()
            done = sum(isinstance(result, pagelens.Extraction) for result in pagelens.extract_many(pages, jobs=jobs))
            found.append(done / (time.perf_counter() - start))
    one, two = map(statistics.median, rates.values())
    yield Row(
        "Two threads against one, times the pages a second", two / one, 1.8, f"{two:.0f} and {one:.0f} pages a second"
    )


def memory(run: Run) -> Iterator[Row]:
    # A child's peak starts at its parent's size, so the parent must be a new, small process.
    watch = (
        "import os, sys; _, status, usage = os.wait4(os.spawnv(os.P_NOWAIT, sys.argv[1], sys.argv[1:]), 0);"
        "print(usage.ru_maxrss); sys.exit(status != 0)"
    )
    body = max((body for body, _ in run.pages), key=len)
    command: list[str | Path] = [sys.executable, "-S", "-c", watch, RELEASE / "pagelens", "extract", "-"]
    output = subprocess.run(command, input=body, check=True, capture_output=True).stdout
    peak = int(output.split()[-1]) * (1 if sys.platform == "darwin" else 1024) / MB
    size = len(body) / MB
    yield Row(
        "Peak memory of the command on the largest page, MB", peak, 6 * size + 20, f"a page of {size:.1f} MB", True
    )


def cli(run: Run) -> Iterator[Row]:
    times = []
    with tempfile.NamedTemporaryFile("w", suffix=".html") as file:
        print(SMALL_PAGE, file=file, flush=True)
        for _ in range(COMMAND_RUNS):
            start = time.perf_counter()
            subprocess.run([RELEASE / "pagelens", "extract", file.name], check=True, capture_output=True)
            times.append((time.perf_counter() - start) * 1000)
    detail = f"a page of {len(SMALL_PAGE) / 1000:.0f} KB; median of {COMMAND_RUNS} runs"
    yield Row("The whole command on a small page, ms", statistics.median(times), 10, detail, at_most=True)


GROUPS = {group.__name__: group for group in (rust, python, node, wasm, threads, memory, cli)}
