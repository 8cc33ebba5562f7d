"""The alluvial diagram, as SVG that needs no script."""

from .drawing import Alluvial, draw_alluvial

__all__ = ["Alluvial", "draw_alluvial"]
