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
Job = dict[str, Any]
# An `Extraction`, with the `rules` that applied.
Result = dict[str, Any]


@dataclass
class Segments:
    texts: list[str]
    is_headline: NDArray[np.bool_]
    # Tokens end to end, and how many each segment has.
    tokens: NDArray[np.uint32]
    counts: NDArray[np.int64]


@dataclass
class Request:
    page: Path
    models: list[Path]
    # The segments to leave out of the page, and of the rest, those whose columns are wanted.
    without: list[int]
    rows: list[int]


@dataclass
class Features:
    tokens: NDArray[np.uint32]
    # How many segments the page has, and a row for each that was asked for.
    size: int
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


def _run(jobs: list[Job], read: Callable[[Job, IO[bytes]], T]) -> list[T]:
    def part(share: list[Job]) -> list[T]:
        with tempfile.TemporaryFile() as answers:
            lines = "".join(json.dumps(job, default=str) + "\n" for job in share)
            subprocess.run([command], input=lines.encode(), stdout=answers, check=True)
            answers.seek(0)
            return [read(job, answers) for job in share]

    command = program()
    size = -(-len(jobs) // (os.cpu_count() or 1)) or 1
    with ThreadPoolExecutor() as pool:
        parts = pool.map(part, [jobs[start : start + size] for start in range(0, len(jobs), size)])
        return [answer for answers in parts for answer in answers]


def segments(pages: Sequence[Page]) -> list[Segments]:
    def read(_: Job, answers: IO[bytes]) -> Segments:
        rows = json.loads(answers.readline())
        tokens = np.array([token for _, _, own in rows for token in own], dtype=np.uint32)
        counts = np.array([len(own) for _, _, own in rows], dtype=np.int64)
        return Segments([row[0] for row in rows], np.array([row[1] for row in rows], dtype=bool), tokens, counts)

    return _run([{"task": "examples", "page": page.path} for page in pages], read)


def features(requests: Sequence[Request]) -> list[list[Features]]:
    """For each request, the features by each of its models."""

    def read_one(answers: IO[bytes]) -> Features:
        tokens, titles, width, size, length = json.loads(answers.readline())
        columns = np.frombuffer(answers.read(length), dtype=np.uint8).reshape(-1, width)
        return Features(np.array(tokens, dtype=np.uint32), size, columns, titles)

    jobs = [{"task": "features", **vars(request)} for request in requests]
    return _run(jobs, lambda job, answers: [read_one(answers) for _ in job["models"]])


def extract(pages: Sequence[Page], models: Sequence[Path], options: dict[str, Any], off: str = "") -> list[Result]:
    """`off` is the id of a rule to do without."""
    jobs = [
        {"task": "extract", "page": page.path, "models": [model], "options": options, "off": off}
        for page, model in zip(pages, models, strict=True)
    ]
    return _run(jobs, _read_json)


def checksum(model: Path) -> bytes:
    """The last section of a model, which ties it to the features that it was fitted to."""
    return int(_run([{"task": "checksum", "models": [model]}], _read_json)[0]).to_bytes(4, "little")


def rules() -> list[list[str]]:
    """Each rule's id, tier, kinds, effect and description."""
    return list(_run([{"task": "rules"}], _read_json)[0])


def _read_json(_: Job, answers: IO[bytes]) -> Any:
    return json.loads(answers.readline())
