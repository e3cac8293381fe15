import asyncio
import json
import os
import re
import sys
import types
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from playwright.async_api import async_playwright
from playwright.sync_api import sync_playwright

import pagelens
from pagelens.playwright import locator, locator_async, read_page, read_page_async

ROOT = Path(__file__).parents[3]
LAUNCH = {"executable_path": os.environ.get("CHROMIUM") or None, "args": ["--disable-quic"]}
STRICT = {"content-security-policy": "default-src 'none'; frame-src *", "content-type": "text/html"}
# Only a failing test waits this long, however busy the machine.
PATIENCE_MS = 60_000


@pytest.fixture(scope="module")
def page():
    with sync_playwright() as playwright, playwright.chromium.launch(**LAUNCH) as browser:
        page = browser.new_page()
        page.set_default_timeout(PATIENCE_MS)
        yield page


class Shopper:
    """Stands for a model: it is given the conversation, and nothing else of the page."""

    def __init__(self):
        self.chat = self.completions = self
        self.fields = {"Full name": "Mara Quill", "Postcode": "NW31AB", "Prüfziffer": "083"}
        self.fields |= {"Kartennummer": "4111111111111112"}
        self.clicks = ["input:checkbox I accept", "button Place order", "button Place order"]

    def create(self, model, messages):
        self.seen = [message["content"] for message in messages if message["role"] == "user"]
        message = types.SimpleNamespace(content=json.dumps(self.choose(self.seen[-1])))
        return types.SimpleNamespace(choices=[types.SimpleNamespace(message=message)])

    def choose(self, last):
        if placed := re.search(r"\[status (Order \d+ is placed)", last):
            return {"action": "done", "text": placed[1]}
        if re.search(r"^\+ \[dialog .*, modal\]", last, re.M):
            return self.step("click", "button No thanks")
        if wrong := re.search(r"Postcode = (\w+)(\w{3}), invalid\] \[message Put a space", last):
            return self.step("fill", "input:text Postcode", f"{wrong[1]} {wrong[2]}")
        if self.fields:
            name, text = self.fields.popitem()
            return self.step("fill", f"input:text {name}", text)
        return self.step("click", self.clicks.pop(0))

    def step(self, action, words, text=None):
        return {"action": action, "ref": re.search(rf"\[(e\d+) {words}", "\n".join(self.seen))[1], "text": text}


def test_the_agent_in_the_manual_completes_a_checkout(page, monkeypatch):
    [program] = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "agents.md").read_text("utf-8"), re.S)
    assert len(program.splitlines()) <= 30
    shopper, names = Shopper(), {}
    monkeypatch.setitem(sys.modules, "openai", types.SimpleNamespace(OpenAI=lambda: shopper))
    exec(program, names)
    page.set_content((ROOT / "js" / "test" / "checkout.html").read_text("utf-8"))
    assert names["run"](page, "Buy the spoon.", "scripted") == "Order 1042 is placed"
    placed = page.evaluate("placed")
    assert (placed["postcode"], placed["f7"], placed["cvc"]) == ("NW3 1AB", "4111111111111112", "083")
    seen = re.sub(r"changes \w+", "", "\n".join(shopper.seen))
    assert "[dialog Ten per cent off, modal]" in seen and not re.search("4111|083|That failed", seen)


def test_a_frame_of_another_origin_is_read_and_reached_under_a_strict_policy(page):
    bodies = {"outer": "<iframe title=Bank src=//localhost/inner></iframe>", "inner": "<input aria-label=Town>"}
    page.route("**/*", lambda route: route.fulfill(headers=STRICT, body=bodies[route.request.url.split("/")[-1]]))
    page.goto("http://127.0.0.1/outer")
    [ref] = re.findall(r"\[(e\d+) input:text Town\]", read_page(page).content)
    locator(page, ref).fill("Oban")
    read = read_page(page)
    assert f"[{ref} input:text Town = Oban]" in read.content and read.refs[ref] == f'[data-pagelens-ref="{ref}"]'
    assert "[input:text Town = Oban]" in read_page(page, refs=False).content
    page.reload()
    with pytest.raises(pagelens.NoMatchError, match="read the page again"):
        locator(page, ref)


def test_the_async_calls_do_the_same():
    async def click():
        async with async_playwright() as playwright, await playwright.chromium.launch(**LAUNCH) as browser:
            page = await browser.new_page()
            await page.set_content("""<h1>Tides</h1><iframe srcdoc="<button onclick=this.remove()>Go</button>">""")
            before = await read_page_async(page)
            await (await locator_async(page, "e2")).click(timeout=PATIENCE_MS)
            return (await read_page_async(page, since=before.content)).content

    # The sync API keeps an event loop running on this thread.
    with ThreadPoolExecutor() as pool:
        assert pool.submit(asyncio.run, click()).result().endswith("```diff\n- [e2 button Go]\n```")
