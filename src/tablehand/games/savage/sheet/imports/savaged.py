"""The generic JSON export of Savaged.us."""

import re
from collections.abc import Iterator

from tablehand.core.layouts.arrivals import Arrival
from tablehand.core.names import find, fold
from tablehand.core.refusal import Refusal
from tablehand.games.savage.model.character import Play
from tablehand.games.savage.model.defined.pack import ATTRIBUTES
from tablehand.games.savage.sheet.imports import written
from tablehand.games.savage.sheet.imports.arms import Weapon
from tablehand.games.savage.sheet.imports.newcomer import Newcomer
from tablehand.games.savage.sheet.imports.nodes import Node
from tablehand.games.savage.sheet.imports.phrases import die_in, die_of, plain_text, range_in

_COUNTERS = {
    "bennies": "bennies",
    "wounds": "wounds",
    "fatigue": "fatigue",
    "advances": "advancesCount",
}


def is_savaged(node: Node) -> bool:
    export = isinstance(node["attributes"].value, list) and node.has("toughnessTotal")
    return export or node.has("attribute_assignments")


def with_allies(node: Node) -> Iterator[tuple[Node, bool]]:
    """The character and each of its allied Extras, with whether it follows a player's."""
    waiting = [(node, False)]
    while waiting:
        sheet, allied = waiting.pop(0)
        yield sheet, allied
        friendly = allied or bool(sheet["playerCharacter"])
        waiting += ((ally, friendly) for ally in sheet["alliedExtras"].each())


def read_savaged(play: Play, node: Node, *, allied: bool) -> Arrival:
    if node.has("attribute_assignments") and not node.has("toughnessTotal"):
        raise Refusal("bad_value", "This is a Savaged.us backup. Use its generic JSON export.")
    npc = not node["playerCharacter"]
    one = Newcomer(play, _name(node), npc=npc, wild=bool(node["wildcard"]))
    if allied:
        one.fields["side"] = "players"
    one.fields |= {key: str(node[at].number()) for key, at in _COUNTERS.items() if node[at].text()}
    if node["wealth"].text():
        one.money(node["wealth"].text())
    for key in ("description", "background"):
        one.note(plain_text(node[key].text()))
    one.ancestry(node["race"].text())
    one.note(", ".join(map(_name, node["advances"].each())), "Advances")
    for edge in node["edges"].each():
        one.edge(_name(edge), _words(edge))
    for hindrance in node["hindrances"].each():
        one.hindrance(_name(hindrance), _words(hindrance), major=bool(hindrance["major"]))
    for ability in node["abilities"].each():
        written.ability(one, _name(ability), _words(ability))
    for trait in (*node["attributes"].each(), *node["skills"].each()):
        _trait(one, trait)
    _arms(one, node)
    _belongings(one, node)
    one.stated("pace", node["paceTotal"].text())
    if node["charisma"].number():
        one.unruled("Charisma", node["charisma"].text())
    figures = one.figures
    figures.size = node["size"].number() if node["size"].text() else figures.size
    figures.armor = node["armorValue"].number() if node["armorValue"].text() else None
    figures.parry = node["parryTotal"].number() or None
    figures.toughness = node["toughnessTotal"].number() or None
    figures.running = die_in(node["runningDie"].text())
    return one.arrival()


def _name(node: Node) -> str:
    return " ".join(plain_text(node["name"].text()).split())


def _words(node: Node) -> str:
    parts = (plain_text(node[key].text()) for key in ("description", "note", "notes", "trappings"))
    return " ".join(filter(None, parts))


def _trait(one: Newcomer, trait: Node) -> None:
    """The export's modifier includes what Edges give, which the table adds by itself."""
    name = find(_name(trait), ATTRIBUTES) or _name(trait)
    sides = trait["dieValue"].number()
    if fold(name) != "(unskilled)" and sides:
        modifier = trait["mod"].number()
        modifier -= one.from_edges(name) if modifier else 0
        one.trait(name, die_of(sides, modifier, animal="(A)" in trait["value"].text()))


def _arms(one: Newcomer, node: Node) -> None:
    weapons = node["weapons"].each()
    backgrounds = node["abs"].each()
    powers = [power for background in backgrounds for power in background["powers"].each()]
    repeated = {fold(_name(weapon)): weapon for weapon in weapons}
    for power in powers:
        name = _name(power)
        weapon = repeated.get(fold(name), Node(None))
        cost = re.match(r"\d{1,3}\b", power["powerPoints"].text())
        one.kit.power(
            name,
            int(cost[0]) if cost else None,
            power["damage"].text() or weapon["damage"].text(),
            ap=weapon["ap"].whole() or 0,
            duration=power["duration"].text(),
        )
        reach = power["range"].text()
        one.note(". ".join(filter(None, (reach and f"Range {reach}", _words(power)))), name)
    one.power_points({_name(ab) or ab.path: _pool(ab) for ab in backgrounds})
    names = {fold(_name(power)) for power in powers}
    for weapon in weapons:
        if fold(_name(weapon)) not in names:
            _weapon(one, weapon)


def _pool(background: Node) -> tuple[int, int]:
    most = background["powerPointsMax"].number()
    left = background["powerPointsCurrent"]
    return left.number() if left.text() else most, most


def _weapon(one: Newcomer, node: Node) -> None:
    name = _name(node)
    reach = node["range"].text()
    if not range_in(reach) and fold(reach) not in ("", "melee"):
        one.note(f"range {reach}", name)
    weapon = Weapon(
        name=name,
        damage=node["damage"].text(),
        range=range_in(reach),
        in_hand=bool(node["equipped"]),
        ap=node["ap"].whole() or 0,
        rof=node["rof"].whole() or 0,
        shots=node["shots"].whole() or 0,
        min_str=die_in(node["minStr"].text()),
        parry=next((use["parry_modifier"].whole() or 0 for use in node["profiles"].each()), 0),
        reach=node["reach"].whole() or 0,
        remarks=node["notes"].text(),
    )
    one.kit.weapon(weapon)
    one.note(_words(node), name)


def _belongings(one: Newcomer, node: Node) -> None:
    waiting = [
        (kind, item)
        for kind in ("armor", "shields", "gear", "cyberware")
        for item in node[kind].each()
    ]
    while waiting:
        kind, item = waiting.pop(0)
        name = _name(item)
        armor = item["armor"].whole() if kind == "armor" else 0
        if kind == "shields":
            parry, cover = (item[key].whole() or 0 for key in ("parry", "cover"))
            one.kit.shield(name, parry=parry, cover=cover, in_hand=bool(item["equipped"]))
        elif fold(name) != "(unarmored)":
            one.kit.carry(name, item["quantity"].whole() or 1, f"{armor:+}" if armor else "")
        one.note(_words(item), name)
        contents = item["contains"].named().items()
        waiting += ((kind, inner) for kind, held in contents for inner in held.each())
    for vehicle in node["vehicles"].each():
        one.unruled("Vehicle", _name(vehicle))
