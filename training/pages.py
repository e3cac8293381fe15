"""Labelled pages, and the folds that keep each site on one side of a split."""

import gzip
import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

FOLDS = 5
# Labels such as the `co` of `example.co.uk`, under which a site's own name is one further to the left.
GENERIC_LABELS = {"co", "com", "org", "net", "gov", "edu", "ac", "or", "ne"}


@dataclass(frozen=True)
class Page:
    folder: Path
    path: Path
    truth: dict[str, Any]
    site: str
    weight: float = 1.0

    @property
    def set(self) -> str:
        return self.folder.name

    @property
    def fold(self) -> int:
        return int.from_bytes(hashlib.sha256(self.site.encode()).digest()[4:8], "big") % FOLDS


def site_of(url: str) -> str:
    """The name without subdomains or country, so that a site's shop, forum and translations stay together."""
    labels = (urlsplit(url).hostname or url).split(".")[:-1] or [url]
    return labels[-2] if len(labels) > 1 and labels[-1] in GENERIC_LABELS else labels[-1]


def load(folder: Path, weight: float = 1.0) -> list[Page]:
    """Reads `truth.jsonl` (gzipped or not) and finds each page in `html/`, or beside it."""
    truth = next(iter(sorted(folder.glob("truth.jsonl*"))), None)
    if truth is None:
        raise SystemExit(f"{folder} has no truth.jsonl or truth.jsonl.gz; docs/training.md describes the layout")
    files = {path.name.split(".")[0]: path for path in sorted(folder.rglob("*.htm*"))}
    with (gzip.open if truth.suffix == ".gz" else open)(truth, "rt", encoding="utf-8-sig") as lines:
        rows = [json.loads(line) for line in lines if line.strip()]
    for row in rows:
        if row.get("id") not in files:
            raise SystemExit(f"{truth} names the page {row.get('id')!r}, but {folder} has no HTML file of that name")
        if "text" not in row and "with" not in row:
            raise SystemExit(f"{truth} gives {row['id']!r} no label; add `text`, or `with` and `without`")
    return [Page(folder.resolve(), files[row["id"]], row, site_of(row.get("url") or row["id"]), weight) for row in rows]
