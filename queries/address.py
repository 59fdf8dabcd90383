"""A server's address and credentials."""

from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Address:
    """Where a server is, and how to sign in."""

    uri: str
    username: str
    password: str = field(repr=False)
    database: str | None = None
    home: Path | None = None  # Set for the server that ppi runs itself.
