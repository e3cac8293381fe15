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


# The milliseconds of CPU that each page took.
Times = list[float]
Pages = list[tuple[bytes, str]]


@dataclass
class Row:
    measure: str
    value: float
    detail: str

    def __str__(self) -> str:
        return f"| {self.measure} | {self.value:.2f} | {self.detail} |"


@dataclass
class Run:
    # By name. The rows that are not for every set read the first.
    sets: dict[str, Pages]
    sample_size: int
    slow_sample_size: int
    # Milliseconds a page for each Python contender, all on the same pages.
    chart: dict[str, float] = field(default_factory=dict)

    @property
    def pages(self) -> Pages:
        return next(iter(self.sets.values()))

    def sample(self, most: int = sys.maxsize, name: str | None = None) -> Pages:
        pages = self.sets[name] if name else self.pages
        count = min(most, self.sample_size, len(pages))
        return [pages[index * len(pages) // count] for index in range(count)]


def load(folder: Path) -> Pages:
    with gzip.open(folder / "truth.jsonl.gz") as lines:
        truths = [json.loads(line) for line in lines]
    return [
        (gzip.decompress((folder / f"html/{t['id']}.html.gz").read_bytes()), t.get("url") or STAND_IN_URL)
        for t in truths
    ]


def by_turns(contenders: dict[str, Callable[[str, str], object]], pages: Pages) -> dict[str, Times]:
    times: dict[str, Times] = {name: [] for name in contenders}
    names = list(contenders)
    for name in names:
        contenders[name](SMALL_PAGE, STAND_IN_URL)
    for at in range(0, len(pages), PAGES_PER_TURN):
        for name in names:
            for body, url in pages[at : at + PAGES_PER_TURN]:
                # A new string each time, since Python keeps a string's UTF-8 once somebody has paid for it.
                html = body.decode(errors="replace")
                start = time.process_time()
                contenders[name](html, url)
                times[name].append((time.process_time() - start) * 1000)
        names.append(names.pop(0))
    return times


def in_program(command: list[str | Path], pages: Pages, *names: str) -> dict[str, Times]:
    """As `by_turns`, in a program that reads JSON Lines and ends by printing each contender's times."""
    with tempfile.NamedTemporaryFile("w", suffix=".jsonl") as file:
        file.writelines(json.dumps({"url": url, "html": body.decode(errors="replace")}) + "\n" for body, url in pages)
        file.flush()
        output = subprocess.run([*command, file.name, *names], check=True, stdout=subprocess.PIPE).stdout
    times: dict[str, Times] = json.loads(output.splitlines()[-1])
    return times


def compared(ours: Times, theirs: Times) -> str:
    def both(pick: Callable[[Times], float]) -> str:
        return f"{pick(ours):.2f} and {pick(theirs):.2f}"

    detail = f"{len(ours)} pages; mean {both(statistics.mean)} ms; median {both(statistics.median)}"
    return f"{detail}; 99th percentile {both(lambda times: sorted(times)[math.ceil(0.99 * len(times)) - 1])}"


def speedup(measure: str, ours: Times, theirs: Times) -> Row:
    return Row(f"{measure}, times as fast", sum(theirs) / sum(ours), compared(ours, theirs))


def slowdown(measure: str, ours: Times, theirs: Times) -> Row:
    return Row(f"{measure}, times the time", sum(ours) / sum(theirs), compared(ours, theirs))


def ours(html: str, url: str) -> object:
    return pagelens.extract(html, url=url)


def resiliparse(html: str, _url: str) -> object:
    return import_module("resiliparse.extract.html2text").extract_plain_text(html, main_content=True)


def python(run: Run) -> Iterator[Row]:
    for name in run.sets:
        ms = by_turns({"pagelens": ours, "Resiliparse": resiliparse}, run.sample(name=name))
        yield speedup(f"Python against Resiliparse on {name}", ms["pagelens"], ms["Resiliparse"])


RUST: list[str | Path] = [RELEASE / "pagelens-speed"]


def rust(run: Run) -> Iterator[Row]:
    for name in run.sets:
        ms = in_program(RUST, run.sample(name=name), "main", "page", "mdream")
        yield slowdown(f"Rust against mdream on {name}", ms["main"], ms["mdream"])
        yield slowdown(f"Rust `scope=page` against mdream on {name}", ms["page"], ms["mdream"])
    ms = in_program(RUST, run.sample(), "parse", "rcdom", "chunks", "counted")
    yield speedup("Parsing against html5ever with rcdom", ms["parse"], ms["rcdom"])
    yield slowdown("`chunks` with `max_tokens` against `extract` and one o200k pass", ms["chunks"], ms["counted"])


def trafilaturas(run: Run) -> Iterator[Row]:
    trafilatura, rs_trafilatura = import_module("trafilatura"), import_module("rs_trafilatura")
    slow: dict[str, Callable[[str, str], object]] = {
        "trafilatura": lambda html, url: trafilatura.extract(html, url=url, include_comments=False),
        "rs-trafilatura": lambda html, url: rs_trafilatura.extract(html, url=url),
    }
    ms = by_turns({"pagelens": ours, "Resiliparse": resiliparse, **slow}, run.sample(run.slow_sample_size))
    run.chart = {name: statistics.mean(times) for name, times in ms.items()}
    for name in slow:
        yield speedup(f"Python against {name}", ms["pagelens"], ms[name])


NODE: list[str | Path] = ["node", "--expose-gc", HERE / "time.mjs"]


def node(run: Run) -> Iterator[Row]:
    for theirs, share in (("readability", READABILITY_ONE_IN), ("defuddle", DEFUDDLE_ONE_IN)):
        ms = in_program(NODE, run.sample(math.ceil(run.slow_sample_size / share)), "node", "wasm", theirs)
        for name, package in (("node", "Node"), ("wasm", "WASM")):
            yield speedup(f"{package} against {theirs.title()}", ms[name], ms[theirs])


def wasm(run: Run) -> Iterator[Row]:
    ms = in_program(NODE, run.sample(), "node", "wasm")
    yield slowdown("WASM against the native Node package", ms["wasm"], ms["node"])


def threads(run: Run) -> Iterator[Row]:
    pages = [pagelens.Page(body, url) for body, url in run.sample()]
    rates: dict[int, list[float]] = {1: [], 2: []}
    for _ in range(THREAD_ROUNDS):
        for jobs, found in rates.items():
            start = time.perf_counter()
            done = sum(isinstance(result, pagelens.Extraction) for result in pagelens.extract_many(pages, jobs=jobs))
            found.append(done / (time.perf_counter() - start))
    one, two = map(statistics.median, rates.values())
    yield Row("Two threads against one, times the pages a second", two / one, f"{two:.0f} and {one:.0f} pages a second")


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
    yield Row("Peak memory of the command on the largest page, MB", peak, f"a page of {size:.1f} MB")


def cli(run: Run) -> Iterator[Row]:
    times = []
    with tempfile.NamedTemporaryFile("w", suffix=".html") as file:
        print(SMALL_PAGE, file=file, flush=True)
        for _ in range(COMMAND_RUNS):
            start = time.perf_counter()
            subprocess.run([RELEASE / "pagelens", "extract", file.name], check=True, capture_output=True)
            times.append((time.perf_counter() - start) * 1000)
    detail = f"a page of {len(SMALL_PAGE) / 1000:.0f} KB; median of {COMMAND_RUNS} runs"
    yield Row("The whole command on a small page, ms", statistics.median(times), detail)


GROUPS = {group.__name__: group for group in (python, rust, trafilaturas, node, wasm, threads, memory, cli)}
