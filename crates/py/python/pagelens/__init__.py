"""Turns any web page into the Markdown a language model should read.

>>> import pagelens
>>> pagelens.extract("<p>High water is at <b>noon</b>.</p>").content
'High water is at **noon**.'
"""

from . import _calls, _schema
from ._base import Html, Page, PagelensError
from ._calls import *
from ._native import VERSION as _VERSION
from ._schema import *

__version__: str = _VERSION

__all__ = ["Html", "Page", "PagelensError"]
__all__ += _calls.__all__
__all__ += _schema.__all__

# Tracebacks and pickles name the classes by their public path.
for _name in __all__:
    if getattr(globals()[_name], "__module__", "").startswith("pagelens."):
        globals()[_name].__module__ = __name__
