"""The model of a result's F1, from the signs that the core gives for its choice."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy import sparse

import core
import linear
import model_file
from labels import WORD
from network import MIN_SPREAD
from pages import Page
from samples import site_weights

PENALTY = 15.0
# The log-odds that every page has until the results say otherwise.
PRIOR = 3.0


def f1(content: str, truth: str) -> float:
    found, wanted = (Counter(WORD.findall(text.lower())) for text in (content, truth))
    return 2 * (found & wanted).total() / max(found.total() + wanted.total(), 1)


def fit(results: Sequence[tuple[Page, core.Result]]) -> bytes:
    """Each result must come from a model that never saw its site."""
    results = [(page, result) for page, result in results if result["signs"] and page.truth.get("text", "").strip()]
    if not results:
        return model_file.line(np.zeros(0), PRIOR)
    signs = np.array([result["signs"] for _, result in results], dtype=np.float64)
    targets = np.array([f1(result["content"], page.truth["text"]) for page, result in results])
    centres, spreads = signs.mean(axis=0), signs.std(axis=0) + MIN_SPREAD
    rows = sparse.csr_array(np.column_stack([(signs - centres) / spreads, np.ones(len(signs))]))
    weights = np.array(site_weights([page for page, _ in results]))
    fitted = linear.logistic(rows, targets, weights, np.append(np.full(len(centres), PENALTY), 0.01))
    slopes = fitted[:-1] / spreads
    return model_file.line(slopes, float(fitted[-1] - slopes @ centres))
