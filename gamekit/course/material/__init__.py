"""The gardens, farms and small games that lessons are set on. Each module is imported at its first use."""

from pkgutil import iter_modules

import lazy_loader

__getattr__, _, _ = lazy_loader.attach(__name__, [module.name for module in iter_modules(__path__)])
