"""The Python API. Start with `Workspace`."""

from ..common.errors import FlocklineError
from .workspace import Workspace

__all__ = ["FlocklineError", "Workspace"]
