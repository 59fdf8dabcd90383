"""The folders named by ``PPI_HOME``, ``PPI_CACHE`` and ``PPI_DATA``."""

import os
from pathlib import Path

import platformdirs


def _from_environment(variable: str) -> Path | None:
    value = os.environ.get(variable)
    return Path(value).expanduser().absolute() if value else None


def home() -> Path:
    """The local database and its password."""
    return _from_environment("PPI_HOME") or platformdirs.user_data_path("ppi")


def cache() -> Path:
    """Whatever can be fetched or built again."""
    return _from_environment("PPI_CACHE") or platformdirs.user_cache_path("ppi")


def data() -> Path | None:
    """A copy of the public data sets, read instead of downloading."""
    return _from_environment("PPI_DATA")
