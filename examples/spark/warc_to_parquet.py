"""Turns WARC files into a Parquet table of Markdown, on Spark. A page that fails is a row with an error.

    spark-submit warc_to_parquet.py OUTPUT ARCHIVE...

An archive is a path that every executor can see, or a URI that Arrow opens (s3://, gs://, hdfs://). `@FILE` stands for
the archives that FILE lists, one a line.
"""

# Spark is too large to install just for type checks.
# mypy: disable-error-code="import-not-found, import-untyped"

import argparse
import json
import shutil
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from pyarrow.fs import FileSystem
from pyspark.sql import SparkSession

# The Python package's own command, which reads WARC. One thread, since Spark already runs a task on every core.
COMMAND = ["-m", "pagelens", "extract", "-", "--from", "warc", "--json", "--jobs", "1", "--quiet"]
SCHEMA = """
    archive string, record long, url string, content string,
    title string, author string, published string, site string, language string, kind string,
    warnings array<struct<code: string, message: string>>, error struct<code: string, message: string>
"""


def copy(archive: str, pipe: IO[bytes]) -> None:
    # pagelens stops reading at a damaged record, and reports it.
    with suppress(BrokenPipeError), pipe:
        filesystem, path = FileSystem.from_uri(archive)
        with filesystem.open_input_stream(path, compression=None) as stream:
            shutil.copyfileobj(stream, pipe)


def read_archive(archive: str) -> Iterator[dict[str, Any]]:
    """Streams one archive's rows. Bad pages and damage are rows; trouble with storage raises, for Spark to retry."""
    command = [sys.executable, *COMMAND]
    with (
        ThreadPoolExecutor(1) as thread,
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as pagelens,
    ):
        assert pagelens.stdin and pagelens.stdout
        copied = thread.submit(copy, archive, pagelens.stdin)
        expected_status = 0
        for line in pagelens.stdout:
            row = json.loads(line)
            expected_status |= "error" in row
            yield row | {"archive": archive, "record": int(row["source"].removeprefix("-#"))}
        copied.result()
    if pagelens.returncode != expected_status:
        raise subprocess.CalledProcessError(pagelens.returncode, command)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, fromfile_prefix_chars="@", formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("output", help="the folder for the Parquet table, which must not exist")
    parser.add_argument("archives", nargs="+")
    arguments = parser.parse_args()
    archives = [name if "://" in name else str(Path(name).absolute()) for name in arguments.archives if name]

    spark = SparkSession.builder.appName("pagelens").getOrCreate()
    rows = spark.sparkContext.parallelize(archives, len(archives)).flatMap(read_archive)
    spark.createDataFrame(rows, SCHEMA).write.parquet(arguments.output)
    spark.read.parquet(arguments.output).groupBy("error.code").count().show()
    spark.stop()


if __name__ == "__main__":
    main()
