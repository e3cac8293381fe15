"""The boosted trees, fitted by CatBoost, whose trees ask one question for each level as the core's do."""

import json
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from catboost import CatBoost, Pool
from numpy.typing import NDArray

import model_file


@dataclass(frozen=True)
class Size:
    trees: int
    learning_rate: float


# The first forest is kept small: the second learns from its scores on the pages that it was fitted to.
FIRST = Size(100, 0.14)
SECOND = Size(250, 0.06)


@dataclass
class Rows:
    columns: NDArray[np.uint8]
    targets: NDArray[np.float64]
    weights: NDArray[np.float64]


def fit(
    rows: Rows, size: Size, seed: int, start: NDArray[np.float64] | None = None
) -> tuple[bytes, NDArray[np.float64]]:
    """Returns the forest, which adds to the log-odds `start`, and what it gives the rows."""
    forest = CatBoost(
        {
            "loss_function": "CrossEntropy",
            "iterations": size.trees,
            "learning_rate": size.learning_rate,
            "depth": model_file.DEPTH,
            "border_count": 31,
            "rsm": 0.25,
            "l2_leaf_reg": 100,
            "leaf_estimation_iterations": 1,
            "bootstrap_type": "Bernoulli",
            "subsample": 0.5,
            "boost_from_average": False,
            "random_seed": seed,
            "allow_writing_files": False,
            "logging_level": "Silent",
        }
    )
    columns = np.asfortranarray(rows.columns, dtype=np.float32)
    forest.fit(Pool(columns, rows.targets, weight=rows.weights / rows.weights.mean(), baseline=start))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "forest.json")
        forest.save_model(str(path), format="json")
        trees = json.loads(path.read_text())["oblivious_trees"]
    encoded = b"".join(
        # CatBoost lists a tree's questions from the leaf's lowest bit.
        model_file.tree(
            [(split["float_feature_index"], int(split["border"])) for split in reversed(tree["splits"] or [])],
            tree["leaf_values"],
        )
        for tree in trees
    )
    return encoded, forest.predict(columns, prediction_type="RawFormulaVal")
