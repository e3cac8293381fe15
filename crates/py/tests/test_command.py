import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pagelens


def run(*arguments, stdin=b""):
    # Never the rules or the settings of whoever runs the tests.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PAGELENS_")}
    environment |= {"PYTHONPATH": str(Path(pagelens.__file__).parent.parent), "PAGELENS_RULES": os.devnull}
    command = [sys.executable, "-m", "pagelens", *arguments]
    return subprocess.run(command, input=stdin, capture_output=True, env=environment, check=False)


def test_the_command_reads_standard_input():
    done = run("extract", "-", "--scope", "page", stdin="<p>潮<b>汐</b>".encode())
    assert (done.returncode, done.stdout.decode()) == (0, "潮**汐**\n")


def test_the_command_calls_a_model():
    class Model(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            title = request["messages"][1]["content"].splitlines()[0]
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps({"choices": [{"message": {"content": title}}]}).encode())

    with HTTPServer(("127.0.0.1", 0), Model) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        flags = ["--endpoint", f"http://127.0.0.1:{server.server_port}", "--model", "echo", "--api-key", ""]
        done = run("summarize", "-", *flags, stdin=b"<title>Tides</title><p>High water is at noon.")
    assert (done.returncode, done.stdout) == (0, b'Title: "Tides"\n')


def test_a_wrong_call_exits_with_two():
    done = run("extract", "--no-such-flag")
    assert done.returncode == 2 and b"--no-such-flag" in done.stderr


def test_the_command_and_the_package_have_one_version():
    assert run("--version").stdout.decode().split() == ["pagelens", pagelens.__version__]
