#!/usr/bin/env python3
"""Scores extracted text and page kinds with the page sets' own scorers, and fails past the recorded bounds.

The bounds are for the built-in model on the pages that it was trained on. They catch a regression, and say nothing of
accuracy on other pages; for that, pass the results of `training/run --cross-validate` with `--held-out`.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path

RECORDED = Path(__file__).with_name("recorded.json")
SETS = ["wcxb", "magic", "snippets", "news", "fundus", "forums", "manuals", "recipes", "products"]
# The true text of these has no headline.
WITHOUT_TITLE = {"news", "fundus", "forums"}
POOLED = ["wcxb", "magic", "news", "fundus", "forums"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("shared", type=Path, help="the folder with pages/ and tools/")
    parser.add_argument("results", type=Path, help="the folder with SET.jsonl, and SET.no-title.jsonl for three sets")
    parser.add_argument("--held-out", action="store_true", help="print the figures, and apply no bound")
    args = parser.parse_args()

    def score(tool: str, names: list[str], ending: str = "") -> str:
        pairs = [(args.shared / "pages" / name, args.results / f"{name}{ending}.jsonl") for name in names]
        command = [sys.executable, args.shared / "tools" / tool, *(path for pair in pairs for path in pair)]
        return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()[-1]

    figures = {
        name: float(score("score.py", [name], ".no-title" * (name in WITHOUT_TITLE)).split()[-1]) for name in SETS
    }
    figures["kind"] = json.loads(score("score_metadata.py", ["wcxb"]))["kind"]
    for prefix, names in {"": POOLED, "manuals ": ["manuals"]}.items():
        trust = json.loads(score("score_trust.py", names))
        figures |= {prefix + key: trust[key] for key in ("whole", "ruined", "warned", "alarms")}
    print(json.dumps(figures))
    if not args.held_out:
        recorded = json.loads(RECORDED.read_text())
        floors, ceilings = recorded["floors on training pages"], recorded["ceilings on training pages"]
        faults = [
            f"{name} is {figures[name]}, under {least}" for name, least in floors.items() if figures[name] < least
        ]
        faults += [f"{name} is {figures[name]}, over {most}" for name, most in ceilings.items() if figures[name] > most]
        sys.exit("; ".join(faults) or None)


if __name__ == "__main__":
    main()
