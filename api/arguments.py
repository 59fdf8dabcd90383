"""The forms in which the API's functions take their arguments."""

from collections.abc import Iterable


def listed(names: str | Iterable[str] | None) -> list[str]:
    """One name, several or none, as a list without repeats."""
    return [names] if isinstance(names, str) else list(dict.fromkeys(names or ()))
