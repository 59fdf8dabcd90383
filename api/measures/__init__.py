"""Every measure, declared once. The help, ``ppi methods`` and the reference page all come from here."""

from ppi.errors import InputError
from ppi.measures import ensemble, expression, hubba, neighbourhood, papers, paths, spectral, weights
from ppi.measures.declaration import Measure

DEFAULT_METHOD = "ensemble"

_FAMILIES = (ensemble, papers, neighbourhood, paths, spectral, weights, expression, hubba)
MEASURES = {measure.name: measure for family in _FAMILIES for measure in family.MEASURES}


def find_measure(name: str) -> Measure:
    """The measure of that name, in any letter case."""
    try:
        return MEASURES[name.strip().lower()]
    except KeyError:
        raise InputError(f"There is no method {name!r}. Choose from: {', '.join(MEASURES)}.") from None
