"""The segments of each page that training uses."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

import core
from labels import label
from pages import Page

# Lighter segments, most of them menu items, are drawn by chance and given this weight, which leaves the sums fair.
MIN_WEIGHT = 0.012

Packed = tuple[NDArray[np.uint32], NDArray[np.int64]]


@dataclass
class Sample:
    page: Page
    rows: NDArray[np.intp]
    targets: NDArray[np.float64]
    weights: NDArray[np.float64]
    names: Packed
    words: Packed
    distinct_tokens: NDArray[np.uint32]


def draw(pages: Sequence[Page], seed: int) -> list[Sample]:
    return [sample(page, segments, seed) for page, segments in zip(pages, core.segments(pages), strict=True)]


def sample(page: Page, segments: core.Segments, seed: int) -> Sample:
    labels = label(segments.texts, page.truth)
    chances = np.random.default_rng([seed, zlib.crc32(page.truth["id"].encode())]).random(len(segments.texts))
    # Sets disagree on whether the headline is content, and the `title` option decides that anyway.
    drawn = (chances * MIN_WEIGHT < labels.weights) & ~segments.is_headline
    names = segments.names[np.repeat(drawn, segments.name_counts)], segments.name_counts[drawn]
    words = segments.words[np.repeat(drawn, segments.word_counts)], segments.word_counts[drawn]
    weights = np.maximum(labels.weights[drawn], MIN_WEIGHT)
    distinct = np.unique(np.concatenate([names[0], words[0]]))
    return Sample(page, np.flatnonzero(drawn), labels.targets[drawn], weights, names, words, distinct)
