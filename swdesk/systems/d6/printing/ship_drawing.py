"""A ship inside its arcs."""

from collections.abc import Iterator

from swdesk.core.pages.drawing import THIRD, Caption, Drawing, Outline, Point, arc, on_circle, symmetric
from swdesk.systems.d6.starship.arcs import BEARINGS
from swdesk.systems.d6.starship.view import ShipView

_DEPTH = 122
# Right halves, seen from above and measured from the middle: the hull, a raised part of it, and the canopy.
_CRAFT: dict[str, tuple[tuple[Point, ...], ...]] = {
    "fighter": (
        ((0, -27), (2, -22), (4, -3), (18, 6), (18, -12), (19.4, -12), (20.5, 15), (8.5, 14), (8, 21),
         (3.5, 21), (3, 18)),
        ((0, -20), (1.6, -10), (4, 2), (4, 14), (0, 16)),
        ((0, -5), (1.6, -3), (2, 4), (0, 5)),
    ),
    "transport": (
        ((0, -27), (3.5, -26), (5, -20), (5, -14), (11, -12), (13, -18), (16, -17), (20, -3), (20, 11), (15, 15),
         (14, 23), (7, 23), (6, 18), (0, 19)),
        ((0, -10), (6, -8), (11, -1), (11, 8), (7, 13), (0, 13)),
        ((0, -24.5), (2, -24), (2.8, -20), (0, -20.5)),
    ),
    "capital": (
        ((0, -29), (3, -27), (7, -9), (11, -7), (12, 2), (9, 5), (16, 14), (16, 23), (11, 23), (10, 21), (6, 21),
         (5, 27), (0, 27)),
        ((0, -19), (2.4, -8), (4.6, 5), (8, 11), (8, 17), (0, 17)),
        ((0, 9.5), (4, 11), (4, 13), (0, 13)),
    ),
    "vehicle": (
        ((0, -25), (6, -24), (10, -18), (11.5, -6), (11.5, 6), (16.5, 7), (17, 23), (12, 23), (11, 19), (0, 20)),
        ((0, -10), (6, -8), (7.5, -2), (7.5, 12), (0, 12)),
        ((0, -8), (5, -6.4), (6, -2.5), (0, -4)),
    ),
}  # fmt: skip


def ship_with_arcs(view: ShipView, *, shielded: bool) -> Drawing:
    centre = THIRD / 2, _DEPTH / 2 + 1.5
    return Drawing(THIRD, _DEPTH, (*_arcs(view, centre, _DEPTH / 2 - 1.5, shielded), *_hull(view, centre)))


def _arcs(view: ShipView, centre: Point, outer: float, shielded: bool) -> Iterator[Outline | Caption]:
    half, inner = 180 / len(view.arcs) - 2, 31
    for name in view.arcs:
        middle = BEARINGS[name]
        dice = view.shield(name).result
        band = (*arc(centre, outer, middle - half, middle + half), *arc(centre, inner, middle + half, middle - half))
        yield Outline(band, fill="tint" if dice else "none")
        x, y = on_circle(centre, (inner + outer) / 2, middle)
        yield Caption((x, y - 4 if shielded else y + 2.5), name)
        if dice:
            yield Caption((x, y + 7), str(dice), "bold")
        elif shielded:
            yield Outline(((x - 10, y + 8), (x + 10, y + 8)), "hair", closed=False)


def _hull(view: ShipView, centre: Point) -> Iterator[Outline]:
    build = view.build
    if view.sheet.kind == "vehicle":
        shape = "vehicle"
    elif build.scale in ("capital", "death star"):
        shape = "capital"
    else:
        shape = "fighter" if "starfighter" in build.skill.casefold() else "transport"
    hull, raised, canopy = (symmetric(half, *centre) for half in _CRAFT[shape])
    yield from (Outline(hull, fill="tint"), Outline(raised, "hair", "paper"), Outline(canopy, "none", "ink"))
