"""The report: one HTML file with its data, scripts and charting library inside."""

from .writing import write_page

__all__ = ["write_page"]
