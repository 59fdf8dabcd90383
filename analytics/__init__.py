"""Tables and arrays to measures, models and metrics. Knows no database and no files.

The submodules listed in ``__init__.pyi`` load on first use, so that declaring a measure does not import
numba or scikit-learn.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
