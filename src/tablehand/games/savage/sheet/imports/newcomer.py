"""One character being read, whatever the format: the rules that every import follows."""

import re

from tablehand.core.language.line import Line, as_text, line
from tablehand.core.layouts.arrivals import Arrival
from tablehand.core.names import NAME_LIMIT, find, fold, listed
from tablehand.core.refusal import Refusal
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.content import plain_name
from tablehand.games.savage.model.effects import total
from tablehand.games.savage.model.pack import ATTRIBUTES
from tablehand.games.savage.model.traits import parry_of, skill_named, toughness_of
from tablehand.games.savage.sheet.imports import vocabulary
from tablehand.games.savage.sheet.imports.phrases import as_item, damage_in, number_after, range_in

_DIE = re.compile(r"d(\d{1,3})([-+]\d{1,3})?(\(.*\))?", re.IGNORECASE)
_SIDES = (4, 6, 8, 10, 12)
_STATED = re.compile(r"(\d{1,4})(?!\d)(?: ?\( ?\+?(\d{1,3})(?: armou?r)? ?\))?(.*)", re.DOTALL)
_BRACKET = re.compile(r"([^(]+?) ?\((.*)\)", re.DOTALL)
_MOST_SHOTS_AT_ONCE = 6


class Newcomer:
    def __init__(self, play: Play, name: str, place: str = "", **switches: bool) -> None:
        if not name:
            raise Refusal("bad_value", "A character has no name. Name it, and export it again.")
        self.play = play
        self.name = name
        self.place = place
        self.fields = {key: as_text(value) for key, value in switches.items()}
        self.parry: int | None = None
        self.toughness: int | None = None
        """As stated, with armor, Size and Edges in it."""
        self.armor: int | None = None
        self.size: int | None = None
        self.size_counts_edges = True
        self.parry_bonus = self.toughness_bonus = 0
        """What the table's own sum leaves out, such as a shield. Used if no number is stated."""
        self.notes: list[str] = []
        self.warnings: list[str] = []
        self._traits: dict[str, tuple[str, int, int]] = {}
        self._lists: dict[str, list[str]] = {"edges": [], "hindrances": [], "gear": []}
        self._outfit: dict[tuple[str, str], Line] = {}
        self._unruled: list[str] = []
        self._hide = self._worn = 0

    def note(self, text: str, label: str = "") -> None:
        if text:
            self.notes.append(f"{label}: {text}" if label else text)

    def unruled(self, label: str, text: str) -> None:
        """Keep something that the table does not automate, and leave its rule to the GM."""
        if text:
            self.note(text, label)
            self._unruled.append(label)

    # Traits

    def numbered_trait(self, name: str, sides: int, modifier: int, *, animal: bool) -> None:
        self.trait(name, f"d{sides}{f'{modifier:+}' if modifier else ''}{'(A)' if animal else ''}")

    def trait(self, written: str, text: str) -> None:
        die = _DIE.fullmatch(re.sub(r"\s+(?![^(]*\))", "", re.sub("[−–]", "-", text)))
        if not die or int(die[1]) not in _SIDES:
            raise Refusal(
                "bad_value",
                f"{self.place or self.name}, {written}: {text} is not a Trait die. "
                "Use d4, d6, d8, d10 or d12.",
            )
        sides = int(die[1])
        modifier = int(die[2] or 0)
        remark = die[3]
        whole = f"d{sides}{die[2] or ''}"
        name, reason = vocabulary.trait_for(self.play, written)
        if name is None:
            self.unruled(written or "Unnamed skill", whole)
            return
        if reason:
            self.warnings.append(reason)
        bonus = modifier if sides == _SIDES[-1] and modifier > 0 else 0
        if modifier != bonus:
            self.warnings.append(f"{written} {whole} is d{sides}. Add the {die[2]} as you roll.")
        if modifier != bonus or remark:
            self.note(" ".join(filter(None, (written, whole, remark))))
        other = self._traits.get(fold(name), (name, 0, 0))
        self._traits[fold(name)] = (other[0], *max(other[1:], (sides, bonus)))

    def stated(self, key: str, text: str) -> None:
        """Parry, Toughness or Power Points, as a person would write it."""
        found = _STATED.fullmatch(text)
        if not found or found[3].strip() or (found[2] and key != "toughness"):
            self.unruled(key.title(), text)
        if found and key == "power points":
            self.fields["pp"] = found[1]
        elif found and key == "parry":
            self.parry = int(found[1])
        elif found:
            self.toughness = int(found[1])
            self.armor = int(found[2]) if found[2] else self.armor

    # Edges, Hindrances and abilities

    def edge(self, name: str, words: str = "") -> None:
        self._list("edges", vocabulary.edge_for(name))
        self.note(words, name)

    def hindrance(self, name: str, words: str = "", *, major: bool = False) -> None:
        bare, severity, detail = vocabulary.hindrance_for(name)
        self._list("hindrances", bare + (":major" if major or severity else ""))
        self.note(" ".join(filter(None, (detail, words))), bare)

    def _list(self, key: str, item: str) -> None:
        if item and not find(as_item(item), self._lists[key][-200:]):
            self._lists[key].append(as_item(item))

    def ability(self, name: str, words: str) -> None:
        name = re.sub("[−–]", "-", name)
        number = re.match(r"(?i)(size|armou?r):? ?\(?([-+]?) ?(\d{1,2})\b", f"{name} {words}")
        edge = vocabulary.edge_for(name)
        if number and fold(number[1]) == "size":
            self.size = int(number[2] + number[3])
        elif number:
            self._hide = max(self._hide, int(number[2] + number[3]))
        elif self.play.content.edge(edge):
            self._list("hindrances" if find(edge, self.play.content.hindrances) else "edges", edge)
        elif damage_in(words):
            self._written_weapon(name, words, "Fighting")
        elif name:
            self._unruled.append(name)
        self.note(": ".join(filter(None, (name, words))))

    # Weapons, powers and gear

    def carry(self, name: str, quantity: int = 1, remark: str = "") -> None:
        if name:
            count = f" ×{quantity}" if quantity > 1 else ""
            self._lists["gear"].append(as_item(name + count + (f" ({remark})" if remark else "")))

    def written_gear(self, item: str) -> None:
        self.carry(item)
        name, details = found.groups() if (found := _BRACKET.match(item)) else (item, "")
        armor = re.match(r"(?i)(?:armou?r )?\+ ?(\d{1,2})(?: armou?r)? ?(?:[,;]|$)", details)
        if armor and "shield" not in fold(name):
            self._worn = max(self._worn, int(armor[1]))
        else:
            self._written_weapon(name, details)

    def _written_weapon(self, name: str, details: str, close_skill: str = "") -> None:
        parts = (part.strip() for part in re.split("[,;]", details))
        if damage := next(filter(None, map(damage_in, parts)), None):
            numbers = {key: number_after(key, details) for key in ("ap", "rof", "shots")}
            held = re.search(r"(?i)\b(reach|parry)\b", details)
            bands = "" if held else range_in(details) or ""
            far = "" if damage.startswith("Str") else "Shooting"
            hands = {"hands": 2} if re.search(r"(?i)\b(two|2)[- ]hand", details) else {}
            self.weapon(
                name,
                damage,
                reach=bands,
                numbers=numbers | hands,
                skill="" if bands else close_skill or far,
            )

    def weapon(
        self, name: str, damage: str, reach: str, numbers: dict[str, int], skill: str = ""
    ) -> None:
        rolled = damage_in(damage)
        bands = range_in(reach)
        if not rolled or not vocabulary.is_spellable(name):
            self.unruled(name or "Weapon", f"damage {damage or 'none'}, range {reach or 'none'}")
            return
        if fold(rolled) != fold(damage).replace(" ", "").replace("@", ""):
            self.note(f"damage {damage}", name)
        ranged = "Athletics" if rolled.startswith("Str") else "Shooting"
        skill = skill_named(self.play, skill) or (ranged if bands else "Fighting")
        if not bands and fold(reach) not in ("", "melee"):
            self.note(f"range {reach}", name)
        options = {key: number for key, number in numbers.items() if number > 0}
        if "rof" in options:
            options["rof"] = min(options["rof"], _MOST_SHOTS_AT_ONCE)
        made = line("weapon", name, damage=rolled, skill=skill, range=bands, **options)
        if self._outfit.setdefault(("weapon", fold(name)), made) != made:
            self.unruled(f"Another {name}", f"damage {damage}")

    def written_power(self, item: str) -> None:
        name, details = found.groups() if (found := _BRACKET.match(item)) else (item, "")
        cost = re.search(r"(?i)\b(\d{1,2}) ?(?:PP|Power Points?)", details)
        damage = next(filter(None, (damage_in(p.strip()) for p in details.split(","))), "")
        self.power(name, int(cost[1]) if cost else None, damage, number_after("ap", details))
        self.note(details, name)

    def power(self, name: str, cost: int | None, damage: str, ap: int) -> None:
        rolled = damage_in(damage)
        if damage and not rolled:
            self.note(f"damage {damage}", name)
        if not vocabulary.is_spellable(name) or (cost is None and not rolled):
            self.note(name, "Power")
            self.warnings.append(f"The power {name} has no cost. Give cost= when it is cast.")
            return
        if cost is None:
            self.warnings.append(f"The power {name} has no cost, so it is given 1 Power Point.")
        cost = 1 if cost is None else max(cost, 0)
        piercing = ap if rolled and ap > 0 else None
        self._outfit["power", fold(name)] = line(
            "power", name, cost=cost, damage=rolled, ap=piercing
        )

    # The sums

    def counts_itself(self, name: str, *, parry: bool) -> bool:
        """Whether they have this Edge, and the table adds it to Parry, or else to Toughness."""
        name = vocabulary.edge_for(name)
        edge = self.play.content.edge(name)
        held = map(plain_name, self._lists["edges"] + self._lists["hindrances"])
        if not (edge and find(name, held)):
            return False
        return any(c.parry if parry else c.toughness or c.size for c in edge.clauses())

    def _made(self, fields: dict[str, str]) -> Character:
        try:
            return self.play.game.create(self.play, self.name, fields)
        except Refusal as refusal:
            raise refusal.at(self.place or self.name[:NAME_LIMIT]) from None

    def all_fields(self) -> dict[str, str]:
        dice = {
            name: f"d{sides}+{plus}" if plus else f"d{sides}"
            for name, sides, plus in self._traits.values()
        }
        lists = {key: ",".join(items) for key, items in self._lists.items() if items}
        return dice | lists | self.fields

    def compare(self, fields: dict[str, str]) -> dict[str, str]:
        """The Parry and Toughness that the table's sums would not give, each with a warning."""
        made = self._made(fields)
        fixed = {}
        for key, own, stated, bonus in (
            ("parry", parry_of(self.play, made), self.parry, self.parry_bonus),
            ("toughness", toughness_of(self.play, made), self.toughness, self.toughness_bonus),
        ):
            value = max(0, own + bonus) if stated is None else stated
            if value != own:
                fixed[key] = str(value)
                self.warnings.append(
                    f"{key.title()} is fixed at {value}, where the table's own sum is {own}."
                )
        return fixed

    def arrival(self) -> Arrival:
        for attribute in ATTRIBUTES:
            if fold(attribute) not in self._traits:
                raise Refusal(
                    "bad_value",
                    f"{self.name} has no {attribute}. Copy the whole block, from its name on.",
                )
        fields = self.all_fields()
        if self.size is not None:
            of_edges = total(self.play, self._made(fields), "size") * self.size_counts_edges
            fields["size"] = str(self.size - of_edges)
        armor = self._hide + self._worn if self.armor is None else self.armor
        if self.armor is None and self.toughness is not None:
            # With no bracket to say so, armor is part of a stated Toughness only if there is room.
            armor = max(0, min(armor, self.toughness - toughness_of(self.play, self._made(fields))))
        fields["armor"] = str(armor)
        fields |= self.compare(fields)
        return self.finished(fields)

    def finished(self, fields: dict[str, str]) -> Arrival:
        names = map(plain_name, self._lists["edges"] + self._lists["hindrances"])
        unruled = [*(name for name in names if not self.play.content.edge(name)), *self._unruled]
        if unruled:
            kept = listed(dict.fromkeys(unruled))
            self.warnings.append(f"Kept on the sheet, but the table applies no rule for {kept}.")
        outfit = tuple(self._outfit.values())
        return Arrival(
            self.name,
            fields,
            outfit,
            notes=(*self.notes,),
            warnings=(*self.warnings,),
            place=self.place,
        )
