"""The bump mapping of 1998-2000, on models of the chips that did it.

A keyword argument is the command line's option of that name: `height_map=` is `--height-map`.
docs/library.md has examples.
"""

from ._commands import Report, convert, describe, diagnose, diff, inspect, models
from ._inputs import Mesh
from ._library import Error, version
from ._pvr2 import PowerVR
from ._renderer import PictureError, Renderer, Seams, Steps
from ._stage import evaluate
from ._voodoo import Display, Voodoo

__version__ = version()
__all__ = [
    "Display", "Error", "Mesh", "PictureError", "PowerVR", "Renderer", "Report", "Seams", "Steps",
    "Voodoo", "convert", "describe", "diagnose", "diff", "evaluate", "inspect", "models",
]
