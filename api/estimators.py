"""The models as scikit-learn estimators. The methods cotb, denci and ensemble fit these very classes."""

from ppi.analytics.ensemble.learner import EssentialityClassifier
from ppi.analytics.models import CotbClassifier, DenciClassifier

__all__ = ["CotbClassifier", "DenciClassifier", "EssentialityClassifier"]
