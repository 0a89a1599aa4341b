"""Live pictures. Each public module here holds one explorer, made by a function of its name."""

import pkgutil
from collections.abc import Callable
from importlib import import_module

from ordteach.explore._live import Live
from ordteach.explore._record import Choice, Explorer, Slider

_NAMES = [module.name for module in pkgutil.iter_modules(__path__) if module.name[0] != "_"]
_FACTORIES = {name: getattr(import_module(f"{__name__}.{name}"), name) for name in _NAMES}
# Importing a module binds its name here; learners want the function instead.
globals().update(_FACTORIES)

__all__ = ["Choice", "Explorer", "Live", "Slider", "catalog", *_NAMES]


def catalog() -> dict[str, Callable[..., Live]]:
    """Every explorer by name. Each can be called with no argument."""
    return dict(_FACTORIES)
