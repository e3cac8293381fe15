#!/usr/bin/env python3
"""Draws confidence against the F1 that results of that confidence had, from `training/run --cross-validate`."""

import argparse
import gzip
import importlib
import json
import sys
from pathlib import Path
from statistics import mean

from content import POOLED

BINS = 10
SIDE, MARGIN, LOWEST = 320, 56, 0.4
INK, LINE = "#767676", "#2f7fd1"


def pairs(shared: Path, results: Path) -> list[tuple[float, float]]:
    """Each page's confidence and F1."""
    sys.path.append(str(shared / "tools"))
    score = importlib.import_module("score")
    found = []
    for name in POOLED:
        with (results / f"{name}.jsonl").open(encoding="utf-8") as lines:
            rows = {Path(row["source"]).name.split(".")[0]: row for row in map(json.loads, lines)}
        with gzip.open(shared / "pages" / name / "truth.jsonl.gz", "rt", encoding="utf-8") as lines:
            for truth in (truth for truth in map(json.loads, lines) if truth["text"].strip()):
                row = rows[truth["id"]]
                found.append((row["confidence"], score.f1(*score.words(score.WORD_OR_CJK_CHAR)(row["content"], truth))))
    return found


def chart(points: list[tuple[float, float]]) -> str:
    def place(confidence: float, f1: float) -> tuple[int, int]:
        x, y = (round((value - LOWEST) / (1 - LOWEST) * SIDE) for value in (confidence, f1))
        return MARGIN + x, MARGIN // 2 + SIDE - y

    def text(x: int, y: int, words: str, more: str = "") -> str:
        return f'<text x="{x}" y="{y}" fill="{INK}" text-anchor="middle"{more}>{words}</text>'

    (left, bottom), (right, top) = place(LOWEST, LOWEST), place(1, 1)
    parts = [f'<path d="M{left} {top}V{bottom}H{right}" fill="none" stroke="{INK}"/>']
    parts.append(f'<path d="M{left} {bottom}L{right} {top}" stroke="{INK}" stroke-dasharray="4"/>')
    for tick in (0.4, 0.6, 0.8, 1.0):
        x, y = place(tick, tick)
        parts += [text(x, bottom + 18, f"{tick:.1f}"), text(left - 16, y + 4, f"{tick:.1f}")]
    parts.append(text((left + right) // 2, bottom + 38, "Mean confidence, in tenths of the pages"))
    parts.append(text(-(top + bottom) // 2, 16, "Mean F1", ' transform="rotate(-90)"'))
    parts += ['<circle cx="{}" cy="{}" r="4" fill="{}"/>'.format(*place(*point), LINE) for point in points]
    size = SIDE + MARGIN * 3 // 2
    font = 'font-family="sans-serif" font-size="13"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" width="{size}" height="{size}" {font}>'
    return "\n".join([head, *parts, "</svg>\n"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder with pages/ and tools/")
    parser.add_argument("results", type=Path, help="the folder with SET.jsonl")
    parser.add_argument("svg", type=Path)
    args = parser.parse_args()

    ranked = sorted(pairs(args.shared, args.results), key=lambda pair: pair[0])
    tenths = [ranked[len(ranked) * n // BINS : len(ranked) * (n + 1) // BINS] for n in range(BINS)]
    points = [(mean(confidence for confidence, _ in tenth), mean(f1 for _, f1 in tenth)) for tenth in tenths]
    args.svg.write_text(chart(points), encoding="utf-8")
    print(f"mean gap {mean(abs(confidence - f1) for confidence, f1 in points):.3f}")


if __name__ == "__main__":
    main()
