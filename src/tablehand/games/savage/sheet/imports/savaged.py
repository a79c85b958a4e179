"""The generic JSON export of Savaged.us."""

import re
from collections.abc import Iterator

from tablehand.core.layouts.arrivals import Arrival
from tablehand.core.names import find, fold
from tablehand.core.refusal import Refusal
from tablehand.games.savage.model.character import Play
from tablehand.games.savage.model.pack import ATTRIBUTES
from tablehand.games.savage.sheet.imports.newcomer import Newcomer
from tablehand.games.savage.sheet.imports.nodes import Node
from tablehand.games.savage.sheet.imports.phrases import plain_text

_COUNTERS = ("bennies", "wounds", "fatigue")


def is_savaged(node: Node) -> bool:
    export = isinstance(node["attributes"].value, list) and node.has("toughnessTotal")
    return export or node.has("attribute_assignments")


def read_savaged(play: Play, node: Node) -> Iterator[Arrival]:
    waiting = [(node, False)]
    while waiting:
        sheet, allied = waiting.pop(0)
        if sheet.has("attribute_assignments") and not sheet.has("toughnessTotal"):
            raise Refusal("bad_value", "This is a Savaged.us backup. Use its generic JSON export.")
        yield _read(play, sheet, allied=allied)
        friendly = allied or bool(sheet["playerCharacter"])
        waiting += ((ally, friendly) for ally in sheet["alliedExtras"].each())


def _read(play: Play, node: Node, *, allied: bool) -> Arrival:
    npc = not node["playerCharacter"]
    one = Newcomer(play, node["name"].text(), npc=npc, wild=bool(node["wildcard"]))
    if allied:
        one.fields["side"] = "players"
    one.fields |= {key: str(node[key].number()) for key in _COUNTERS if node[key].text()}
    for key in ("description", "background"):
        one.note(plain_text(node[key].text()))
    one.note(node["race"].text(), "Ancestry")
    for trait in (*node["attributes"].each(), *node["skills"].each()):
        name = trait["name"].text()
        name = find(name, ATTRIBUTES) or name
        if fold(name) != "(unskilled)" and trait["dieValue"].number():
            animal = "(A)" in trait["value"].text()
            one.numbered_trait(
                name, trait["dieValue"].number(), trait["mod"].number(), animal=animal
            )
    for edge in node["edges"].each():
        one.edge(edge["name"].text(), _words(edge))
    for hindrance in node["hindrances"].each():
        one.hindrance(hindrance["name"].text(), _words(hindrance), major=bool(hindrance["major"]))
    for ability in node["abilities"].each():
        one.ability(ability["name"].text(), _words(ability))
    _arms(one, node)
    _belongings(one, node)
    one.unruled("Pace", node["paceTotal"].text())
    if node["charisma"].number():
        one.unruled("Charisma", node["charisma"].text())
    one.size = node["size"].number() if node["size"].text() else one.size
    one.armor = node["armorValue"].number() if node["armorValue"].text() else None
    one.parry = node["parryTotal"].number() or None
    one.toughness = node["toughnessTotal"].number() or None
    return one.arrival()


def _words(node: Node) -> str:
    parts = (plain_text(node[key].text()) for key in ("description", "note", "notes", "trappings"))
    return " ".join(filter(None, parts))


def _arms(one: Newcomer, node: Node) -> None:
    weapons = node["weapons"].each()
    backgrounds = node["abs"].each()
    powers = [power for background in backgrounds for power in background["powers"].each()]
    repeated = {fold(weapon["name"].text()): weapon for weapon in weapons}
    for power in powers:
        name = power["name"].text()
        weapon = repeated.get(fold(name), Node(None))
        cost = re.match(r"\d{1,3}\b", power["powerPoints"].text())
        damage = power["damage"].text() or weapon["damage"].text()
        one.power(name, int(cost[0]) if cost else None, damage, weapon["ap"].whole() or 0)
        reach = power["range"].text()
        one.note(". ".join(filter(None, (reach and f"Range {reach}", _words(power)))), name)
    if most := sum(background["powerPointsMax"].number() for background in backgrounds):
        left = sum(
            background[
                "powerPointsCurrent"
                if background["powerPointsCurrent"].text()
                else "powerPointsMax"
            ].number()
            for background in backgrounds
        )
        one.fields |= {"max_pp": str(most), "pp": str(max(0, min(left, most)))}
    names = {fold(power["name"].text()) for power in powers}
    for weapon in weapons:
        name = weapon["name"].text()
        if fold(name) not in names:
            numbers = {key: weapon[key].whole() or 0 for key in ("ap", "rof", "shots")}
            one.weapon(name, weapon["damage"].text(), weapon["range"].text(), numbers)
            one.note(_words(weapon), name)


def _belongings(one: Newcomer, node: Node) -> None:
    for kind, key, word in (
        ("armor", "armor", ""),
        ("shields", "parry", "Parry "),
        ("gear", "", ""),
    ):
        for item in node[kind].each():
            bonus = key and item[key].whole()
            remark = f"{word}{bonus:+}" if bonus else ""
            one.carry(item["name"].text(), item["quantity"].whole() or 1, remark)
            one.note(_words(item), item["name"].text())
    worn = (shield for shield in node["shields"].each() if shield["equipped"])
    one.parry_bonus = sum(shield["parry"].whole() or 0 for shield in worn)
    for vehicle in node["vehicles"].each():
        one.unruled("Vehicle", vehicle["name"].text())
