"""Reads a page that Playwright drives, and turns references into locators. Playwright itself is yours to install."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Generator
from importlib.resources import files
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar, cast
from weakref import WeakKeyDictionary

from playwright.sync_api import Error

from ._calls import Extractor
from ._schema import Extraction, NoMatchError, Options

if TYPE_CHECKING:
    from playwright import async_api, sync_api
    from typing_extensions import Unpack

__all__ = ["SCRIPT", "locator", "locator_async", "read_page", "read_page_async"]

SCRIPT = files("pagelens").joinpath("snapshot.js").read_text("utf-8")
"""A JavaScript expression to evaluate in a page. Its value has `snapshot`, `elementOf` and `secretElements`."""

_T = TypeVar("_T")
# Work that is written once for both of Playwright's APIs: it yields what each call returns, and is sent its result.
_Steps: TypeAlias = Generator[Any, Any, _T]


@dataclasses.dataclass
class _Tab:
    """What lasts from one read of a tab to the next. The extractor remembers what each list of changes led to."""

    extractor: Extractor = dataclasses.field(default_factory=Extractor)
    next_ref: int = 1


_tabs: WeakKeyDictionary[object, _Tab] = WeakKeyDictionary()


def read_page(page: sync_api.Page, **options: Unpack[Options]) -> Extraction:
    """`pagelens.read_page` for the page as it is now, with its live values, computed visibility and frames.

    `refs` is on unless it or `controls` is turned off.
    """
    return _run(_read_page(page, options))


async def read_page_async(page: async_api.Page, **options: Unpack[Options]) -> Extraction:
    """`read_page` for Playwright's async API."""
    return await _run_async(_read_page(page, options))


def locator(page: sync_api.Page, ref: str) -> sync_api.Locator:
    """The element that a reference such as `e12` names, in whichever frame or shadow root.

    If it has gone, this raises `NoMatchError`.
    """
    return cast("sync_api.Locator", _run(_locator(page, ref)))


async def locator_async(page: async_api.Page, ref: str) -> async_api.Locator:
    """`locator` for Playwright's async API."""
    return cast("async_api.Locator", await _run_async(_locator(page, ref)))


def _read_page(page: Any, options: Options) -> _Steps[Extraction]:
    refs = options.get("refs")
    if refs is None:
        refs = options.get("controls") is not False
    tab = _tabs.setdefault(page, _Tab())
    html, url = yield from _read_frame(page.main_frame, "", refs, tab)
    settled: Options = {**options, "refs": refs, "url": options.get("url") or url}
    return tab.extractor.read_page(html, **settled)


def _locator(page: Any, ref: str) -> _Steps[Any]:
    for frame in _loaded(page.frames):
        if (yield from _unless_gone(frame, _call(frame, "pin", ref))):
            return frame.locator(f'[data-pagelens-ref="{ref}"]')
    raise NoMatchError(f"no element has the reference `{ref}` now; read the page again")


def _read_frame(frame: Any, name: str, refs: bool, tab: _Tab) -> _Steps[tuple[str, str | None]]:
    frames, children = _loaded(frame.child_frames), []
    for child in frames:
        children.append((yield from _unless_gone(child, _element(child))))
    request = {"refs": refs, "nextRef": tab.next_ref, "frame": name, "children": children}
    read = yield from _call(frame, "readFrame", request)
    for element in filter(None, children):
        yield element.dispose()
    tab.next_ref = read["nextRef"]
    # The odd parts are the numbers of frames.
    parts, by_number = re.split(r"<!--frame (\d+)-->", read["html"]), {str(at): it for at, it in enumerate(frames)}
    for at in range(1, len(parts), 2):
        child = by_number.get(parts[at])
        inner = child and (yield from _unless_gone(child, _read_frame(child, f"{name}f{at}", refs, tab)))
        parts[at] = inner[0] if inner else ""
    return "".join(parts), read["url"]


def _call(frame: Any, function: str, argument: object) -> _Steps[Any]:
    """Playwright's own evaluation is exempt from the page's content security policy."""
    return (yield frame.evaluate(f"argument => (\n{SCRIPT}).{function}(argument)", argument))


def _element(frame: Any) -> _Steps[Any]:
    return (yield frame.frame_element())


def _loaded(frames: list[Any]) -> list[Any]:
    """Evaluating in a lazy frame would wait until it is scrolled to."""
    return [frame for frame in frames if frame.url and not frame.is_detached()]


def _unless_gone(frame: Any, steps: _Steps[_T]) -> _Steps[_T | None]:
    """An inner frame may go or navigate while it is read. Its marker is then all that is given of it."""
    try:
        return (yield from steps)
    except Error:
        if frame is frame.page.main_frame:
            raise
        return None


def _run(steps: _Steps[_T]) -> _T:
    result = None
    try:
        while True:
            result = steps.send(result)
    except StopIteration as end:
        return cast(_T, end.value)


async def _run_async(steps: _Steps[_T]) -> _T:
    try:
        call = next(steps)
        while True:
            try:
                result = await call
            except Error as cause:
                call = steps.throw(cause)
            else:
                call = steps.send(result)
    except StopIteration as end:
        return cast(_T, end.value)
