import os
import subprocess
import sys
from pathlib import Path

import pagelens


def run(*arguments, stdin=b""):
    environment = {**os.environ, "PYTHONPATH": str(Path(pagelens.__file__).parent.parent)}
    command = [sys.executable, "-m", "pagelens", *arguments]
    return subprocess.run(command, input=stdin, capture_output=True, env=environment, check=False)


def test_the_command_reads_standard_input():
    done = run("extract", "-", "--scope", "page", stdin="<p>潮<b>汐</b>".encode())
    assert (done.returncode, done.stdout.decode()) == (0, "潮**汐**\n")


def test_a_wrong_call_exits_with_two():
    done = run("extract", "--no-such-flag")
    assert done.returncode == 2 and b"--no-such-flag" in done.stderr


def test_the_command_and_the_package_have_one_version():
    assert run("--version").stdout.decode().split() == ["pagelens", pagelens.__version__]
