"""A body with the places where it can be hit."""

from collections.abc import Iterator

from swdesk.core.pages.drawing import THIRD, Caption, Drawing, Fill, Outline, Point, arc, placed, symmetric
from swdesk.systems.d6.character.sheet import DroidBuild
from swdesk.systems.d6.character.view import CharacterView
from swdesk.systems.d6.combat.body import PlaceState, places

Half = tuple[Point, ...]
_MIDDLE, _TOP, _DEPTH = THIRD / 2, 4, 100
_ENGINEERING_DEGREE = 2

# The right half of the page: the head, the torso, an arm and a leg, measured from the middle line and the top.
_PERSON: tuple[Half, ...] = (
    ((0, 0), (3, 0.7), (5, 2.8), (5.6, 6), (5.2, 9.5), (3.6, 12.6), (1.6, 14), (0, 14.3)),
    ((0, 15.4), (2.8, 14.8), (3.6, 16.8), (11, 19), (10.2, 29), (8, 39), (8.2, 43), (9.4, 48), (0, 53)),
    ((12.2, 19.4), (15, 21.5), (16.2, 27), (17.4, 35), (20, 41), (21.6, 49), (23.4, 53), (22.6, 57.5), (20, 57),
     (18.6, 50), (14.6, 41.5), (13, 36), (11.3, 29.5)),
    ((9.7, 49.3), (10.4, 57), (9.2, 69), (9.6, 76), (7.8, 87), (11, 91), (11, 92.5), (3.6, 92.5), (4, 87), (2.8, 77),
     (3.2, 69), (0.8, 54)),
)  # fmt: skip
_DROID: tuple[Half, ...] = (
    ((0, 0), (3.5, 0), (6, 3), (6, 10), (3, 14), (0, 14)),
    ((0, 15.2), (2.4, 15.2), (2.4, 18), (11, 18), (11, 28), (6.5, 37), (4.5, 37), (4.5, 43), (9, 44),
     (9, 48), (0, 52.5)),
    ((12.4, 18), (17, 19), (17.5, 25), (16.5, 26), (18, 36), (20, 38), (22, 50), (24, 53), (23, 57), (21.4, 53.4),
     (19.8, 57), (18.4, 51), (15, 39), (14.8, 36.5), (13.4, 26), (12.4, 25)),
    ((9, 49.4), (9.6, 66), (8.6, 68), (10, 70), (8.6, 87), (12, 90), (12, 92.5), (3, 92.5), (4.4, 87), (3, 70),
     (4.4, 68), (3.4, 66), (2, 53)),
)  # fmt: skip
_ASTROMECH: tuple[Half, ...] = (
    ((0, 4), (5, 5), (9.5, 8), (12.5, 13), (13.5, 20), (0, 20)),
    ((0, 21.4), (13.5, 21.4), (13.5, 68), (9, 75), (0, 75)),
    ((14.8, 34), (24, 37), (28, 34.5), (29, 36), (25.5, 38.6), (29, 41.6), (28, 43), (24, 40), (14.8, 38)),
    ((14.8, 46), (20.5, 46), (20.5, 56), (19.5, 58), (19.5, 82), (24, 92.5), (11, 92.5), (15.5, 82), (15.5, 58),
     (14.8, 56)),
)  # fmt: skip
# Each place's side of the page and the height of its label.
_LABELS = {
    "head": (-1, 10), "torso": (1, 10), "right arm": (-1, 43), "left arm": (1, 43), "right leg": (-1, 76),
    "left leg": (1, 76),
}  # fmt: skip


def body(view: CharacterView) -> Drawing:
    """Seen from the front, so the right arm is on the left. A limb that is hurt is shaded."""
    build = view.build
    droid = _ASTROMECH if getattr(build, "degree", None) == _ENGINEERING_DEGREE else _DROID
    head, torso, arm, leg = droid if isinstance(build, DroidBuild) else _PERSON
    outlines = {"head": symmetric(head, _MIDDLE, _TOP), "torso": symmetric(torso, _MIDDLE, _TOP)}
    for side, sign in (("right", -1), ("left", 1)):
        outlines |= {f"{side} arm": placed(arm, _MIDDLE, _TOP, sign), f"{side} leg": placed(leg, _MIDDLE, _TOP, sign)}
    states = places(view)
    shapes: list[Outline | Caption] = [shape for place in states for shape in _label(place, outlines[place.name])]
    for place in states:
        shapes.append(Outline(outlines[place.name], fill=_fill(place)))
    if isinstance(build, DroidBuild):
        eyes = ((0, 13, 2.6),) if droid is _ASTROMECH else ((-2.6, 6.5, 1.2), (2.6, 6.5, 1.2))
        shapes += [Outline(arc((_MIDDLE + x, _TOP + y), radius), "none", "ink") for x, y, radius in eyes]
    return Drawing(THIRD, _DEPTH, tuple(shapes))


def _fill(place: PlaceState) -> Fill:
    if place.limb and place.injury != "unhurt":
        return "shade"
    return "tint" if place.armor else "paper"


def _label(place: PlaceState, outline: Half) -> Iterator[Outline | Caption]:
    side, down = _LABELS[place.name]
    edge, level = _MIDDLE + side * THIRD / 2, _TOP + down
    # The pointer runs to the middle of the place, whose outline is then drawn over it.
    target = sum(x for x, _y in outline) / len(outline), sum(y for _x, y in outline) / len(outline)
    elbow = (
        ((_MIDDLE + 22, level), (_MIDDLE + 3, _TOP + 28))
        if place.name == "torso"
        else ((_MIDDLE + side * 33, level), target)
    )
    yield Outline(((edge, level), *elbow), "hair", closed=False)
    yield Caption((edge, level - 2.5), place.name, align="left" if side < 0 else "right")
    below = filter(None, (place.roll, "armoured" if place.armor else ""))
    for line, text in enumerate(below, start=1):
        yield Caption((edge, level + 8.5 * line), text, "small", "left" if side < 0 else "right")
