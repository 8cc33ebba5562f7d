"""The parts of the diagram, in pixels."""

import unicodedata
from dataclasses import dataclass, field

from ...cypher import Row

FONT_SIZE = 12.5


@dataclass
class Bar:
    """A community."""

    row: Row
    lane: int
    x: float
    width: float
    height: float
    y: float = 0
    """Of its centre."""
    colour: str = ""
    parts: list[tuple[float, float, str, float]] = field(default_factory=list)
    """Top, height, colour and opacity."""
    marks: list[str] = field(default_factory=list)

    @property
    def top(self) -> float:
        return self.y - self.height / 2


@dataclass
class Flow:
    """A link. Each end has a port on its bar, and the shared members run through the ports' middles."""

    row: Row
    source: Bar
    target: Bar
    thickness: float
    ports: dict[str, tuple[float, float]] = field(default_factory=dict)
    """By `source` or `target`: centre and height."""

    @property
    def colour(self) -> str:
        """A flow between lanes belongs to the branch: what merges in, or what splits off."""
        return (self.target if self.row["event"] == "split" else self.source).colour

    @property
    def strength(self) -> float:
        confidence = self.row["confidence"]
        return 1 if confidence is None else round(0.3 + 0.7 * confidence, 2)

    def ribbon(self, widest: float = float("inf")) -> str:
        (y0, h0), (y1, h1) = ((y, min(height, widest) / 2) for y, height in self._ends())
        x0, x1 = self._span()
        return f"M{_curve(x0, y0 - h0, x1, y1 - h1)}L{_curve(x1, y1 + h1, x0, y0 + h0)}Z"

    def line(self) -> str:
        (y0, _), (y1, _) = self._ends()
        x0, x1 = self._span()
        return f"M{_curve(x0, y0, x1, y1)}"

    def _ends(self) -> tuple[tuple[float, float], tuple[float, float]]:
        return self.ports["source"], self.ports["target"]

    def _span(self) -> tuple[float, float]:
        return self.source.x + self.source.width, self.target.x


@dataclass(frozen=True)
class Caption:
    rank: int
    text: str
    x: float
    rise: float
    """From the lane's centre line up to the baseline."""


def text_width(text: str) -> float:
    """A generous guess, as the reader's font is unknown."""
    return FONT_SIZE * sum(
        1.05 if unicodedata.east_asian_width(letter) in "WF" else 0.72 if letter.isupper() else 0.53
        for letter in text
    )


def _curve(x0: float, y0: float, x1: float, y1: float) -> str:
    middle = (x0 + x1) / 2
    return f"{x0:.1f} {y0:.1f}C{middle:.1f} {y0:.1f} {middle:.1f} {y1:.1f} {x1:.1f} {y1:.1f}"
