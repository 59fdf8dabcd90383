"""The two published models, and the folds that every trained model shares."""

from ppi.measures.cotb import COTB
from ppi.measures.denci import DENCI
from ppi.measures.training import folds

__all__ = ["MEASURES", "folds"]

MEASURES = (COTB, DENCI)
