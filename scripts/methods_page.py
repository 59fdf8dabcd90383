"""Writes the table of docs/methods.md from the measures' declarations."""

import re
from pathlib import Path

import ppi

PAGE = Path(__file__).parent.parent / "docs" / "methods.md"


def table() -> str:
    """The table of methods in Markdown."""
    lines = ["| Method | Needs | Definition | Source |", "|---|---|---|---|"]
    for method, *cells in ppi.methods().itertuples(index=False):
        escaped = (re.sub(r"([*|])", r"\\\1", cell) for cell in cells)
        lines.append(f"| `{method}` | {' | '.join(escaped)} |")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(
        re.sub(r"(?m)^\| Method \|.*\n(\|.*\n)+", lambda _: table(), PAGE.read_text("utf-8")), "utf-8"
    )
