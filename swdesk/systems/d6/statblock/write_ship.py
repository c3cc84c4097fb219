"""A starship or a vehicle as a stat block in the book's layout."""

from collections.abc import Iterator

from swdesk.core.text import sentence_case
from swdesk.systems.d6.starship.build import SENSOR_MODES, ShipBuild, ShipWeapon
from swdesk.systems.d6.starship.view import ShipView
from swdesk.systems.d6.statblock.ship_weapons import COUNT
from swdesk.systems.d6.statblock.words import one_line, ship_weapon_type
from swdesk.systems.d6.statblock.writing import bands, heading, labelled, number


def ship_lines(view: ShipView) -> Iterator[str]:
    sheet, build, vehicle = view.sheet, view.build, view.sheet.kind == "vehicle"
    flies = build.space is not None
    plain = build.hull is not None and build.maneuverability is not None and vehicle != flies
    yield from heading(sheet, kind_is_plain=plain and not (vehicle and build.hyperdrive))
    skeleton = build.skeleton_crew is not None and f"{build.skeleton_crew:,}"
    penalty = "" if build.skeleton_penalty is None else f"/+{build.skeleton_penalty}"
    speeds = (build.move is not None and f"{build.move:,}", build.speed_kmh is not None and f"{build.speed_kmh:,} kmh")
    yield from labelled(
        ("Craft", build.craft),
        ("Type", build.type),
        ("Scale", build.scale.title()),
        ("Length", None if build.length is None else f"{number(build.length)} metres"),
        ("Skill", sentence_case(build.skill)),
        ("Crew", build.crew),
        ("Gunners", build.gunners),
        ("Skeleton Crew", f"{skeleton}{penalty}" if skeleton else None),
        ("Crew Skill", build.crew_skill),
        ("Passengers", build.passengers),
        ("Cargo Capacity", _cargo(build.cargo_tons)),
        ("Consumables", build.consumables),
        ("Cover", build.cover and build.cover.title()),
        ("Altitude Range", build.altitude),
        ("Cost", _cost(build)),
        ("Hyperdrive Multiplier", f"x{build.hyperdrive:g}" if build.hyperdrive else None),
        ("Hyperdrive Backup", f"x{build.hyperdrive_backup:g}" if build.hyperdrive_backup else None),
        ("Nav Computer", build.nav_computer),
        ("Maneuverability", build.maneuverability),
        ("Space", build.space),
        ("Atmosphere", build.atmosphere),
        ("Move", "; ".join(each for each in speeds if each)),
        ("Body Strength" if vehicle else "Hull", build.hull),
        ("Shields", build.shields),
    )
    if build.sensors:
        yield "Sensors:"
        fitted = ((mode, build.sensors[mode]) for mode in SENSOR_MODES if mode in build.sensors)
        yield from labelled(*((mode.title(), f"{each.range}/{each.dice}") for mode, each in fitted), indent="  ")
    if build.weapons:
        yield "Weapons:"
        for weapon in build.weapons:
            yield from _weapon_lines(weapon, vehicle)
    yield from labelled(("Description", build.description), ("Notes", sheet.notes))


def _cargo(tons: float | None) -> str | None:
    if tons is None:
        return None
    return f"{number(tons * 1000)} kilograms" if 0 < tons < 1 else f"{number(tons)} metric ton{'s' * (tons != 1)}"


def _cost(build: ShipBuild) -> str:
    prices = ((build.cost, "new"), (build.cost_used, "used"))
    return ", ".join(f"{price:,} ({state})" for price, state in prices if price is not None)


def _weapon_lines(weapon: ShipWeapon, vehicle: bool) -> Iterator[str]:
    name = one_line(weapon.name) or "Weapon"
    counted = weapon.count > 1 or COUNT.match(name) or not ship_weapon_type(name)
    title = f"{weapon.count} {name}" if counted else name
    yield f"  {title} (fire-linked)" if weapon.fire_linked else f"  {title}"
    arcs = ", ".join(f"{guns} {arc}" if guns else arc for arc, guns in weapon.arcs.items())
    ranges = bands(weapon.point_blank, weapon.short, weapon.medium, weapon.long)
    yield from labelled(
        ("Fire Arc", sentence_case(arcs) or "Front"),
        ("Crew", weapon.crew),
        ("Scale", weapon.scale and weapon.scale.title()),
        ("Skill", sentence_case(weapon.skill)),
        ("Cost", weapon.cost),
        ("Ammo", weapon.ammo),
        ("Fire Control", weapon.fire_control),
        ("Range", ranges and f"{ranges} m") if vehicle else ("Space Range", ranges),
        ("Atmosphere Range", "" if vehicle else weapon.atmosphere_range),
        ("Damage", "None" if weapon.damage is None else weapon.damage),
        ("Notes", weapon.notes),
        indent="    ",
    )
