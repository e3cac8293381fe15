"""Fits the content model to folders of labelled pages, or cross-validates it by site."""

import argparse
import json
import sys
import tempfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

import core
import linear
import network
import pages
import samples
from miniatures import Miniature
from model_file import Model
from pages import FOLDS

EMBEDDED = Path(__file__).parents[1] / "crates/extract-core/src/score/model.bin"


class Trainer:
    def __init__(self, drawn: Sequence[samples.Sample], seed: int, scratch: Path) -> None:
        self.drawn, self.seed, self.scratch = drawn, seed, scratch
        self.segment_stage = cache(self._segment_stage)

    def _segment_stage(self, left_out: frozenset[int]) -> Model:
        used = [sample for sample in self.drawn if sample.page.fold not in left_out]
        return Model().then(linear.fit_segments(used or self.drawn))

    def fit(self, left_out: frozenset[int]) -> Model:
        """No page of the folds left out reaches any stage.

        A later stage must learn how far to trust an earlier one on sites that it has not seen. So each training page is
        read through linear models that were fitted without its own fold too.
        """
        drawn = [sample for sample in self.drawn if sample.page.fold not in left_out and len(sample.rows)]
        used = [sample.page for sample in drawn]
        model = self.segment_stage(left_out)
        without = {fold: self.segment_stage(left_out | {fold}) for fold in sorted({page.fold for page in used})}

        def features(of: Sequence[pages.Page] = used, leaving_out: Sequence[list[int]] = ()) -> list[core.Features]:
            paths = {fold: model.write(self.scratch / f"without-{fold}.bin") for fold, model in without.items()}
            return core.features(of, [paths[page.fold] for page in of], leaving_out)

        tokens = [(page, found.tokens) for page, found in zip(used, features(), strict=True)]
        model = model.then(linear.fit_kinds(tokens))
        for fold in without:
            without[fold] = without[fold].then(linear.fit_kinds([pair for pair in tokens if pair[0].fold != fold]))

        found = features()
        small = [(sample.page, sample.miniature) for sample in drawn if sample.miniature]
        in_small = features([page for page, _ in small], [miniature.without for _, miniature in small])
        parts: list[tuple[samples.Sample | Miniature, core.Features]] = list(zip(drawn, found, strict=True))
        # Leaving out a segment can join its neighbours into one, and the labels then no longer fit.
        parts += [(cut, page) for (_, cut), page in zip(small, in_small, strict=True) if len(page.columns) == cut.size]
        rows = network.Rows(
            np.concatenate([page.columns[part.rows] for part, page in parts]),
            np.concatenate([part.targets for part, _ in parts]),
            np.concatenate([part.weights for part, _ in parts]),
        )
        titles = linear.fit_titles([(page, each.titles) for page, each in zip(used, found, strict=True)])
        return model.then(network.fit(rows, self.seed)).then(titles).then("\n".join(found[0].names).encode())


def cross_validate(trainer: Trainer, out: Path) -> None:
    """Writes each page's result, from a model that never saw its site, as `pagelens extract --json` would."""
    out.mkdir(parents=True, exist_ok=True)
    for fold in range(FOLDS):
        print(f"fold {fold + 1} of {FOLDS}", file=sys.stderr)
        trainer.fit(frozenset({fold})).write(out / f"fold-{fold}.bin")
    write_results([sample.page for sample in trainer.drawn], out)


def write_results(held_out: Sequence[pages.Page], out: Path) -> None:
    results = core.extract(held_out, [out / f"fold-{page.fold}.bin" for page in held_out], {"format": "text"})
    for folder in {page.folder for page in held_out}:
        lines = [
            json.dumps({"source": str(page.path), **result}) + "\n"
            for page, result in zip(held_out, results, strict=True)
            if page.folder == folder
        ]
        (out / f"{folder.resolve().name}.jsonl").write_text("".join(lines), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, help="each holds truth.jsonl and the pages")
    parser.add_argument("--seed", type=int, default=1)
    target = parser.add_mutually_exclusive_group()
    target.add_argument("-o", "--output", type=Path, default=EMBEDDED, help="default: the model that the core embeds")
    target.add_argument(
        "--cross-validate", type=Path, metavar="FOLDER", help="write held-out results there, and no model"
    )
    args = parser.parse_args()

    labelled = [page for folder in args.folders for page in pages.load(folder)]
    with tempfile.TemporaryDirectory() as scratch:
        trainer = Trainer(samples.draw(labelled, args.seed), args.seed, Path(scratch))
        if args.cross_validate:
            cross_validate(trainer, args.cross_validate)
        else:
            path = trainer.fit(frozenset()).write(args.output)
            print(f"wrote {path.stat().st_size} bytes to {path}, from {len(labelled)} pages", file=sys.stderr)


if __name__ == "__main__":
    main()
