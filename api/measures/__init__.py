"""Every measure, declared once. The help, ``ppi methods`` and the reference page all come from here."""

import importlib
import importlib.util

from ppi.errors import InputError
from ppi.measures.declaration import Measure

DEFAULT_METHOD = "ensemble"

_FAMILIES = [
    importlib.import_module(f"ppi.measures.{name}")
    for name in "ensemble papers neighbourhood paths spectral weights expression hubba".split()
    if importlib.util.find_spec(f"ppi.measures.{name}")
]
MEASURES = {measure.name: measure for family in _FAMILIES for measure in getattr(family, "MEASURES", ())}


def find_measure(name: str) -> Measure:
    """The measure of that name, in any letter case."""
    try:
        return MEASURES[name.strip().lower()]
    except KeyError:
        raise InputError(f"There is no method {name!r}. Choose from: {', '.join(MEASURES)}.") from None
