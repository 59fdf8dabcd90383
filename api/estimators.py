"""The models as scikit-learn estimators. The measures of the same names fit these very classes."""

from ppi.analytics.models import CotbClassifier, DenciClassifier

__all__ = ["CotbClassifier", "DenciClassifier"]
