"""Sums a flat profile by stage: `perf report --stdio --sort dso,symbol | python3 benches/speed/stages.py`."""

import re
import sys
from collections import Counter

# The first match counts. Inlined code belongs to the function that it was inlined into.
STAGES = {
    "Kernel: reading files, page faults": r"\[kernel",
    "libc: allocating, copying": r"libc\.so",
    "html5ever's tree builder": r"html5ever::|markup5ever::",
    "`memchr`, for all stages": r"memchr::",
    "Decoding, tokenizer, shortcut, attribute look-ups": r"pagelens::parse::|tendril::|string_cache::|encoding_rs::",
    "Style sheets": r"pagelens::view::css::",
    "Visibility": r"pagelens::view::",
    "Segments": r"pagelens::segment::",
    "Scoring": r"pagelens::score::",
    "Choice": r"pagelens::choose::",
    "Metadata": r"pagelens::metadata::",
    "Blocks and Markdown": r"pagelens::(document|render|budget)::",
    "Shared text functions, standard library, the rest": "",
}

shares: Counter[str] = Counter()
for line in sys.stdin:
    if found := re.match(r"\s*([\d.]+)%", line):
        stage = next(stage for stage, pattern in STAGES.items() if re.search(pattern, line))
        shares[stage] += round(float(found[1]) * 100)
for stage in STAGES:
    print(f"| {stage} | {shares[stage] / shares.total():.0%} |")
