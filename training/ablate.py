"""Switches off each rule of content choice in turn, and prints what it earns on sites that the model never saw."""

import argparse
from pathlib import Path

import core
import pages
from scores import Scorer


def main() -> None:
    parser = argparse.ArgumentParser(prog="training/run ablate", description=__doc__)
    parser.add_argument("tools", type=Path, help="the folder with score.py and score_trust.py")
    parser.add_argument("models", type=Path, help="the folder that --cross-validate wrote")
    parser.add_argument("folders", nargs="+", type=Path, help="each holds truth.jsonl and the pages")
    parser.add_argument("--list", action="store_true", help="name the pages that each rule changes")
    args = parser.parse_args()

    labelled = [page for folder in args.folders for page in pages.load(folder)]
    scorer = Scorer(args.tools, args.models)
    usual = scorer.outcomes(labelled)
    print("| Rule | Tier | Kinds | Does | Pages | F1 | Whole |\n|---|---|---|---|--:|--:|--:|")
    for rule, tier, kinds, effect, about in core.rules():
        touched = [number for number, outcome in enumerate(usual) if rule in outcome.rules]
        without = list(usual)
        for number, outcome in zip(touched, scorer.outcomes([labelled[n] for n in touched], rule), strict=True):
            without[number] = outcome
        changed = [number for number in touched if without[number].content != usual[number].content]
        f1 = scorer.mean_f1(labelled, usual) - scorer.mean_f1(labelled, without)
        whole = sum(bool(usual[number].is_whole) - bool(without[number].is_whole) for number in changed)
        does = f"{effect} {about[0].lower()}{about[1:]}"
        print(
            f"| `{rule}` | {tier} | {kinds or 'all'} | {does} | {len(changed)} | {f1:+z.4f} | {whole:+} |", flush=True
        )
        if args.list:
            print(*(labelled[number].path for number in changed), sep="\n")


if __name__ == "__main__":
    main()
