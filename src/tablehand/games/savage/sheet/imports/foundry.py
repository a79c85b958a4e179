"""An actor exported from Foundry VTT's Savage Worlds system."""

from collections import Counter
from collections.abc import Iterator

from tablehand.core.layouts.arrivals import Arrival
from tablehand.core.names import fold
from tablehand.core.refusal import Refusal
from tablehand.games.savage.model.character import Play
from tablehand.games.savage.model.defined.pack import ATTRIBUTES
from tablehand.games.savage.sheet.imports import vocabulary, written
from tablehand.games.savage.sheet.imports.arms import Weapon, is_hand_weapon
from tablehand.games.savage.sheet.imports.newcomer import Newcomer
from tablehand.games.savage.sheet.imports.nodes import Node
from tablehand.games.savage.sheet.imports.phrases import (
    damage_in,
    die_in,
    die_of,
    number_by,
    plain_text,
    range_in,
)

_ADD = 2
_MELEE_OR_THROWN = 2
_HELD = ("weapon", "shield", "armor")
_IN_USE = 3
_STATS = {
    "parry.value": "parry",
    "parry.modifier": "parry",
    "parry.shield": "parry",
    "toughness.value": "toughness",
    "toughness.modifier": "toughness",
    "toughness.armor": "armor",
    "size": "size",
}
_KEYS_FOR = {"parry": ("parry",), "armor": ("armor",), "toughness": ("toughness", "size")}
"""By which the table may already count what an effect adds. Size is settled as a total."""
_COUNTERS = {
    "bennies": "bennies.value",
    "wounds": "wounds.value",
    "fatigue": "fatigue.value",
}


def is_foundry(node: Node) -> bool:
    return node.has("type") and isinstance(_sheet(node).value, dict)


def read_foundry(play: Play, actor: Node) -> Arrival:
    _check_kind(actor)
    sheet = _sheet(actor)
    npc = actor["type"].word() == "npc"
    wild = not npc or bool(sheet["wildcard"])
    one = Newcomer(play, actor["name"].text(), npc=npc, wild=wild)
    for key in ("biography.value", "appearance", "goals", "notes"):
        one.note(plain_text(sheet[f"details.{key}"].text()))
    items = actor["items"].each()
    ancestries = (item["name"] for item in items if _is_ancestry(item))
    one.ancestry(next(ancestries, sheet["details.species.name"]).text())
    for name in ATTRIBUTES:
        _trait(one, name, sheet[f"attributes.{name.lower()}"])
    for item in items:
        _take(one, item)
    one.note(", ".join(i["name"].text() for i in items if i["type"].word() == "action"), "Actions")
    counters = {key: sheet[path].whole() for key, path in _COUNTERS.items()}
    one.fields |= {key: str(number) for key, number in counters.items() if number is not None}
    if not wild:
        one.fields.pop("bennies", None)  # Foundry gives every NPC two, used or not.
    if money := sheet["details.currency"].text():
        one.money(money)
    _advances(one, sheet["advances"])
    points = sheet["powerPoints"]
    pools = {name: pool for name, pool in points.named().items() if pool["max"]} or {"": points}
    one.power_points({name: (p["value"].number(), p["max"].number()) for name, p in pools.items()})
    one.stated("pace", (sheet["pace.ground"] or sheet["stats.speed.value"]).text())
    _defences(one, actor)
    return one.arrival()


def _sheet(node: Node) -> Node:
    return node["system"] if isinstance(node["system"].value, dict) else node["data"]


def _check_kind(actor: Node) -> None:
    kind = actor["type"].word()[:40]
    system = (actor["_stats.systemId"] or actor["flags.exportSource.system"]).word()[:40]
    if system not in ("", "swade"):
        what = f"export from another game ({system})"
    elif kind not in ("character", "npc"):
        what = kind if kind in ("vehicle", "group") else "item"
    elif not (system or _sheet(actor)["attributes"].has("agility")):
        what = "export from another game"
    else:
        return
    raise Refusal(
        "bad_value", f"This is a Foundry {what}. Export a Savage Worlds character or NPC."
    )


def _advances(one: Newcomer, advances: Node) -> None:
    """With a list of them, the stored count is 0 or stale."""
    entries = advances["list"].each() or [*advances["list"].named().values()]
    taken = [entry for entry in entries if not entry["planned"]]
    listed = bool(entries) and advances["mode"].word() != "legacy"
    if count := len(taken) if listed else advances["value"].number():
        one.fields["advances"] = str(count)
    one.note(", ".join(filter(None, (plain_text(e["notes"].text()) for e in taken))), "Advances")


def _trait(one: Newcomer, name: str, node: Node) -> None:
    if sides := node["die.sides"].number():
        one.trait(
            name, die_of(min(sides, 12), node["die.modifier"].number(), animal=bool(node["animal"]))
        )


def _is_ancestry(item: Node) -> bool:
    kind = item["type"].word()
    return kind == "ancestry" or (
        kind == "ability" and _sheet(item)["subtype"].word() in ("race", "ancestry")
    )


def _in_use(item: Node) -> bool:
    sheet = _sheet(item)
    status = sheet["equipStatus"]
    return status.number() >= _IN_USE if status.text() else bool(sheet["equipped"])


def _take(one: Newcomer, item: Node) -> None:
    name = item["name"].text()
    kind = item["type"].word()
    sheet = _sheet(item)
    words = " ".join(filter(None, (plain_text(sheet[k].text()) for k in ("description", "notes"))))
    if kind == "skill":
        if fold(name) not in ("unskilled attempt", "untrained"):
            _trait(one, name, sheet)
    elif kind == "edge":
        one.edge(name, words)
    elif kind == "hindrance":
        one.hindrance(
            name, words, major=bool(sheet["major"]) or sheet["severity"].text() == "major"
        )
    elif _is_ancestry(item):
        one.note(words, name)
    elif kind == "ability":
        written.ability(one, name, words)
    elif kind == "power":
        ap = sheet["ap"].whole() or 0
        duration = sheet["duration"].text()
        one.kit.power(name, sheet["pp"].whole(), sheet["damage"].text(), ap=ap, duration=duration)
        one.note(words, name)
    elif kind == "weapon":
        _weapon(one, item)
        one.note(words, name)
    elif kind == "shield":
        parry, cover = (sheet[key].whole() or 0 for key in ("parry", "cover"))
        one.kit.shield(name, parry=parry, cover=cover, in_hand=_in_use(item))
        one.note(words, name)
    elif kind in ("gear", "consumable", "armor"):
        armor = sheet["armor"].whole()
        one.kit.carry(name, sheet["quantity"].whole() or 1, f"{armor:+}" if armor else "")
        one.note(words, name)
    elif kind != "action":
        one.unruled(name, words or kind)


def _weapon(one: Newcomer, item: Node) -> None:
    name = item["name"].text()
    sheet = _sheet(item)
    damage = sheet["damage"].text()
    reach = sheet["range"].text()
    if not range_in(reach) and fold(reach) not in ("", "melee"):
        one.note(f"range {reach}", name)
    notes = sheet["notes"].text()
    by_hand = is_hand_weapon(name) and "str" in fold(damage)
    weapon = Weapon(
        name=name,
        damage=damage,
        skill=(sheet["actions.trait"] or sheet["actions.skill"]).text(),
        range=range_in(reach),
        also_melee=by_hand or sheet["rangeType"].whole() == _MELEE_OR_THROWN,
        in_hand=_in_use(item),
        ap=sheet["ap"].whole() or 0,
        rof=sheet["rof"].whole() or 0,
        shots=sheet["shots"].whole() or 0,
        min_str=die_in(sheet["minStr"].text()),
        parry=sheet["parry"].whole() or 0,
        reach=sheet["reach"].whole() or number_by("reach", notes),
        shotgun="shotgun" in fold(name) and damage_in(damage) == "3d6",
        remarks=f"{notes} Heavy Weapon" if sheet["isHeavyWeapon"] else notes,
    )
    one.kit.weapon(weapon)


def _defences(one: Newcomer, actor: Node) -> None:
    sheet = _sheet(actor)
    stats = sheet["stats"]
    added = _added_by_effects(one, actor)
    used = [(item["type"].word(), _sheet(item)) for item in actor["items"].each() if _in_use(item)]
    figures = one.figures
    own_size = stats["size"].number()
    figures.size = own_size + added["size"] if own_size or "size" in added else figures.size
    figures.size_before_edges = bool(own_size) and "size" not in added
    figures.before_edges = True
    if sheet["details.autoCalcParry"] or not stats["parry.value"]:
        held = (item["parry"].whole() or 0 for kind, item in used if kind in ("shield", "weapon"))
        trademark = max((item["trademark"].whole() or 0 for _, item in used), default=0)
        figures.parry_bonus = sum(held) + trademark + added["parry"]
    else:
        one.stated("parry", stats["parry.value"].text())
    if sheet["details.autoCalcToughness"] or not stats["toughness.value"]:
        worn = [item for kind, item in used if kind == "armor" and item["locations.torso"]]
        layers = [item["armor"].number() for item in worn if not item["isNaturalArmor"]]
        outer, inner, *_ = *sorted(layers, reverse=True), 0, 0
        hide = sum(item["armor"].number() for item in worn if item["isNaturalArmor"])
        if one.counts_itself(one.fields.get("ancestry", ""), "armor"):
            hide = 0
        figures.armor = max(0, outer + inner // 2 + hide + added["armor"])
        figures.toughness_bonus = added["toughness"] + sum(
            item["toughness"].number() for item in worn
        )
    else:
        figures.armor = stats["toughness.armor"].number()
        one.stated("toughness", stats["toughness.value"].text())


def _added_by_effects(one: Newcomer, actor: Node) -> Counter[str]:
    added: Counter[str] = Counter()
    for source, effect in _effects(actor):
        name = _title(effect)
        if effect["disabled"]:
            one.note(name, "Effect, switched off")
            continue
        unapplied = []
        for change in _changes(effect):
            key = change["key"].text()
            amount = change["value"].whole()
            stat = _STATS.get(key.partition(".stats.")[2])
            if not stat or amount is None or not _adds(change):
                unapplied.append(f"{key.partition('.')[2] or key} {change['value'].text()}")
            elif stat == "size" or not one.counts_itself(source, *_KEYS_FOR[stat]):
                added[stat] += amount
        if vocabulary.entry_for(one.play, source):
            continue  # The table has its own rule for what gives this effect.
        if unapplied or not _changes(effect):
            one.note(", ".join(unapplied) or "active", f"Effect {name}")
            one.kept_as_note(source)
    return added


def _effects(actor: Node) -> Iterator[tuple[str, Node]]:
    """Each effect once, with the name of what gives it. Old actors hold copies of their items'."""
    items = actor["items"].each()
    names = {item["_id"].text(): item["name"].text() for item in items if item["_id"]}
    copied: Counter[tuple[str, str]] = Counter()
    for effect in actor["effects"].each():
        copied[_likeness(effect)] += 1
        yield names.get(effect["origin"].text().rpartition(".")[2], _title(effect)), effect
    for item in items:
        for effect in item["effects"].each():
            copied[_likeness(effect)] -= 1
            if copied[_likeness(effect)] < 0 and _passes_on(item, effect):
                yield item["name"].text(), effect


def _passes_on(item: Node, effect: Node) -> bool:
    """A power's effect waits until it is cast, and a weapon's until it is in hand."""
    kind = item["type"].word()
    idle = kind in ("power", "action") or (kind in _HELD and not _in_use(item))
    return not idle and effect["transfer"].word() != "false"


def _changes(effect: Node) -> list[Node]:
    return effect["system.changes"].each() or effect["changes"].each()


def _adds(change: Node) -> bool:
    return change["type"].word() == "add" or change["mode"].whole() == _ADD


def _title(effect: Node) -> str:
    return (effect["name"] or effect["label"]).text()


def _likeness(effect: Node) -> tuple[str, str]:
    return _title(effect), " ".join(change["key"].text() for change in _changes(effect))
