"""`pagelens mcp`, driven by the official Python client. Every URL that is fetched here is this file's own server."""

import asyncio
import json
import re
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from mcp import Client, MCPError, StdioServerParameters

import pagelens

ENVIRONMENT = {"PYTHONPATH": str(Path(pagelens.__file__).parent.parent)}
MANUAL = (Path(__file__).parents[3] / "docs" / "mcp.md").read_text("utf-8")
SECTIONS = [f"<h2>Part {n}</h2><p>{f'Wave {n} rolls in. ' * 12}</p>" for n in range(12)]
WAVES = f"<title>Waves</title><article>{''.join(SECTIONS)}<p id=end>The lighthouse is red.</p></article>"


class Site(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.paths.append(self.path)
        target = self.path.partition("/to/")[2]
        self.send_response(302 if target else 404 if self.path == "/missing" else 200)
        if target:
            self.send_header("Location", target)
        self.send_header("Content-Type", "application/pdf" if self.path == "/pdf" else "text/html")
        self.end_headers()
        self.wfile.write(WAVES.replace("red", f"red, says visitor {len(self.server.paths)}").encode())

    def do_CONNECT(self):
        self.do_GET()

    def log_message(self, *_):
        pass


def start_site():
    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as server:
        server.paths, server.place = [], f"127.0.0.1:{server.server_port}"
        server.url = f"http://{server.place}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


site = pytest.fixture(start_site, name="site")
other = pytest.fixture(start_site, name="other")


def session(talk, *flags, mode="auto", **variables):
    command = StdioServerParameters(
        command=sys.executable, args=["-m", "pagelens", "mcp", *flags], env=ENVIRONMENT | variables
    )

    async def run():
        async with Client(command, mode=mode, read_timeout_seconds=60) as client:
            return await talk(client)

    return asyncio.run(run())


def call(tool, calls, *flags, **variables):
    async def talk(client):
        return await asyncio.gather(*(client.call_tool(tool, arguments) for arguments in calls))

    return session(talk, *flags, **variables)


def text(result):
    return "\n".join(block.text for block in result.content)


def error(result):
    assert result.is_error, text(result)
    return text(result)


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_both_handshakes_list_the_tools_of_the_manual_and_run_its_examples(mode):
    examples = [json.loads(line) for line in MANUAL.splitlines() if line.startswith('{"name"')]

    async def talk(client):
        with pytest.raises(MCPError, match="read_page or digest"):
            await client.call_tool("read_file", {})
        return (await client.list_tools()).tools, [await client.call_tool(**example) for example in examples]

    tools, results = session(talk, mode=mode)
    assert [(tool.name, tool.annotations.read_only_hint) for tool in tools] == [("read_page", True), ("digest", True)]
    assert all(f"`{name}`" in MANUAL for tool in tools for name in tool.input_schema["properties"])
    assert [(result.is_error, "noon" in text(result)) for result in results] == [(False, True)] * 2


def test_read_page_gives_what_the_library_gives():
    url = "https://example.com/waves"
    calls = [{}, {"selector": "#end"}, {"max_chars": 500, "query": "lighthouse"}, {"scope": "page", "links": "text"}]
    results = call("read_page", [{"html": WAVES, "url": url, "cursor": "", **options} for options in calls])
    for options, result in zip(calls, results, strict=True):
        expected = pagelens.read_page(WAVES, url=url, header="source", **options).content
        assert text(result) == result.structured_content["content"] == expected
        assert "The lighthouse is red." in expected


def test_cursors_read_all_of_a_page_that_changes_meanwhile(site):
    async def talk(client):
        parts, cursor = [], None
        while cursor or not parts:
            result = await client.call_tool("read_page", {"url": site.url, "max_chars": 800, "cursor": cursor})
            cursor = result.structured_content["next_cursor"]
            assert len(text(result)) <= 800 and (cursor or "") in text(result)
            parts.append(text(result))
        return "".join(parts), await client.call_tool("read_page", {"url": site.url})

    whole, fresh = session(talk, "--allow-private")
    assert re.findall(r"Part (\d+)", whole) == [str(n) for n in range(12)]
    assert "visitor 1" in whole and "visitor 2" in text(fresh)


def test_the_outline_and_warnings_are_in_the_text():
    outlined, shell = call("read_page", [{"html": WAVES, "outline": True}, {"html": "<script>go()</script>"}])
    [selector] = re.findall(r"- Part 3 .*selector: (.*)", text(outlined))
    assert pagelens.extract(WAVES, selector=selector).content.startswith("## Part 3")
    assert "Warning: " in text(shell)


def test_a_long_outline_is_cut_inner_levels_first_and_says_so():
    def part(number, sections):
        return f"<section><h2>Part {number}</h2>{'<h3>Wave</h3><p>It rolls in.' * sections}</section>"

    pages = [
        "".join(part(number, 5) for number in range(30)),
        "".join(f"<p id=p{number}><h2 id=h{number}>A</h2>" for number in range(3000)),
        f"<h2>{'潮汐 ' * 50}</h2><p>It rolls in." * 90,
        WAVES,
    ]
    options = {"outline": True, "scope": "page", "max_chars": 500}
    nested, flat, wordy, short = call("read_page", [{"html": html, **options} for html in pages])
    for result in nested, flat, wordy, short:
        listed, fields = result.content[-1].text, result.structured_content
        assert len(listed) <= 8000 and 0 < len(fields["outline"]) <= 100
        assert re.findall("selector: (.*)", listed) == [region["selector"] for region in fields["outline"]]
        assert ("[… outline cut" in listed) == fields["outline_truncated"] == (result is not short)
    assert re.findall(r"- Part (\d+)", text(nested)) == [str(number) for number in range(30)]
    assert wordy.structured_content["outline"][0]["heading"] == "潮汐 " * 40 + "…"

    last = nested.structured_content["outline"][-1]["selector"]
    [inside] = call("read_page", [{"html": pages[0], "outline": True, "selector": last}])
    assert [region["heading"] for region in inside.structured_content["outline"]] == ["Part 29"] + ["Wave"] * 5


def test_long_metadata_is_cut():
    words = "潮汐 " * 50_000
    html = f'<meta name=description content="{words}"><meta property=og:site_name content="{words}">{WAVES}'
    [result] = call("read_page", [{"html": html, "max_chars": 500}])
    assert result.structured_content["description"] == words[:500] + "…"
    assert len(json.dumps(result.structured_content, ensure_ascii=False)) < 2500


def test_failures_are_results_that_name_cause_and_remedy(site):
    cases = [
        ({}, "give `url`"),
        ({"path": "a.html"}, "no argument `path`; use one of"),
        ({"html": WAVES, "rules": "rules.json"}, "no argument `rules`"),
        ({"html": 1}, "`html` must be a string"),
        ({"url": site.url + "/unasked", "max_chars": 10}, "`max_chars` must be from 500 to 50000"),
        ({"html": WAVES, "selector": ".none"}, "no_match: .*omit it"),
        ({"html": WAVES, "cursor": "nonsense"}, "invalid_cursor: "),
        ({"url": site.url + "/missing"}, "404 Not Found; check the URL"),
        ({"url": site.url + "/pdf"}, "application/pdf, not HTML; use another tool"),
    ]
    results = call("read_page", [arguments for arguments, _ in cases], "--allow-private")
    for (_, pattern), result in zip(cases, results, strict=True):
        assert re.search(pattern, error(result)) and "--" not in text(result)
    assert "/unasked" not in site.paths


def test_digest_reads_the_rest_when_a_page_fails(site):
    pages = [{"html": "<title>Tides</title><p>High water is at noon."}]
    mixed, none, empty, many = call(
        "digest",
        [
            {"urls": [site.url + "/missing", site.url], "pages": pages, "max_chars": 900},
            {"urls": [site.url + "/missing"]},
            {},
            {"pages": pages * 51},
        ],
        "--allow-private",
    )
    content = mixed.content[0].text
    assert not mixed.is_error and len(content) <= 900
    assert re.findall("Source: (.*)", content) == [site.url + "/", "page 3"]
    assert f"Not read: {site.url}/missing: the server answered 404" in text(mixed)
    assert "404" in error(none) and "from 1 to 50" in error(empty) and "not 51" in error(many)


def test_loopback_is_refused_however_it_is_spelled(site):
    hosts = ["127.0.0.1", "localhost", "2130706433", "0x7f.1", "0177.0.0.1", "127.1", "[::ffff:127.0.0.1]"]
    urls = [f"http://{host}:{site.server_port}/" for host in hosts]
    for result in call("read_page", [{"url": url} for url in urls]):
        assert re.match("refused_address: .*a loopback address.*--allow-private", error(result))
    [digest] = call("digest", [{"urls": urls}])
    assert error(digest).count("a loopback address") == len(urls)
    assert site.paths == []


def test_each_redirect_is_vetted(site, other):
    calls = [{"url": f"{site.url}/to/{site.url}/to/{target.url}/end"} for target in (site, other)]
    allowed, refused = call("read_page", calls, "--allow", site.place)
    assert "lighthouse" in text(allowed) and error(refused).startswith("refused_address")
    assert other.paths == []


def test_no_proxy_is_asked_to_resolve_names(site, other):
    proxies = dict.fromkeys(["ALL_PROXY", "HTTP_PROXY", "http_proxy"], other.url)
    [result] = call("read_page", [{"url": site.url}], "--allow", other.place, **proxies)
    assert error(result).startswith("refused_address") and site.paths == other.paths == []


def test_no_local_file_is_read(site, tmp_path):
    page, rules = tmp_path / "secret.html", tmp_path / "rules.json"
    page.write_text("<p>The safe's code is 4711.")
    rules.write_text(json.dumps({"version": 1, "rules": [{"site": "127.0.0.1", "selector": "#end"}]}))
    urls = [str(page), page.as_uri(), f"{site.url}/to/{page.as_uri()}"]
    calls = [{"url": url} for url in [site.url, *urls]]
    unruled, *files = call("read_page", calls, "--allow-private", PAGELENS_RULES=str(rules))
    assert "Part 0" in text(unruled)
    for result in files + call("digest", [{"urls": urls}], "--allow-private"):
        assert "No local file is read" in error(result) and "safe's code" not in text(result)


def test_the_server_ends_quietly_with_its_input():
    command = [sys.executable, "-m", "pagelens", "mcp"]
    done = subprocess.run(command, input=b"", capture_output=True, env=ENVIRONMENT, check=False)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
