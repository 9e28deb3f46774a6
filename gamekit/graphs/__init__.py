"""Graph algorithms that yield their steps, for any networkx graph, and drawings of those steps."""

import lazy_loader

# Each name in `__init__.pyi` is imported at its first use.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
