"""``--set`` for the commands that read a file after the load, so that the readers' remedies hold there."""

from collections import Counter
from pathlib import Path
from typing import Annotated, Any

import typer

from ppi.cli.load import parse_setting
from ppi.errors import InputError

FileSettings = Annotated[
    list[str] | None,
    typer.Option(
        "--set", metavar="ROLE.SETTING=VALUE", help="Override how a file is read, as for `ppi load`."
    ),
]


def with_settings(files: list[tuple[str, Path | None]], texts: list[str] | None) -> list[Any]:
    """Each path of these pairs of role and path, with the settings for ``role`` or for ``role.NUMBER``."""
    sources = [None if path is None else dict[str, Any](path=path) for _, path in files]
    addressed, seen = dict[str, list[dict[str, Any]]](), Counter[str]()
    for (role, _), source in zip(files, sources, strict=True):
        if source is not None:
            seen[role] += 1
            addressed.setdefault(role, []).append(source)
            addressed[f"{role}.{seen[role]}"] = [source]
    for address, value in map(parse_setting, texts or []):
        target, _, key = address.rpartition(".")
        if target not in addressed:
            raise InputError(
                f"--set {address} names no file of this command. Roles: {', '.join(seen) or 'none'}."
            )
        for source in addressed[target]:
            source[key] = value
    return sources
