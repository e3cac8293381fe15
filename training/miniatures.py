"""Small pages cut from large ones.

The labelled pages have hundreds of segments each. A network that has seen nothing else is lost on a plain blog or a
hand-written page, where a menu is four links and the story three paragraphs.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from labels import WORD, weigh

# The most segments that stay at the start and at the end of the content, and of each run of boilerplate.
MAX_OF_CONTENT = (12, 3)
MAX_OF_BOILERPLATE = (10, 5)
# A miniature's weight against that of its page.
WEIGHT = 0.2


@dataclass
class Miniature:
    # The page's segments that it lacks, and how many it has.
    without: list[int]
    size: int
    rows: NDArray[np.intp]
    targets: NDArray[np.float64]
    weights: NDArray[np.float64]


def cut(
    texts: list[str], targets: NDArray[np.float64], is_headline: NDArray[np.bool_], random: np.random.Generator
) -> Miniature | None:
    content = np.flatnonzero((targets > 0.5) & ~is_headline)
    if len(content) < 2:
        return None

    def ends(indices: NDArray[np.intp], most: tuple[int, int]) -> NDArray[np.intp]:
        head, tail = random.integers(2, most[0] + 1), random.integers(most[1] + 1)
        return np.concatenate([indices[:head], indices[::-1][:tail]])

    stays = is_headline.copy()
    stays[ends(content, MAX_OF_CONTENT)] = True
    marks = [-1, *np.flatnonzero((targets > 0.5) | is_headline), len(texts)]
    for before, after in zip(marks[:-1], marks[1:], strict=True):
        if before < 0 or after == len(texts) or stays[before]:
            stays[ends(np.arange(before + 1, after), MAX_OF_BOILERPLATE)] = True

    lengths = np.array([len(WORD.findall(texts[index])) for index in np.flatnonzero(stays)], dtype=np.int64)
    weights = weigh(lengths, targets[stays], float(lengths @ targets[stays])) * WEIGHT
    rows = np.flatnonzero(~is_headline[stays])
    return Miniature(np.flatnonzero(~stays).tolist(), len(lengths), rows, targets[stays][rows], weights[rows])
