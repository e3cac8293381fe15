"""Writes NOTICE: the core's own notice, then the licences of the crates linked into the Python and npm packages.

With --check, fails if NOTICE names other crates than those linked now.
"""

import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).parent.parent
PACKAGES = ["pagelens-py", "pagelens-node", "pagelens-wasm"]
TARGETS = ["x86_64-unknown-linux-gnu", "aarch64-apple-darwin", "x86_64-pc-windows-msvc", "wasm32-unknown-unknown"]
RULE = "-" * 80
LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked", "--quiet"], cwd=ROOT, encoding="utf-8")


def linked_crates() -> dict[tuple[str, str], str]:
    """The licence of each linked crate, by its name and version."""
    selection = [f"--package={name}" for name in PACKAGES] + [f"--target={target}" for target in TARGETS]
    tree = cargo("tree", *selection, "--edges=normal,no-proc-macro", "--prefix=none", "--format={p}|{l}")
    # The project's own crates have a path after their version, and so do not match.
    return {
        (name, version): licence
        for name, version, licence in re.findall(r"^(\S+) v(\S+)\|(.*?)(?: \(\*\))?$", tree, re.M)
    }


def summary(crates: dict[tuple[str, str], str]) -> str:
    lines = sorted({f"  {name}: {licence}\n" for (name, _), licence in crates.items()})
    own = (ROOT / "crates/extract-core/NOTICE").read_text("utf-8")
    heading = (
        "The Python and npm packages link some of these crates. Where a crate offers the Apache License 2.0, it is\n"
    )
    heading += "used under that one, whose text is in LICENSE-APACHE. The other licences and notices follow the list.\n"
    return f"{own}\n{heading}\n{''.join(lines)}\n{RULE}\n"


def licence_texts(crates: dict[tuple[str, str], str]) -> str:
    owners: defaultdict[str, set[str]] = defaultdict(set)
    for package in json.loads(cargo("metadata", "--format-version=1"))["packages"]:
        licence = crates.get((package["name"], package["version"]))
        if licence is None:
            continue
        is_apache = "Apache-2.0" in licence and " AND " not in licence
        for path in sorted(Path(package["manifest_path"]).parent.iterdir()):
            is_needed = "NOTICE" in path.name.upper() or not (is_apache or "APACHE" in path.name.upper())
            if path.is_file() and LICENCE_FILE.match(path.name) and is_needed:
                owners[path.read_text("utf-8").strip()].add(package["name"])
    sections = sorted(f"{', '.join(sorted(names))}\n\n{text}\n" for text, names in owners.items())
    return f"\n{RULE}\n".join(sections)


def main() -> None:
    crates, notice = linked_crates(), ROOT / "NOTICE"
    if "--check" not in sys.argv:
        notice.write_text(summary(crates) + licence_texts(crates), "utf-8")
    elif not notice.read_text("utf-8").startswith(summary(crates)):
        sys.exit("NOTICE is stale; run `python3 scripts/write_notice.py`")


if __name__ == "__main__":
    main()
