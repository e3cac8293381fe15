"""Each adapter in the real framework."""

import asyncio
import gzip
import pickle
import re
import socket
import threading
from pathlib import Path

import pytest
from datatrove.data import Document as TroveDocument
from langchain_core.documents import Document
from llama_index.core import SimpleDirectoryReader
from llama_index.core.schema import MetadataMode

import pagelens
from pagelens.datatrove import PagelensExtractor
from pagelens.langchain import PagelensLoader, PagelensTransformer
from pagelens.llama_index import PagelensReader

ROOT = Path(__file__).parents[3]
PAGE = """<title>Tides</title><meta name=keywords content="sea, moon"><nav><a href=/>Home</a></nav>
<article><h1>Tides</h1>
<h2 id=neap>Neap</h2><p>The range is at its smallest when the sun and the moon pull at <a href=angles>right angles</a>.
<h2 id=spring>Spring</h2><p>The range is at its largest when they are in line, at new moon and at full moon.
</article>"""
SHELL = "<!doctype html><title>App</title><script src=app.js></script><div id=root></div>"


def is_flat(metadata):
    return all(isinstance(value, str | int | float) for value in metadata.values())


def test_the_loader_reads_files_folders_and_addresses(tmp_path, served):
    (tmp_path / "site/a.html").write_text(PAGE)
    (tmp_path / "site/b.HTM.gz").write_bytes(gzip.compress(PAGE.encode()))
    (tmp_path / "site/notes.txt").write_text("No page")
    loader = PagelensLoader(iter([tmp_path / "site", f"{served}a.html"]))
    first, second, fetched = loader.load()
    assert first.page_content == second.page_content == pagelens.extract(PAGE).content
    assert (first.id, first.metadata["title"], first.metadata["tags"]) == (
        str(tmp_path / "site/a.html"),
        "Tides",
        "sea, moon",
    )
    assert f"({served}angles)" in fetched.page_content and fetched.metadata["source"] == f"{served}a.html"
    assert is_flat(fetched.metadata) and asyncio.run(loader.aload()) == [first, second, fetched]


def test_an_address_is_encoded_and_a_download_that_breaks_off_is_an_error(tmp_path, served):
    (tmp_path / "site/marée haute.html").write_text(PAGE)
    assert PagelensLoader(f"{served}marée haute.html").load()[0].metadata["title"] == "Tides"

    def answer():
        with server.accept()[0] as connection:
            connection.recv(1 << 16)
            connection.sendall(b"HTTP/1.1 200 OK\r\nContent-Length: 5000\r\n\r\n<p>High water is at 1")

    with socket.create_server(("127.0.0.1", 0)) as server, pytest.raises(OSError, match="broke off"):
        threading.Thread(target=answer).start()
        PagelensLoader(f"http://127.0.0.1:{server.getsockname()[1]}/").load()


def test_chunks_have_ids_that_last_and_differ_between_files(tmp_path):
    paths = [tmp_path / "a.html", tmp_path / "b.html"]
    for path in paths:
        path.write_text(PAGE)
    documents = PagelensLoader(paths, chunks=True, max_chars=150).load()
    assert [document.metadata["url"] for document in documents] == ["#neap", "#spring"] * 2
    assert documents[1].metadata["headings"] == "Tides > Spring" and documents[0].metadata["index"] == 0
    assert len({document.id for document in documents}) == 4
    assert PagelensLoader(paths[0], chunks=True, max_chars=150).load() == documents[:2]


def test_a_page_that_fails_is_raised_or_logged_and_an_empty_one_is_logged(tmp_path, caplog):
    (tmp_path / "shell.html").write_text(SHELL)
    (tmp_path / "paper.html").write_bytes(b"%PDF-1.7\n")
    with pytest.raises(pagelens.NotHtmlError):
        PagelensLoader(tmp_path).load()
    assert PagelensLoader([tmp_path, "missing.html"], chunks=True, continue_on_failure=True).load() == []
    assert all(words in caplog.text for words in ["paper.html: the input is not HTML", "JavaScript", "missing.html"])
    with pytest.raises(pagelens.InvalidOptionError):
        PagelensLoader(tmp_path, maxChars=9)


def test_the_transformer_keeps_a_documents_metadata_and_resolves_links_against_its_source():
    given = Document(PAGE, metadata={"source": "https://example.com/t/", "title": "Mine"}, id="7")
    [whole] = PagelensTransformer().transform_documents([given])
    assert "(https://example.com/t/angles)" in whole.page_content and given.page_content == PAGE
    assert (whole.id, whole.metadata["title"], whole.metadata["kind"]) == ("7", "Mine", pagelens.extract(PAGE).kind)
    chunks = asyncio.run(PagelensTransformer(chunks=True, max_chars=180).atransform_documents([given]))
    assert [chunk.id for chunk in chunks] == [
        c.id for c in pagelens.chunks(PAGE, url="https://example.com/t/", max_chars=180)
    ]
    assert chunks[1].metadata["url"] == "https://example.com/t/#spring"


def test_the_reader_embeds_only_the_title_and_headings_and_serves_as_a_file_extractor(tmp_path):
    (tmp_path / "a.html").write_text(PAGE)
    reader = PagelensReader(chunks=True, max_chars=150)
    documents = reader.load_data(tmp_path / "a.html")
    assert (
        documents[1].get_content(MetadataMode.EMBED).startswith("title: Tides\nheadings: Tides > Spring\n\n## Spring")
    )
    assert [document.id_ for document in documents] == [document.id_ for document in reader.load_data([tmp_path])]
    [document] = SimpleDirectoryReader(tmp_path, file_extractor={".html": PagelensReader()}).load_data()
    assert document.text == pagelens.extract(PAGE).content
    assert (document.metadata["file_name"], document.metadata["title"]) == ("a.html", "Tides")


def test_the_extractor_pickles_and_counts_what_it_drops():
    step = pickle.loads(pickle.dumps(PagelensExtractor()))
    pages = [PAGE, SHELL, "%PDF-1.7\n"]
    [kept] = step(
        TroveDocument(page, id=str(n), metadata={"url": "https://example.com/t/"}) for n, page in enumerate(pages)
    )
    assert "(https://example.com/t/angles)" in kept.text and kept.metadata["title"] == "Tides"
    counts = [step.stats[name].total for name in ("total", "forwarded", "dropped_javascript_shell", "dropped_not_html")]
    assert counts == [3, 1, 1, 1]
    assert step.extract(PAGE) == pagelens.extract(PAGE).content


def test_the_examples_in_the_manual_run(monkeypatch):
    monkeypatch.chdir(ROOT)
    examples = re.findall(r"```python\n(.*?)```", (ROOT / "docs/adapters.md").read_text("utf-8"), re.DOTALL)
    assert len(examples) == 4
    for example in examples:
        exec(example, {})
