"""How the bot posts in a channel where nobody has just asked it anything."""

from collections.abc import Callable

from core.events import Place, Responder

Outlet = Callable[[Place], Responder | None]
"""Gives None for a place that is not its own, or where it cannot post just now."""


class Outlets:
    def __init__(self) -> None:
        self._outlets: list[Outlet] = []

    def add(self, outlet: Outlet) -> None:
        self._outlets.append(outlet)

    def to(self, place: Place) -> Responder | None:
        return next(filter(None, (outlet(place) for outlet in self._outlets)), None)
