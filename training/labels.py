"""Gives each segment a target and a weight, from a page's true text or from phrases that it must and must not have."""

import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

CJK = "\u3040-\u30ff\u3400-\u9fff"
WORD = re.compile(rf"[{CJK}]|[^\W{CJK}]+")
# Words in a row that the page and the truth must share before they count as the same passage.
SEED = 3
# A seed that the truth has more often than this says nothing about where it is from.
MAX_SEED_PLACES = 24
# A page with less true text than this does not make each of its words count for more.
MIN_TRUE_WORDS = 80
# No page's boilerplate, and no one segment, outweighs a page's content by more than this.
MAX_BOILERPLATE_WEIGHT = 2.5
MAX_SEGMENT_WEIGHT = 0.3
# What each segment weighs beyond its words. A stray button matters to a reader, however short.
EXTRA_WORDS = 1.0
PHRASE_WEIGHT = 0.12
MAX_SPEAKER_LINE = 80


@dataclass
class Labels:
    targets: NDArray[np.float64]
    # Zero where the truth says nothing.
    weights: NDArray[np.float64]


def label(texts: list[str], truth: dict[str, Any]) -> Labels:
    labels = from_text(texts, truth["text"]) if "text" in truth else from_phrases(texts, truth)
    # A truth that lists the speakers apart from the text does not mean that they are boilerplate.
    speakers = [speaker for speaker in set(truth.get("speakers", [])) if speaker]
    for index, text in enumerate(texts if speakers else []):
        if len(text) < MAX_SPEAKER_LINE and any(speaker in text for speaker in speakers):
            labels.weights[index] *= labels.targets[index]
    return labels


def from_phrases(texts: list[str], truth: dict[str, Any]) -> Labels:
    targets, weights = np.zeros(len(texts)), np.zeros(len(texts))
    for key, target in (("with", 1.0), ("without", 0.0)):
        for phrase in truth.get(key, []):
            found = [index for index, text in enumerate(texts) if " ".join(phrase.split()) in text]
            # A wanted phrase that is also in a teaser or a menu is wanted only where it stands in the most text.
            for index in sorted(found, key=lambda index: -len(texts[index]))[: 1 if target else None]:
                targets[index], weights[index] = target, PHRASE_WEIGHT / (1 if target else len(found))
    return Labels(targets, weights)


def from_text(texts: list[str], text: str) -> Labels:
    segments = [WORD.findall(segment.lower()) for segment in texts]
    wanted = WORD.findall(text.lower())
    lengths = np.array([len(words) for words in segments], dtype=np.int64)
    starts = np.concatenate([[0], np.cumsum(lengths)])
    matched = np.concatenate([[0], np.cumsum(align(segments, wanted))])
    targets = (matched[starts[1:]] - matched[starts[:-1]]) / np.maximum(lengths, 1)

    # A page that does not show its own true text teaches less about what to drop.
    return Labels(targets, weigh(lengths, targets, len(wanted)) * matched[-1] / max(len(wanted), 1))


def weigh(lengths: NDArray[np.int64], targets: NDArray[np.float64], true_words: float) -> NDArray[np.float64]:
    weights = np.minimum((lengths + EXTRA_WORDS) / max(true_words, MIN_TRUE_WORDS), MAX_SEGMENT_WEIGHT) * (lengths > 0)
    is_boilerplate = targets < 0.5
    weights[is_boilerplate] /= max(1.0, weights[is_boilerplate].sum() / MAX_BOILERPLATE_WEIGHT)
    return np.asarray(weights)


def align(segments: list[list[str]], wanted: list[str]) -> NDArray[np.bool_]:
    """Flags the page's words that the truth has. Each true word is used once, longest passage first."""
    words = [word for segment in segments for word in segment]
    is_matched = np.zeros(len(words), dtype=bool)
    # For each true word, the page's word that it came from.
    source = np.full(len(wanted), -1)
    for length, at, place in sorted(passages(words, wanted), key=lambda passage: -passage[0]):
        free = ~is_matched[at : at + length] & (source[place : place + length] < 0)
        if free.sum() >= SEED:
            is_matched[at : at + length] |= free
            source[place : place + length][free] = at + np.flatnonzero(free)

    match_short(segments, wanted, source.tolist(), is_matched)
    return is_matched


def match_short(segments: list[list[str]], wanted: list[str], source: list[int], is_matched: NDArray[np.bool_]) -> None:
    """A segment too short for a seed takes the same unused words, if they belong near it."""
    short: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for segment, at in zip(segments, accumulate(map(len, segments), initial=0), strict=False):
        if 0 < len(segment) < SEED:
            short[tuple(segment)].append(at)
    last = 0
    for place in range(len(wanted)):
        for length in range(SEED - 1, 0, -1):
            if source[place] < 0 and place + length <= len(wanted) and source[place + length - 1] < 0:
                found = [at for at in short.get(tuple(wanted[place : place + length]), []) if not is_matched[at]]
                following = next((at for at in source[place : place + 30] if at >= 0), last)
                distances = [min(abs(at - last), abs(at - following)) for at in found]
                if found and min(distances) < 100:
                    at = found[distances.index(min(distances))]
                    is_matched[at : at + length] = True
                    source[place : place + length] = range(at, at + length)
        last = source[place] if source[place] >= 0 else last


def passages(words: list[str], wanted: list[str]) -> list[tuple[int, int, int]]:
    """Each maximal run that both share, as its length and its start in each."""
    places = defaultdict(list)
    for place in range(len(wanted) - SEED + 1):
        places[tuple(wanted[place : place + SEED])].append(place)
    found = []
    reached: dict[int, int] = {}
    for at in range(len(words) - SEED + 1):
        for place in places.get(tuple(words[at : at + SEED]), [])[:MAX_SEED_PLACES]:
            if reached.get(at - place, 0) <= at:
                length = SEED
                while (
                    at + length < len(words)
                    and place + length < len(wanted)
                    and words[at + length] == wanted[place + length]
                ):
                    length += 1
                reached[at - place] = at + length
                found.append((length, at, place))
    return found
