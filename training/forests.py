"""The boosted trees, fitted by LightGBM."""

from dataclasses import dataclass
from typing import Any

import lightgbm
import numpy as np
from numpy.typing import NDArray

import model_file


@dataclass(frozen=True)
class Size:
    trees: int
    learning_rate: float


# The first forest is kept small: the second learns from its scores on the pages that it was fitted to.
FIRST = Size(50, 0.09)
SECOND = Size(150, 0.055)


@dataclass
class Rows:
    names: list[str]
    columns: NDArray[np.uint8]
    targets: NDArray[np.float64]
    weights: NDArray[np.float64]


def fit(
    rows: Rows, size: Size, seed: int, start: NDArray[np.float64] | None = None
) -> tuple[bytes, NDArray[np.float64]]:
    """Returns the forest, which adds to the log-odds `start`, and what it gives the rows."""
    settings = {
        "objective": "cross_entropy",
        "learning_rate": size.learning_rate,
        "num_leaves": model_file.LEAVES,
        "feature_fraction": 0.15,
        "min_sum_hessian_in_leaf": 30,
        "lambda_l2": 50,
        "max_bin": 31,
        "boost_from_average": False,
        "seed": seed,
        # The same trees on any machine.
        "deterministic": True,
        "force_col_wise": True,
        "num_threads": 1,
        "verbose": -1,
    }
    columns = rows.columns.astype(np.float32)
    data = lightgbm.Dataset(columns, rows.targets, weight=rows.weights / rows.weights.mean(), init_score=start)
    forest = lightgbm.train(settings, data, size.trees)
    encoded = b"".join(encode(tree["tree_structure"]) for tree in forest.dump_model()["tree_info"])
    return encoded, np.asarray(forest.predict(columns, raw_score=True, num_threads=1))


def encode(root: dict[str, Any]) -> bytes:
    splits: list[tuple[int, int, int]] = []
    leaves = [root]
    while (leaf := next((index for index, node in enumerate(leaves) if "threshold" in node), None)) is not None:
        node = leaves[leaf]
        splits.append((leaf, node["split_feature"], int(node["threshold"])))
        leaves[leaf] = node["left_child"]
        leaves.append(node["right_child"])
    return model_file.tree(splits, [node["leaf_value"] for node in leaves])
