"""Writes the format that `crates/extract-core/src/score/model.rs` reads."""

import struct
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

LOGIT_ONE = 32
PROBES = 2
WIDTH = 112
# How many times finer than the fitted numbers the file's are. With LOGIT_ONE they match the core's scale bits.
INPUT_SCALE = 2**15
OUTPUT_SCALE = 2**13
MAX_BYTES = 300_000
# Browsers download the model. Leaving out the half of the tokens whose weights are no larger than this, and rounding
# the rest to this step, takes almost half off its gzipped size.
NEGLIGIBLE = 3.5
STEP = 2

Floats = NDArray[np.float64]


@dataclass
class Vocabulary:
    """The tokens that have a slot in a hash table, sorted."""

    tokens: NDArray[np.uint32]
    slots: NDArray[np.int64]
    homes: int

    @classmethod
    def place(cls, by_importance: NDArray[np.uint32], homes: int) -> "Vocabulary":
        """A token that finds its slots taken is left out, before any weight is fitted to it."""
        taken: dict[int, int] = {}
        for token in by_importance.tolist():
            home = token * homes >> 32
            slot = next((slot for slot in range(home, home + PROBES) if slot not in taken), None)
            if slot is not None:
                taken[slot] = token
        slots = sorted(taken, key=taken.__getitem__)
        return cls(np.array([taken[slot] for slot in slots], dtype=np.uint32), np.array(slots, dtype=np.int64), homes)

    def find(self, tokens: NDArray[np.uint32]) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
        """Each token's index, and whether it has one."""
        indices = np.searchsorted(self.tokens, tokens).clip(max=len(self.tokens) - 1)
        return indices, self.tokens[indices] == tokens

    def table(self, weights: Floats, scale: int) -> bytes:
        rows = np.zeros(self.homes + PROBES, dtype=[("check", "u1"), ("weights", "i1", weights.shape[1:])])
        matters = np.abs(weights * scale).max(axis=1) > NEGLIGIBLE
        rows["check"][self.slots[matters]] = self.tokens[matters] >> 8 & 0xFF
        rows["weights"][self.slots[matters]] = (np.round(weights[matters] * scale / STEP) * STEP).clip(-126, 126)
        return rows.tobytes()


def network(weights: Floats, biases: Floats, outputs: Floats, constant: float) -> bytes:
    """`weights` has a row for each unit, over the columns' bytes as they are."""
    rows = np.zeros((len(weights), WIDTH))
    rows[:, : weights.shape[1]] = weights * INPUT_SCALE
    if np.abs(rows).max() >= 2**15:
        raise SystemExit("a network's weights are too large for the model file; raise network.PENALTY")
    pairs = rows.reshape(len(rows), -1, 2).transpose(1, 0, 2)
    rest = np.concatenate([biases * INPUT_SCALE, outputs * OUTPUT_SCALE, [constant * LOGIT_ONE]])
    return np.round(pairs).astype("<i2").tobytes() + np.round(rest).astype("<i4").tobytes()


def line(weights: Floats, constant: float) -> bytes:
    scaled: Floats = np.append(constant, weights) * INPUT_SCALE
    return np.round(scaled).astype("<i4").tobytes()


@dataclass(frozen=True)
class Model:
    """The stages fitted so far, in order."""

    sections: tuple[bytes, ...] = field(default=())

    def then(self, section: bytes) -> "Model":
        return Model((*self.sections, section))

    def write(self, path: Path) -> Path:
        data = b"".join(struct.pack("<I", len(section)) + section for section in self.sections)
        if len(data) > MAX_BYTES:
            raise SystemExit(f"the model has {len(data)} bytes, over the limit of {MAX_BYTES}; use fewer slots")
        path.write_bytes(data)
        return path
