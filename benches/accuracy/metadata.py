#!/usr/bin/env python3
"""Scores title, author and date on the WCXB sites that the rules were not fitted to.

Sites are split by the first SHA-256 byte of their host. The rules were written from the errors on the even half, so
only the odd half's figures are reported and checked, and only the even half's errors can be listed.
The choice of a title's wording is learned, so for its figure pass the results of `training/run --cross-validate`.
"""

import argparse
import gzip
import hashlib
import json
import re
import sys
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

Row = dict[str, Any]

# Guards against regression: just under the figures in docs/metadata.md.
FLOORS = {"title": 0.82, "author": 0.80, "published": 0.87}
MAX_INVENTED = 0.08
FIELDS = [*FLOORS, "invented"]


def is_fitted(truth: Row) -> bool:
    host = (urlsplit(truth["url"] or "").hostname or "").removeprefix("www.")
    return hashlib.sha256(host.encode()).digest()[0] % 2 == 0


def words(value: str | None) -> list[str]:
    return re.findall(r"\w+", (value or "").lower())


def is_right(field: str, found: Row, truth: Row) -> bool | None:
    """None where the page does not count for the field."""
    if ("author" if field == "invented" else field) not in truth:
        return None
    if field == "invented":
        # A thread's label leaves out the first poster.
        return None if truth["author"] or truth["type"] == "forum" else not found.get("author")
    if field == "published":
        is_dated = re.match(r"\d{4}-\d\d-\d\d", truth[field] or "")
        return (found.get(field) or "")[:10] == truth[field][:10] if is_dated else None
    return words(found.get(field)) == words(truth[field]) if truth[field] else None


def shares(pages: list[tuple[Row, Row]]) -> dict[str, float]:
    result = {}
    for field in FIELDS:
        verdicts = [verdict for page in pages if (verdict := is_right(field, *page)) is not None]
        if verdicts:
            result[field] = round(verdicts.count(field != "invented") / len(verdicts), 3)
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a set's folder, with truth.jsonl.gz")
    parser.add_argument("results", type=Path, help="the output of `pagelens extract FOLDER/html --json`")
    parser.add_argument("--errors", choices=FIELDS, help="list a field's errors on the fitted half, and check nothing")
    parser.add_argument("--no-floors", action="store_true", help="check nothing, for a set other than WCXB")
    arguments = parser.parse_args()

    with arguments.results.open(encoding="utf-8") as lines:
        rows = {Path(row["source"]).name.split(".")[0]: row for row in map(json.loads, lines)}
    with gzip.open(arguments.folder / "truth.jsonl.gz", "rt", encoding="utf-8") as lines:
        truths = [truth for truth in map(json.loads, lines) if is_fitted(truth) == bool(arguments.errors)]
    pages = [(rows.get(truth["id"], {}), truth) for truth in truths]
    scores = shares(pages)

    if arguments.errors:
        key = "author" if arguments.errors == "invented" else arguments.errors
        for found, truth in pages:
            if is_right(arguments.errors, found, truth) is False:
                print(truth["id"], truth["type"], repr(found.get(key)), "should be", repr(truth[key]))
        print(f"{len(pages)} fitted pages:", json.dumps(scores))
        return

    print(f"{len(pages)} held-out pages:", json.dumps(scores))
    if arguments.no_floors:
        return
    faults = [f"{field} is under {floor}" for field, floor in FLOORS.items() if scores[field] < floor]
    if scores["invented"] > MAX_INVENTED:
        faults.append(f"invented is over {MAX_INVENTED}")
    if faults:
        sys.exit("; ".join(faults))


if __name__ == "__main__":
    main()
