"""Writing a file whole or not at all."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ppi.errors import InputError


@contextmanager
def replacing(target: str | os.PathLike[str]) -> Iterator[Path]:
    """Yield a new file beside ``target``, which takes its place if the block succeeds.

    The new file is made on entry, so a path that cannot be written is refused before any slow work.
    """
    path = Path(target).expanduser().resolve()
    if path.exists() and not path.is_file():
        raise InputError(f"Cannot write {target}: it is not an ordinary file. Give the name of a file.")
    draft = path.with_name(f".ppi-{secrets.token_hex(6)}.part")
    try:
        draft.touch(exist_ok=False)
    except OSError as error:
        raise InputError(f"Cannot write {target}: {error.strerror}. Check the folder.") from error
    try:
        if path.exists():
            draft.chmod(path.stat().st_mode)
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
