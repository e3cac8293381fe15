"""The network that scores each segment, fitted by scikit-learn."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from sklearn.neural_network import MLPClassifier

import model_file

# Together they have as many units as the core reads.
MEMBERS = 2
UNITS = 16
PENALTY = 1.0
LEARNING_RATE = 0.003
BATCH = 256
ROUNDS = 36
ROWS_PER_ROUND = 32_768
# The share of its inputs that each row loses. A new site often lacks the signs that a known one gives.
DROPOUT = 0.2
# A column that hardly varies is not blown up to the size of the others.
MIN_SPREAD = 2.0


@dataclass
class Rows:
    columns: NDArray[np.uint8]
    targets: NDArray[np.float64]
    weights: NDArray[np.float64]


def fit(rows: Rows, seed: int) -> bytes:
    """The mean of several small networks, which is one network with all their units."""
    centres, spreads = rows.columns.mean(axis=0), rows.columns.std(axis=0) + MIN_SPREAD
    inputs = ((rows.columns - centres) / spreads / (1 - DROPOUT)).astype(np.float32)
    random = np.random.default_rng(seed)
    members = [fit_member(inputs, rows, random) for _ in range(MEMBERS)]
    hidden, outputs, biases, constants = (np.concatenate(part, axis=-1) for part in zip(*members, strict=True))
    weights = hidden.T / spreads
    return model_file.network(weights, biases - weights @ centres, outputs / MEMBERS, float(constants.mean()))


def fit_member(inputs: NDArray[np.float32], rows: Rows, random: np.random.Generator) -> list[NDArray[np.float64]]:
    """The hidden weights, the output weights, the hidden biases and the constant."""
    member = MLPClassifier(
        (UNITS,),
        alpha=PENALTY,
        batch_size=BATCH,
        learning_rate_init=LEARNING_RATE,
        shuffle=False,
        random_state=int(random.integers(2**31)),
    )
    stages = []
    for _ in range(ROUNDS):
        # Drawing rows by their weights, and labels by their targets, makes both fair on average.
        drawn = random.choice(len(inputs), ROWS_PER_ROUND, p=rows.weights / rows.weights.sum())
        stays = random.integers(256, size=(len(drawn), inputs.shape[1]), dtype=np.uint8) >= DROPOUT * 256
        labels = random.random(len(drawn)) < rows.targets[drawn]
        member.partial_fit(inputs[drawn] * stays, labels, classes=[False, True])
        stages.append([part.copy() for part in (member.coefs_[0], member.coefs_[1][:, 0], *member.intercepts_)])
    # The mean of the later rounds is steadier than the last.
    return [np.mean(part, axis=0) for part in zip(*stages[ROUNDS // 2 :], strict=True)]
