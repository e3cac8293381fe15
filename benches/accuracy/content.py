#!/usr/bin/env python3
"""Scores extracted text and page kinds with the page sets' own scorers, and fails below the recorded floors.

The floors are for the built-in model on the pages that it was trained on. They catch a regression, and say nothing of
accuracy on other pages; for that, pass the results of `training/train.py --cross-validate` with `--held-out`.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path

RECORDED = Path(__file__).with_name("recorded.json")
SETS = ["wcxb", "magic", "snippets"]


def last_line(tool: Path, pages: Path, results: Path) -> str:
    done = subprocess.run([sys.executable, tool, pages, results], stdout=subprocess.PIPE, text=True, check=True)
    return done.stdout.splitlines()[-1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("shared", type=Path, help="the folder with pages/ and tools/")
    parser.add_argument("results", type=Path, help="the folder with wcxb.jsonl, magic.jsonl and snippets.jsonl")
    parser.add_argument("--held-out", action="store_true", help="print the figures, and apply no floor")
    args = parser.parse_args()

    def score(tool: str, name: str) -> str:
        return last_line(args.shared / "tools" / tool, args.shared / "pages" / name, args.results / f"{name}.jsonl")

    figures = {name: float(score("score.py", name).split()[-1]) for name in SETS}
    figures["kind"] = json.loads(score("score_metadata.py", "wcxb"))["kind"]
    print(json.dumps(figures))
    floors = {} if args.held_out else json.loads(RECORDED.read_text())["floors on training pages"]
    faults = [f"{name} is {figures[name]}, under {floor}" for name, floor in floors.items() if figures[name] < floor]
    sys.exit("; ".join(faults) or None)


if __name__ == "__main__":
    main()
