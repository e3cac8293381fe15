"""The classes that are not generated."""

import dataclasses
from typing import Any, ClassVar, NamedTuple, TypeAlias

# Enough to recognise a text, and short enough for a line of a terminal.
_SHOWN_CHARS = 60
_SHOWN_ITEMS = 3

Html: TypeAlias = str | bytes | bytearray | memoryview
"""A page: text, or bytes in any encoding."""


class Page(NamedTuple):
    """One page of many, with an address and an encoding that replace the call's own."""

    html: Html
    url: str | None = None
    encoding: str | None = None


class PagelensError(Exception):
    """The base of every error that pagelens raises. The message names the cause and the remedy."""

    code: ClassVar[str]
    """A stable name for the kind of error, the same in every language."""


@dataclasses.dataclass(frozen=True, slots=True, repr=False)
class Record:
    """The base of every result."""

    def to_dict(self) -> dict[str, Any]:
        """Every field, as plain data that `json.dumps` takes."""
        return dataclasses.asdict(self)

    def __repr__(self) -> str:
        values = ((field.name, getattr(self, field.name)) for field in dataclasses.fields(self))
        shown = (f"{name}={_brief(value)}" for name, value in values if value not in (None, [], {}))
        return f"{type(self).__name__}({', '.join(shown)})"


def _brief(value: object) -> str:
    if isinstance(value, str) and len(value) > _SHOWN_CHARS:
        return f"{value[:_SHOWN_CHARS]!r}..."
    if isinstance(value, list) and len(value) > _SHOWN_ITEMS:
        return f"[{value[0]!r}, ... {len(value) - 1} more]"
    return repr(value)
