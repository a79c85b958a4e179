"""One character being read, whatever the format: the rules that every import follows."""

import re

from msgspec.structs import replace

from tablehand.core.language.line import Line, as_text, line
from tablehand.core.layouts.arrivals import Arrival, Guess
from tablehand.core.names import NAME_LIMIT, find, fold, listed
from tablehand.core.refusal import Refusal
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.content import plain_name
from tablehand.games.savage.model.effects import Occasion, total
from tablehand.games.savage.model.pack import ATTRIBUTES
from tablehand.games.savage.model.traits import parry_of, skills_of, toughness_of
from tablehand.games.savage.sheet.imports import arms, vocabulary
from tablehand.games.savage.sheet.imports.phrases import as_item, damage_in, rounds_in

_DIE = re.compile(r"d(\d{1,3})([-+]\d{1,3})?(\(.*\))?", re.IGNORECASE)
_SIDES = (4, 6, 8, 10, 12)
_STATED = re.compile(r"(\d{1,4})(?!\d)(?: ?\( ?\+?(\d{1,3})(?: armou?r)? ?\))?(.*)", re.DOTALL)
_SPEECHLESS = re.compile(r"\([AM]\)")
_SPOKEN = ("Common Knowledge", "Persuasion")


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
        self.hide = 0
        self.notes: list[str] = []
        self.warnings: list[str] = []
        self._guesses: list[Guess] = []
        self._noted: list[str] = []
        self._traits: dict[str, tuple[str, int, int]] = {}
        self._speaks = True
        self._lists: dict[str, list[str]] = {"edges": [], "hindrances": [], "gear": []}
        self._weapons: list[arms.Weapon] = []
        self._powers: dict[str, Line] = {}
        self._worn = 0

    def note(self, text: str, label: str = "") -> None:
        if text:
            self.notes.append(f"{label}: {text}" if label else text)

    def guess(self, text: str) -> None:
        self._guesses.append(Guess(text))

    def kept_as_note(self, label: str) -> None:
        self._noted.append(label)

    def unruled(self, label: str, text: str) -> None:
        """Keep something that the table does not automate, and leave its rule to the GM."""
        if text.strip("-–— "):
            self.note(text, label)
            self.kept_as_note(label)

    def labelled(self, label: str, text: str) -> None:
        """What stands after a label that is none of the usual ones."""
        self.unruled(label, text)

    # Traits

    def from_edges(self, trait: str) -> int:
        """What the Edges and Hindrances given so far add to rolls of this trait."""
        name = vocabulary.trait_for(self.play, trait)[0] or trait
        lists = {key: ",".join(self._lists[key]) for key in ("edges", "hindrances")}
        return total(self.play, self._made(lists), "roll", Occasion("trait", name))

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
        if name == "Smarts" and remark and _SPEECHLESS.match(remark):
            self._speaks = False
        other = self._traits.get(fold(name), (name, 0, 0))
        self._traits[fold(name)] = (other[0], *max(other[1:], (sides, bonus)))

    def stated(self, key: str, text: str) -> None:
        """One of the numbers that follow the traits, as a person would write it."""
        found = _STATED.fullmatch(text)
        size = key == "size" and re.match(r"[-+]?\d{1,2}\b", text)
        if size:
            self.size = int(size[0])
        elif not found or key not in ("parry", "toughness", "power points"):
            self.unruled(key.title(), text)
        else:
            if found[3].strip() or (found[2] and key != "toughness"):
                self.unruled(key.title(), text)
            if key == "power points":
                self.fields["pp"] = found[1]
            elif key == "parry":
                self.parry = int(found[1])
            else:
                self.toughness = int(found[1])
                self.armor = int(found[2]) if found[2] else self.armor

    def power_points(self, pools: dict[str, tuple[int, int]]) -> None:
        """Each pool's name, with its points left and its most. The table keeps one pool."""
        pools = {
            name: (max(0, min(left, most)), most)
            for name, (left, most) in pools.items()
            if most > 0
        }
        if pools:
            left, most = map(sum, zip(*pools.values(), strict=True))
            self.fields |= {"max_pp": str(most), "pp": str(left)}
        if len(pools) > 1:
            each = listed(f"{name} {most}" for name, (_, most) in pools.items())
            self.note(each, "Power Points")
            self.warnings.append(f"The Power Points of {each} are one pool here.")

    def money(self, amount: str) -> None:
        """The table counts whole coins."""
        found = re.fullmatch(r"(\d{1,6})(\.\d+)?", amount)
        if found:
            self.fields["money"] = found[1]
        if not found or (found[2] or "").strip(".0"):
            self.unruled("Money", amount)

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

    def ruled_ability(self, name: str, words: str) -> bool:
        """List an ability with the Edges, if the table has a rule for it."""
        edge = vocabulary.edge_for(name)
        if not self.play.content.edge(edge):
            return False
        self._list("hindrances" if find(edge, self.play.content.hindrances) else "edges", edge)
        return True

    # Weapons, powers and gear

    def carry(self, name: str, quantity: int = 1, remark: str = "") -> None:
        if name:
            count = f" ×{quantity}" if quantity > 1 else ""
            self._lists["gear"].append(as_item(name + count + (f" ({remark})" if remark else "")))

    def wear(self, armor: int) -> None:
        self._worn = max(self._worn, armor)

    def weapon(self, weapon: arms.Weapon) -> None:
        """The damage may be as the file has it, and the skill any that the file names."""
        rolled = damage_in(weapon.damage)
        if not rolled or not vocabulary.is_spellable(weapon.name):
            figures = f"damage {weapon.damage or 'none'}, range {weapon.range or 'none'}"
            self.unruled(weapon.name[:NAME_LIMIT] or "Weapon", figures)
            return
        if fold(rolled) != fold(weapon.damage).replace(" ", "").replace("@", ""):
            self.note(f"damage {weapon.damage}", weapon.name)
        skill = vocabulary.skill_for(self.play, weapon.skill)
        self._weapons.append(replace(weapon, damage=rolled, skill=skill))

    def power(
        self, name: str, cost: int | None, damage: str, *, ap: int, duration: str = ""
    ) -> None:
        rolled = damage_in(damage)
        if damage and not rolled:
            self.note(f"damage {damage}", name)
        rounds = rounds_in(duration)
        if duration and duration != str(rounds) and fold(duration) != "instant":
            self.note(f"lasts {duration}", name)
        if not vocabulary.is_spellable(name) or (cost is None and not rolled):
            self.note(name, "Power")
            self.kept_as_note(name[:NAME_LIMIT])
            return
        if cost is None:
            self.guess(f"The power {name} has no cost, so it is given 1 Power Point.")
        self._powers[fold(name)] = line(
            "power",
            name,
            cost=1 if cost is None else max(cost, 0),
            damage=rolled,
            ap=ap if rolled and ap > 0 else None,
            rounds=rounds or None,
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
        fields = self.all_fields() | self._core_skills()
        if self.size is not None:
            of_edges = total(self.play, self._made(fields), "size") * self.size_counts_edges
            fields["size"] = str(self.size - of_edges)
        armor = self.hide + self._worn if self.armor is None else self.armor
        if self.armor is None and self.toughness is not None:
            # With no bracket to say so, armor is part of a stated Toughness only if there is room.
            armor = max(0, min(armor, self.toughness - toughness_of(self.play, self._made(fields))))
        fields["armor"] = str(armor)
        fields |= self.compare(fields)
        return self.finished(fields)

    def _core_skills(self) -> dict[str, str]:
        """Every new character has these at d4, but a beast is given none that needs speech."""
        skills = skills_of(self.play)
        unlisted = [name for name in skills.core if fold(name) not in self._traits]
        spoken = [] if self._speaks else [*map(skills.called, _SPOKEN)]
        if added := [name for name in unlisted if name not in spoken]:
            text = f"The file lacks the core skills {listed(added)}. Each is added at d4."
            self._guesses.append(Guess(text, otherwise=dict.fromkeys(added, "none")))
        return {name: "none" for name in unlisted if name in spoken}

    def finished(self, fields: dict[str, str]) -> Arrival:
        names = map(plain_name, self._lists["edges"] + self._lists["hindrances"])
        unruled = [name for name in names if not self.play.content.edge(name)]
        weapons = {one.name: one for one in arms.armoury(self._weapons)}
        outfit = {name: arms.line_for(one) for name, one in weapons.items()}
        doubts = (Guess(one.doubt, line=outfit[name]) for name, one in weapons.items() if one.doubt)
        return Arrival(
            self.name,
            fields,
            (*outfit.values(), *self._powers.values()),
            notes=tuple(self.notes),
            warnings=tuple(self.warnings),
            place=self.place,
            guesses=(*self._guesses, *doubts),
            noted=tuple(dict.fromkeys((*unruled, *self._noted))),
        )
