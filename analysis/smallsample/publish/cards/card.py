"""What the picture for sharing a page says. `Painter` paints it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    label: str
    value: str
    detail: str


@dataclass(frozen=True)
class Card:
    title: str
    subject: str
    estimate: Figure | None = None
    raw: Figure | None = None
    rates: dict[str, float | None] | None = None
    """`mean`, `lower`, `upper` and `raw`, for the strip."""
