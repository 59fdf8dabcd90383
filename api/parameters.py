"""Parameters as they are typed on a command line, where nothing marks 7157 as a name or as a number."""

import json
import re
from collections.abc import Iterable
from typing import Any

from ppi.errors import InputError

_NAME = r"(?:id|network|symbol|name|aliases)"
_COMPARED = r"(?:[=<>]+|IN)"
# Where a parameter, written here as @, stands for a name, and where for a number.
_AS_NAME = (
    rf"(?:\.{_NAME}\s*{_COMPARED}|[{{,]\s*{_NAME}\s*:|CONTAINS|(?:STARTS|ENDS)\s+WITH|=~)\s*@"
    rf"|@\s*{_COMPARED}\s*\w+\.{_NAME}\b"
)
_AS_NUMBER = r"(?:(?<!<)>=?|<=?|[*/]|\bLIMIT|\bSKIP)\s*@|@\s*(?:<(?!>)|[>*/])"
_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d{1,3})?")
# Left out are 007 and 1e5, since names are spelt so.
_PLAIN_JSON = re.compile(
    r'true|false|null|-?(0|[1-9]\d{0,17})(\.\d+([eE]\d\d?)?)?([eE][+-]\d{1,3})?|".*"|\[.*\]|\{.*\}', re.DOTALL
)


def split_assignments(assignments: Iterable[str]) -> dict[str, str]:
    """The text of each ``KEY=VALUE``."""
    texts: dict[str, str] = {}
    for assignment in assignments:
        key, equals, text = assignment.partition("=")
        key = key.strip().removeprefix("$")
        if not (key and equals):
            raise InputError(f"--param {assignment!r} must have the form KEY=VALUE.")
        if key in texts:
            raise InputError(f"--param {key} is given twice.")
        texts[key] = text
    return texts


def _json(key: str, text: str, *, numbers_as_text: bool = False) -> Any:
    keep = str if numbers_as_text else None
    try:
        return json.loads(text, parse_int=keep, parse_float=keep)
    except (ValueError, RecursionError):
        raise InputError(
            f"""--param {key} is not valid JSON. Write a list as '["a", "b"]', and any text as '"text"'."""
        ) from None


def _typed(key: str, text: str, statement: str) -> Any:
    def used(pattern: str) -> bool:
        return bool(re.search(pattern.replace("@", rf"\${re.escape(key)}\b"), statement, re.IGNORECASE))

    # Clusters alone are numbered.
    if used(_AS_NAME) and not used(
        r":Cluster\s*\{[^}]*\bid\s*:\s*@|\((\w+):Cluster\b[\s\S]*\b\1\.id\W+(IN\s*)?@"
    ):
        structured = text[:1] in '"[' and _PLAIN_JSON.fullmatch(text) and not used(r"=~\s*@")
        return _json(key, text, numbers_as_text=True) if structured else text
    if used(_AS_NUMBER) and _NUMBER.fullmatch(text):
        number = float(text)
        whole = number.is_integer() and abs(number) < 2**53 and "." not in text
        return int(number) if whole else number
    return _json(key, text) if _PLAIN_JSON.fullmatch(text) else text


def typed_parameters(texts: dict[str, str], statement: str) -> dict[str, Any]:
    """Each value with the type that its place in the statement calls for. ``KEY:=JSON`` states a type."""
    return {
        key.removesuffix(":"): _json(key, text) if key.endswith(":") else _typed(key, text, statement)
        for key, text in texts.items()
    }
