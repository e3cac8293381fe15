"""The linear models: over each segment's tokens, each page's for its kind, and each wording's of its title."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse, special

from labels import WORD
from model_file import LOGIT_ONE, Floats, Vocabulary
from pages import Page
from samples import Sample, site_weights

# A token on fewer sites than this is a site's own, and teaches nothing about others.
MIN_SITES = 4
SEGMENT_SLOTS = 45_000
PAGE_SLOTS = 11_000
ITERATIONS = 40
SEGMENT_WEIGHT_SCALE = 2
# The pull of a word's weight towards zero, and of a name's. Names are shared by whole regions, so they overfit sooner.
TOKEN_PENALTIES = np.array([1.0, 2.0])

KINDS = ["article", "documentation", "forum", "product", "collection", "listing", "service"]
PAGE_WEIGHT_SCALE = 3
# By a token's sort: measure, declared type, address, title, name, label, opening. Lower lets its weights grow more.
SORT_PENALTIES = np.array([12.0, 2.0, 1.0, 2.5, 10.0, 6.0, 8.0])
ONE_KIND_PAGES = 40
MINIATURE_IN_KINDS = 0.7

TITLE_SLOTS = 1024
TITLE_PENALTY = 3.0

PageTokens = tuple[Page, NDArray[np.uint32]]


def vocabulary(tokens_by_page: Iterable[PageTokens], slots: int) -> Vocabulary:
    by_site = defaultdict(list)
    for page, tokens in tokens_by_page:
        by_site[page.site].append(tokens)
    distinct = [np.unique(np.concatenate(tokens)) for tokens in by_site.values()]
    tokens, sites = np.unique(np.concatenate(distinct), return_counts=True)
    order = np.argsort(-sites, kind="stable")
    return Vocabulary.place(tokens[order][sites[order] >= min(MIN_SITES, sites.max())], slots)


def matrix(known: Vocabulary, tokens: NDArray[np.uint32], counts: NDArray[np.int64]) -> sparse.csr_array:
    indices, found = known.find(tokens)
    ends = np.concatenate([[0], np.cumsum(found)])[np.concatenate([[0], np.cumsum(counts)])]
    parts = np.ones(found.sum(), dtype=np.float32), indices[found].astype(np.int32), ends.astype(np.int32)
    return sparse.csr_array(parts, shape=(len(counts), len(known.tokens)))


def minimise(loss: Callable[[Floats], tuple[float, Floats]], curvature: Floats) -> Floats:
    """Searches in units of each weight's curvature, since tokens' frequencies span five orders of magnitude."""
    unit = curvature**-0.5

    def scaled(point: Floats) -> tuple[float, Floats]:
        value, gradient = loss(point * unit)
        return value, gradient * unit

    result = optimize.minimize(
        scaled, np.zeros(len(unit)), jac=True, method="L-BFGS-B", options={"maxiter": ITERATIONS}
    )
    return np.asarray(result.x * unit)


def logistic(rows: sparse.csr_array, targets: Floats, weights: Floats, penalties: Floats) -> Floats:
    def loss(point: Floats) -> tuple[float, Floats]:
        scores = rows @ point.astype(np.float32)
        value = weights @ (np.logaddexp(0, scores) - targets * scores) + penalties @ point**2 / 2
        errors = (weights * (special.expit(scores) - targets)).astype(np.float32)
        return value, errors @ rows + penalties * point

    return minimise(loss, weights @ abs(rows) / 4 + penalties)


def fit_segments(samples: Sequence[Sample]) -> bytes:
    known = vocabulary(((sample.page, sample.distinct_tokens) for sample in samples), SEGMENT_SLOTS)
    tokens, counts, targets, weights = (
        np.concatenate(part)
        for part in zip(*((s.tokens, s.counts, s.targets, s.weights) for s in samples), strict=True)
    )
    fitted = logistic(matrix(known, tokens, counts), targets, weights, TOKEN_PENALTIES[known.tokens & 1])
    return known.table(fitted[:, np.newaxis], LOGIT_ONE * SEGMENT_WEIGHT_SCALE)


def kind_weights(pages: Sequence[Page]) -> Floats:
    """A set that is about one kind calls everything that, so it counts for only so many pages."""
    weights = np.array(site_weights(pages))
    for folder in {page.folder for page in pages}:
        own = np.array([page.folder == folder for page in pages])
        if len({page.truth["type"] for page in pages if page.folder == folder}) == 1:
            weights[own] *= min(1.0, ONE_KIND_PAGES / weights[own].sum())
    return weights


def fit_kinds(whole: Sequence[PageTokens], small: Sequence[PageTokens]) -> bytes:
    """`small` has the miniatures. They teach that a plain page is not a manual's, as nearly all labelled ones are."""
    whole, small = ([(p, t) for p, t in part if p.truth.get("type") in KINDS and len(t)] for part in (whole, small))
    small = [(page, tokens) for page, tokens in small if page.truth["type"] != "documentation"]
    if not whole:
        return b""
    pages = [*whole, *small]
    known = vocabulary(pages, PAGE_SLOTS)
    rows = matrix(
        known, np.concatenate([tokens for _, tokens in pages]), np.array([len(tokens) for _, tokens in pages])
    )
    truth = np.eye(len(KINDS))[[KINDS.index(page.truth["type"]) for page, _ in pages]]
    weights = np.concatenate(
        [kind_weights([page for page, _ in whole]), kind_weights([page for page, _ in small]) * MINIATURE_IN_KINDS]
    )[:, np.newaxis]
    penalties = np.repeat(SORT_PENALTIES[known.tokens & 7], len(KINDS))

    def loss(point: Floats) -> tuple[float, Floats]:
        log_chances = special.log_softmax(rows @ point.reshape(-1, len(KINDS)), axis=1)
        value = -(weights * truth * log_chances).sum() + penalties @ point**2 / 2
        return value, (rows.T @ (weights * (np.exp(log_chances) - truth))).ravel() + penalties * point

    fitted = minimise(loss, np.repeat(rows.sum(axis=0), len(KINDS)) / 16 + penalties)
    return known.table(fitted.reshape(-1, len(KINDS)), LOGIT_ONE * PAGE_WEIGHT_SCALE)


def fit_titles(pages: Sequence[tuple[Page, list[tuple[str, list[int]]]]]) -> bytes:
    """Learns from the pages whose true title is exactly one of several wordings."""
    options, is_true, owners = [], [], []
    for number, (page, wordings) in enumerate(pages):
        wanted = WORD.findall((page.truth.get("title") or "").lower())
        matches = [WORD.findall(text.lower()) == wanted for text, _ in wordings]
        # A set of phrases, such as one of recipes, may give the name of the page's subject as its title.
        if "text" in page.truth and len(matches) > 1 and sum(matches) == 1:
            options += [(page, np.array(tokens, dtype=np.uint32)) for _, tokens in wordings]
            is_true += matches
            owners += [number] * len(matches)
    if not options:
        return b""
    known = vocabulary(options, TITLE_SLOTS)
    rows = matrix(known, np.concatenate([t for _, t in options]), np.array([len(t) for _, t in options]))
    truth = np.array(is_true)

    def loss(point: Floats) -> tuple[float, Floats]:
        odds = np.exp(rows @ point)
        chances = odds / np.bincount(owners, odds)[owners]
        value = -np.log(chances[truth]).sum() + TITLE_PENALTY * point @ point / 2
        return value, (chances - truth) @ rows + TITLE_PENALTY * point

    fitted = minimise(loss, rows.sum(axis=0) / 4 + TITLE_PENALTY)
    return known.table(fitted[:, np.newaxis], LOGIT_ONE * SEGMENT_WEIGHT_SCALE)
