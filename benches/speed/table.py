"""Prints the speed table of docs/speed.md. Start it through benches/speed/run, which builds what it needs."""

import argparse
import json
import sys
import warnings
from pathlib import Path

import chart
from measure import GROUPS, ROOT, Run, load

# Word F1 of plain text on WCXB's dev split, at the versions in requirements.txt and with the arguments in measure.py.
PEER_ACCURACY = {"Resiliparse": 0.787, "trafilatura": 0.827, "rs-trafilatura": 0.847}
RECORDED = ROOT / "benches/accuracy/recorded.json"


def refuse_network(event: str, _arguments: tuple[object, ...]) -> None:
    if event in ("socket.connect", "socket.getaddrinfo"):
        raise RuntimeError("the benchmark runs with the network off")


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be 1 or more")
    return int(text)


def main() -> None:
    parser = argparse.ArgumentParser(prog="benches/speed/run", description="Measure pagelens beside its peers.")
    parser.add_argument("pages", type=Path, nargs="+", help="sets of pages, each with html/ and truth.jsonl.gz")
    parser.add_argument("--rows", nargs="+", choices=GROUPS, default=list(GROUPS), help="groups of rows (default: all)")
    parser.add_argument("--sample", type=positive, default=sys.maxsize, metavar="N", help="pages (default: all)")
    parser.add_argument("--slow-sample", type=positive, default=300, metavar="N", help="pages for slow peers (300)")
    parser.add_argument(
        "--chart", type=Path, metavar="SVG", help="draw accuracy against speed; needs the trafilaturas rows"
    )
    arguments = parser.parse_args()
    for folder in arguments.pages:
        if not (folder / "truth.jsonl.gz").is_file():
            parser.error(f"{folder} has no truth.jsonl.gz; name the folder of a set")
    if arguments.chart and ("trafilaturas" not in arguments.rows or arguments.pages[0].name != "wcxb"):
        parser.error("--chart draws the trafilaturas rows on WCXB; add them to --rows, and name wcxb first")
    accuracy = PEER_ACCURACY | {"pagelens": json.loads(RECORDED.read_text())["wcxb"]} if arguments.chart else {}

    # trafilatura imports urllib3's optional proxy support.
    warnings.filterwarnings("ignore", message="SOCKS support")
    sys.addaudithook(refuse_network)
    run = Run({folder.name: load(folder) for folder in arguments.pages}, arguments.sample, arguments.slow_sample)
    print("| Measure | Result | From |\n|---|---|---|")
    for name in arguments.rows:
        for row in GROUPS[name](run):
            print(row, flush=True)
    if arguments.chart:
        arguments.chart.write_text(chart.draw({name: (1000 / ms, accuracy[name]) for name, ms in run.chart.items()}))


if __name__ == "__main__":
    main()
