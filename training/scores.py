"""Scores results as the public sets' own tools do, a page at a time."""

import importlib
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

import core
from pages import Page

# The true text of these sets has no headline, so their F1 is taken without one.
WITHOUT_TITLE = {"news", "fundus", "forums"}
TEXT = {"format": "text"}


@dataclass(frozen=True)
class Outcome:
    content: str
    # The right, extra and missed words or phrases.
    counts: tuple[int, int, int]
    # None where the truth is not a whole text.
    is_whole: bool | None
    rules: frozenset[str]


class Scorer:
    def __init__(self, tools: Path, models: Path) -> None:
        """`tools` holds score.py and score_trust.py, and `models` what `--cross-validate` wrote."""
        sys.path.append(str(tools))
        self.score, self.trust = importlib.import_module("score"), importlib.import_module("score_trust")
        self.models = models

    def outcomes(self, pages: Sequence[Page], off: str = "") -> list[Outcome]:
        """Each page is read by the model that never saw its site."""

        def read(some: Sequence[Page], title: bool) -> list[core.Result]:
            return core.extract(some, [self.models / f"fold-{p.fold}.bin" for p in some], {**TEXT, "title": title}, off)

        bodies = iter(read([page for page in pages if page.set in WITHOUT_TITLE], title=False))
        results = zip(pages, read(pages, title=True), strict=True)
        return [
            self.outcome(page, found, next(bodies) if page.set in WITHOUT_TITLE else found) for page, found in results
        ]

    def outcome(self, page: Page, result: core.Result, scored: core.Result) -> Outcome:
        compare, _ = self.score.METRICS.get(page.set, self.score.METRICS["magic"])
        truth = page.truth.get("text", "").strip()
        is_whole = next(self.trust.lost(truth, result["content"]), None) is None if truth else None
        counts = compare(scored["content"], page.truth)
        return Outcome(
            result["content"] + scored["content"], counts, is_whole, frozenset(result["rules"] + scored["rules"])
        )

    def f1(self, name: str, pages: Sequence[Page], outcomes: Sequence[Outcome]) -> float:
        _, combine = self.score.METRICS.get(name, self.score.METRICS["magic"])
        return float(
            combine([outcome.counts for page, outcome in zip(pages, outcomes, strict=True) if page.set == name])
        )

    def mean_f1(self, pages: Sequence[Page], outcomes: Sequence[Outcome]) -> float:
        return mean(self.f1(name, pages, outcomes) for name in sorted({page.set for page in pages}))
