"""The weapons, shields, powers and gear of a character that is being read."""

from msgspec.structs import replace

from tablehand.core.language.line import Line, line
from tablehand.core.model.effects import Item
from tablehand.core.names import NAME_LIMIT, fold
from tablehand.games.savage.model.character import Play
from tablehand.games.savage.sheet.imports import arms, vocabulary
from tablehand.games.savage.sheet.imports.phrases import SHOTGUN, as_item, damage_in, rounds_in
from tablehand.games.savage.sheet.imports.remarks import Remarks


class Kit:
    def __init__(self, play: Play, remarks: Remarks) -> None:
        self._play = play
        self._remarks = remarks
        self.gear: list[str] = []
        self.weapons: list[arms.Weapon] = []
        self.powers: dict[str, Line] = {}
        self.shields: dict[str, Item] = {}

    def carry(self, name: str, quantity: int = 1, remark: str = "") -> None:
        if name:
            count = f" ×{quantity}" if quantity > 1 else ""
            self.gear.append(as_item(name + count + (f" ({remark})" if remark else "")))

    def shield(self, name: str, *, parry: int, cover: int, in_hand: bool) -> None:
        """A shield is an item, so that Parry follows as it is taken up and put down."""
        numbers = {key: n for key, n in {"parry": parry, "cover": abs(cover)}.items() if n}
        if numbers and vocabulary.is_spellable(name) and name not in self.shields:
            self.shields[name] = Item(worn=in_hand, numbers=numbers)
        else:
            self.carry(name)

    def weapon(self, weapon: arms.Weapon) -> None:
        """The damage may be as the file has it, and the skill any that the file names."""
        rolled = damage_in(weapon.damage)
        if not rolled or not vocabulary.is_spellable(weapon.name):
            figures = f"damage {weapon.damage or 'none'}, range {weapon.range or 'none'}"
            self._remarks.unruled(weapon.name[:NAME_LIMIT] or "Weapon", figures)
            return
        if fold(rolled) != fold(weapon.damage).replace(" ", "").replace("@", ""):
            self._remarks.note(f"damage {weapon.damage}", weapon.name)
        skill = vocabulary.skill_for(self._play, weapon.skill)
        shotgun = weapon.shotgun or bool(SHOTGUN.search(weapon.damage))
        self.weapons.append(replace(weapon, damage=rolled, skill=skill, shotgun=shotgun))

    def power(
        self, name: str, cost: int | None, damage: str, *, ap: int, duration: str = ""
    ) -> None:
        rolled = damage_in(damage)
        if damage and not rolled:
            self._remarks.note(f"damage {damage}", name)
        rounds = rounds_in(duration)
        if duration and duration != str(rounds) and fold(duration) != "instant":
            self._remarks.note(f"lasts {duration}", name)
        known = vocabulary.power_for(self._play, name)
        if not known and not (vocabulary.is_spellable(name) and (cost is not None or rolled)):
            self._remarks.note(name, "Power")
            self._remarks.kept_as_note(name[:NAME_LIMIT])
            return
        if cost is None and not known:
            self._remarks.guess(f"The power {name} has no cost, so it is given 1 Power Point.")
            cost = 1
        if known and fold(known) != fold(name):
            self._remarks.warnings.append(f"The power {name} is {known} here.")
        self.powers[fold(known or name)] = line(
            "power",
            known or name,
            cost=None if cost is None else max(cost, 0),
            damage=rolled,
            ap=ap if rolled and ap > 0 else None,
            rounds=rounds or None,
        )
