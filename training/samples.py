"""The segments of each page that training uses."""

import zlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

import core
import miniatures
from labels import label
from pages import Page

# Lighter segments, most of them menu items, are drawn by chance and given this weight, which leaves the sums fair.
MIN_WEIGHT = 0.014
MAX_BOOST = 3.5
FULL_PAGES_OF_SITE = 3


@dataclass
class Sample:
    page: Page
    rows: NDArray[np.intp]
    targets: NDArray[np.float64]
    weights: NDArray[np.float64]
    # The rows' tokens end to end, and how many each has.
    tokens: NDArray[np.uint32]
    counts: NDArray[np.int64]
    distinct_tokens: NDArray[np.uint32]
    miniature: miniatures.Miniature | None


def draw(pages: Sequence[Page], seed: int) -> list[Sample]:
    found = zip(pages, core.segments(pages), boosts(pages), strict=True)
    return [sample(page, segments, boost, seed) for page, segments, boost in found]


def boosts(pages: Sequence[Page]) -> list[float]:
    """A small set is often the only one with its languages, so its pages count for more."""
    sets = Counter(page.folder for page in pages if "text" in page.truth)
    by_set = {folder: min((max(sets.values()) / size) ** 0.5, MAX_BOOST) for folder, size in sets.items()}
    return [
        by_set.get(page.folder, 1) * page.weight * weight
        for page, weight in zip(pages, site_weights(pages), strict=True)
    ]


def site_weights(pages: Sequence[Page]) -> list[float]:
    """A site's many pages teach little more than a few of them do, so they count for less."""
    sites = Counter((page.folder, page.site) for page in pages)
    return [min(1, FULL_PAGES_OF_SITE / sites[page.folder, page.site]) ** 0.75 for page in pages]


def sample(page: Page, segments: core.Segments, boost: float, seed: int) -> Sample:
    labels = label(segments.texts, page.truth)
    labels.weights *= boost
    random = np.random.default_rng([seed, zlib.crc32(page.truth["id"].encode())])
    chances = random.random(len(segments.texts))
    # Sets disagree on whether the headline is content, and the `title` option decides that anyway.
    drawn = (chances * MIN_WEIGHT < labels.weights) & ~segments.is_headline
    tokens, counts = segments.tokens[np.repeat(drawn, segments.counts)], segments.counts[drawn]
    weights = np.maximum(labels.weights[drawn], MIN_WEIGHT)
    # Phrases leave most segments without a label.
    small = (
        miniatures.cut(segments.texts, labels.targets, segments.is_headline, random) if "text" in page.truth else None
    )
    return Sample(page, np.flatnonzero(drawn), labels.targets[drawn], weights, tokens, counts, np.unique(tokens), small)
