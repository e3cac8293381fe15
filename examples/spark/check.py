"""Runs warc_to_parquet.py on real Spark in local mode, and checks the table that it writes."""

# Spark is too large to install just for type checks.
# mypy: disable-error-code="import-not-found, import-untyped"

import io
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pyarrow.parquet
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

HERE = Path(__file__).parent
WGET_ARCHIVE = HERE / "../../crates/cli/tests/data/wget.warc.gz"
PAGES = [
    ("text/html; charset=none", b"<p>First"),
    ("text/html", b"%PDF-1.7\n\0\0"),
    ("image/gif", b"GIF89a"),
    ("text/html", b"<p>Last"),
]
# Enough to reach into the last record's page, gzipped or not.
CUT_BYTES = {"cut.warc.gz": 20, "cut.warc": 7}
EXPECTED = {
    "whole.warc.gz": ["First", "not_html", "Last"],
    "cut.warc.gz": ["First", "not_html", "bad_archive"],
    "cut.warc": ["First", "not_html", "bad_archive"],
    "wget.warc.gz": [
        "[Plain](http://127.0.0.1:8471/next)",
        "潮汐表",
        "Chunked and gzipped",
        "Brotli",
        "Zstandard",
        "Moved here",
    ],
}


def archive(gzip: bool) -> bytes:
    out = io.BytesIO()
    writer = WARCWriter(out, gzip=gzip)
    for content_type, body in PAGES:
        http = StatusAndHeaders("200 OK", [("Content-Type", content_type)], protocol="HTTP/1.1")
        writer.write_record(
            writer.create_warc_record(
                "https://example.com/", "response", io.BytesIO(body), len(body), http_headers=http
            )
        )
    return out.getvalue()


def main() -> None:
    files = {name: archive(name.endswith(".gz"))[:-cut] for name, cut in CUT_BYTES.items()}
    files |= {"whole.warc.gz": archive(gzip=True), "wget.warc.gz": WGET_ARCHIVE.read_bytes()}
    spark = {
        "PYSPARK_PYTHON": sys.executable,
        "PYSPARK_SUBMIT_ARGS": "--master local[2] --conf spark.ui.enabled=false pyspark-shell",
        "SPARK_LOCAL_IP": "127.0.0.1",
        # Never the rules of whoever runs the test.
        "PAGELENS_RULES": os.devnull,
    }
    with tempfile.TemporaryDirectory() as folder:
        for name, content in files.items():
            Path(folder, name).write_bytes(content)
        command = [sys.executable, str(HERE.absolute() / "warc_to_parquet.py"), "table", *files]
        subprocess.run(command, cwd=folder, env=os.environ | spark, check=True)
        rows = pyarrow.parquet.read_table(Path(folder, "table")).sort_by("record").to_pylist()
    found = {
        name: [row["content"] or row["error"]["code"] for row in rows if Path(row["archive"]).name == name]
        for name in files
    }
    if found != EXPECTED:
        sys.exit(f"the table holds {found}, not {EXPECTED}")
    print(f"{len(rows)} rows as expected")


if __name__ == "__main__":
    main()
