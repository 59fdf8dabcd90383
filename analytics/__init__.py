"""Tables and arrays to measures, models and metrics. Knows no database and no files.

Submodules load on first use, so that declaring a measure does not import numba or scikit-learn.
"""

from importlib import import_module
from types import ModuleType


def __getattr__(name: str) -> ModuleType:
    if name.startswith("_"):
        raise AttributeError(name)
    return import_module(f"{__name__}.{name}")
