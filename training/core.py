"""Asks the core, through `pagelens-features`, for everything that is computed from a page."""

import json
import os
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import IO, Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from pages import Page

T = TypeVar("T")


@dataclass
class Segments:
    texts: list[str]
    is_headline: NDArray[np.bool_]
    # Tokens end to end, and how many each segment has.
    names: NDArray[np.uint32]
    name_counts: NDArray[np.int64]
    words: NDArray[np.uint32]
    word_counts: NDArray[np.int64]


@dataclass
class Features:
    tokens: NDArray[np.uint32]
    names: list[str]
    # A row for each segment.
    columns: NDArray[np.uint8]
    # Each wording of the title, with its tokens.
    titles: list[tuple[str, list[int]]]


@cache
def program() -> str:
    if given := os.environ.get("PAGELENS_FEATURES"):
        return given
    build = ["cargo", "build", "--release", "-p", "pagelens-features", "--message-format=json-render-diagnostics"]
    messages = subprocess.run(build, cwd=Path(__file__).parent, stdout=subprocess.PIPE, check=True).stdout
    return str(next(path for line in messages.splitlines() if (path := json.loads(line).get("executable"))))


def _run(jobs: list[dict[str, Any]], read: Callable[[IO[bytes]], T]) -> list[T]:
    def part(share: list[dict[str, Any]]) -> list[T]:
        with tempfile.TemporaryFile() as answers:
            lines = "".join(json.dumps(job, default=str) + "\n" for job in share)
            subprocess.run([command], input=lines.encode(), stdout=answers, check=True)
            answers.seek(0)
            return [read(answers) for _ in share]

    command = program()
    size = -(-len(jobs) // (os.cpu_count() or 1)) or 1
    with ThreadPoolExecutor() as pool:
        parts = pool.map(part, [jobs[start : start + size] for start in range(0, len(jobs), size)])
        return [answer for answers in parts for answer in answers]


def segments(pages: Sequence[Page]) -> list[Segments]:
    def read(answers: IO[bytes]) -> Segments:
        rows = json.loads(answers.readline())

        def packed(field: int) -> tuple[NDArray[np.uint32], NDArray[np.int64]]:
            tokens = np.array([token for row in rows for token in row[field]], dtype=np.uint32)
            return tokens, np.array([len(row[field]) for row in rows], dtype=np.int64)

        return Segments(
            [row[0] for row in rows], np.array([row[1] for row in rows], dtype=bool), *packed(2), *packed(3)
        )

    return _run([{"task": "examples", "page": page.path} for page in pages], read)


def features(pages: Sequence[Page], models: Sequence[Path], without: Sequence[list[int]] = ()) -> list[Features]:
    """`without` gives, for each page, the segments to leave out."""

    def read(answers: IO[bytes]) -> Features:
        head = json.loads(answers.readline())
        columns = np.frombuffer(answers.read(head["bytes"]), dtype=np.uint8)
        rows = columns.reshape(-1, len(head["names"])) if head["names"] else columns.reshape(0, 0)
        return Features(np.array(head["tokens"], dtype=np.uint32), head["names"], rows, head["titles"])

    jobs = zip(pages, models, without or [[]] * len(pages), strict=True)
    return _run([{"task": "features", "page": p.path, "model": m, "without": w} for p, m, w in jobs], read)


def extract(pages: Sequence[Page], models: Sequence[Path], options: dict[str, Any]) -> list[dict[str, Any]]:
    jobs = [
        {"task": "extract", "page": p.path, "model": m, "options": options} for p, m in zip(pages, models, strict=True)
    ]
    return _run(jobs, lambda answers: json.loads(answers.readline()))
