"""A class's week: hand out lessons and problem sheets, mark what comes back, and hold a tournament."""

import lazy_loader

# Students' processes import this package too, as does a browser, where psutil is missing.
# So each name in `__init__.pyi` is imported at its first use.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
