"""The design lab: simulate any game, and answer balance questions with honest intervals."""

import lazy_loader

# Every worker process imports this package, and should not pay for pandas, scipy and plotly.
# So each name in `__init__.pyi` is imported at its first use.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
