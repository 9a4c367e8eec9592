"""Small Sample: is that shooting number real?"""

from importlib import import_module
from typing import TYPE_CHECKING

from smallsample.errors import SmallSampleError

if TYPE_CHECKING:
    from smallsample.api import fit, forecast, load

__all__ = ["SmallSampleError", "fit", "forecast", "load"]


def __getattr__(name: str) -> object:
    # On first use, so that the command line does not wait for polars.
    if name in __all__:
        return getattr(import_module("smallsample.api"), name)
    raise AttributeError(f"module 'smallsample' has no attribute '{name}'")
