"""Fits the content model to folders of labelled pages, or cross-validates it by site."""

import argparse
import json
import sys
import tempfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

import confidence
import core
import linear
import network
import pages
import samples
from miniatures import Miniature
from model_file import Model
from pages import FOLDS, Page
from scores import TEXT, WITHOUT_TITLE

EMBEDDED = Path(__file__).parents[1] / "crates/extract-core/src/score/model.bin"


LeftOut = frozenset[int]
# A page, the segments to leave out of it, and those whose columns are wanted.
Part = tuple[Page, list[int], list[int]]


class Trainer:
    """Fits several models side by side, each without some folds, so that a page is parsed once for all of them.

    No page of the folds left out reaches any stage. A later stage must learn how far to trust an earlier one on sites
    that it has not seen. So each training page is read through linear models that were fitted without its own fold too.
    """

    def __init__(self, drawn: Sequence[samples.Sample], wanted: Sequence[LeftOut], seed: int, scratch: Path) -> None:
        self.drawn = [sample for sample in drawn if len(sample.rows)]
        self.wanted, self.seed, self.scratch = wanted, seed, scratch
        self.segment_stage = cache(self._segment_stage)
        # By a wanted model and a fold: the earlier stages, fitted without that fold too.
        self.readers = {(folds, own): self.segment_stage(folds | {own}) for folds in wanted for own in range(FOLDS)}

    def _segment_stage(self, left_out: LeftOut) -> Model:
        used = [sample for sample in self.drawn if sample.page.fold not in left_out]
        return Model().then(linear.fit_segments(used or self.drawn))

    def read(self, parts: Sequence[Part]) -> list[dict[LeftOut, core.Features]]:
        """For each page, without some segments and with the columns of some: its features for each model it trains."""
        paths = {key: model.write(self.scratch / f"{n}.bin") for n, (key, model) in enumerate(self.readers.items())}
        users = [[folds for folds in self.wanted if page.fold not in folds] for page, _, _ in parts]
        requests = [
            core.Request(page.path, [paths[folds, page.fold] for folds in own], without, rows)
            for (page, without, rows), own in zip(parts, users, strict=True)
        ]
        return [dict(zip(own, found, strict=True)) for own, found in zip(users, core.features(requests), strict=True)]

    def fit_kinds(self) -> dict[LeftOut, Model]:
        whole: list[Part] = [(sample.page, [], []) for sample in self.drawn]
        small: list[Part] = [(sample.page, sample.miniature.without, []) for sample in self.drawn if sample.miniature]
        read = [list(zip([page for page, _, _ in parts], self.read(parts), strict=True)) for parts in (whole, small)]

        def fit(folds: LeftOut, left_out: LeftOut) -> bytes:
            tokens = ([(page, each[folds].tokens) for page, each in part if page.fold not in left_out] for part in read)
            return linear.fit_kinds(*tokens)

        for folds, own in self.readers:
            self.readers[folds, own] = self.readers[folds, own].then(
                fit(folds, folds | {own}) if own not in folds else b""
            )
        return {folds: self.segment_stage(folds).then(fit(folds, folds)) for folds in self.wanted}

    def fit(self) -> dict[LeftOut, Model]:
        models = self.fit_kinds()
        whole = self.read([(sample.page, [], sample.rows.tolist()) for sample in self.drawn])
        small = [(sample.page, sample.miniature) for sample in self.drawn if sample.miniature]
        in_small = self.read([(page, cut.without, cut.rows.tolist()) for page, cut in small])
        for folds in self.wanted:
            found = [(sample, each[folds]) for sample, each in zip(self.drawn, whole, strict=True) if folds in each]
            cuts = [(cut, each[folds]) for (_, cut), each in zip(small, in_small, strict=True) if folds in each]
            # Leaving out a segment can join its neighbours into one, and the labels then no longer fit.
            parts: list[tuple[samples.Sample | Miniature, core.Features]] = [*found]
            parts += [(cut, features) for cut, features in cuts if features.size == cut.size]
            rows = network.Rows(
                np.concatenate([features.columns for _, features in parts]),
                np.concatenate([part.targets for part, _ in parts]),
                np.concatenate([part.weights for part, _ in parts]),
            )
            titles = linear.fit_titles([(sample.page, features.titles) for sample, features in found])
            models[folds] = models[folds].then(network.fit(rows, self.seed)).then(titles)
        return self.finish(models)

    def finish(self, models: dict[LeftOut, Model]) -> dict[LeftOut, Model]:
        """Adds the confidence, fitted to what the other models make of sites that they never saw, and the checksum."""
        paths = [models[frozenset({fold})].write(self.scratch / f"fold-{fold}.bin") for fold in range(FOLDS)]
        read = [sample.page for sample in self.drawn if "text" in sample.page.truth]
        results = list(zip(read, core.extract(read, [paths[page.fold] for page in read], TEXT), strict=True))
        for folds, model in models.items():
            model = model.then(confidence.fit([(page, result) for page, result in results if page.fold not in folds]))
            models[folds] = model.then(core.checksum(model.write(self.scratch / "last.bin")))
        return models


def write_results(held_out: Sequence[Page], out: Path) -> None:
    """Writes each page's result, from the model that never saw its site, as `pagelens extract --json` would."""
    for name in {page.set for page in held_out}:
        own = [page for page in held_out if page.set == name]
        for ending, title in {"": True, **({".no-title": False} if name in WITHOUT_TITLE else {})}.items():
            results = core.extract(own, [out / f"fold-{page.fold}.bin" for page in own], {**TEXT, "title": title})
            lines = (
                json.dumps({"source": str(p.path), **result}) + "\n" for p, result in zip(own, results, strict=True)
            )
            (out / f"{name}{ending}.jsonl").write_text("".join(lines), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, help="each holds truth.jsonl and the pages")
    parser.add_argument(
        "--weight", nargs="+", default=[], metavar="SET=N", help="count each page of that folder N times"
    )
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("-o", "--output", type=Path, help="default: the model that the core embeds")
    parser.add_argument(
        "--cross-validate",
        type=Path,
        metavar="FOLDER",
        help="write held-out results there, and a model only with --output",
    )
    args = parser.parse_args()

    weights = {name: float(number) for name, number in (given.split("=") for given in args.weight)}
    labelled = [page for folder in args.folders for page in pages.load(folder, weights.pop(folder.name, 1.0))]
    if weights:
        parser.error(f"--weight names {', '.join(weights)}, which is not among the folders")
    wanted = [frozenset[int](), *(frozenset({fold}) for fold in range(FOLDS))]
    with tempfile.TemporaryDirectory() as scratch:
        models = Trainer(samples.draw(labelled, args.seed), wanted, args.seed, Path(scratch)).fit()
    if args.cross_validate:
        args.cross_validate.mkdir(parents=True, exist_ok=True)
        for fold in range(FOLDS):
            models[frozenset({fold})].write(args.cross_validate / f"fold-{fold}.bin")
        write_results(labelled, args.cross_validate)
    if args.output or not args.cross_validate:
        path = models[frozenset()].write(args.output or EMBEDDED)
        print(f"wrote {path.stat().st_size} bytes to {path}, from {len(labelled)} pages", file=sys.stderr)


if __name__ == "__main__":
    main()
