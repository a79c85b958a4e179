"""Reading the fields of `add` and `set` into a character, and writing them out again."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tablehand.core.language.fields import About, Field, read_fields, settable, write_fields
from tablehand.core.language.line import as_text
from tablehand.core.language.values import NUMBER_LIMIT, Items, Number, OneOf, Switch
from tablehand.core.names import find, fold, look_up, new_name, unknown
from tablehand.core.refusal import Refusal
from tablehand.games.savage.model.character import (
    NEXT_TURN,
    OVER,
    VEHICLE_FIELDS,
    Active,
    Character,
    Injury,
)
from tablehand.games.savage.model.defined.content import Content
from tablehand.games.savage.model.defined.entries import name_key
from tablehand.games.savage.model.defined.pack import ATTRIBUTES, Template
from tablehand.games.savage.model.defined.skills import SkillList
from tablehand.games.savage.model.dice import die_text, read_step, step_named
from tablehand.games.savage.model.stated import Stated, StatedDie
from tablehand.games.savage.powers.knowing import for_sheet
from tablehand.games.savage.scenes.injuries import INJURIES, LASTS
from tablehand.games.savage.sheet.gear import made_weapon

_TIMERS = {"distracted": "distraction", "vulnerable": "exposure", "aiming": "aim"}
_WORKED_OUT = (
    *("traits", "current", "card", "threatens", "weapons", "powers", "holding"),
    *("lasting", "rank", "expertise_slots", "terrain_slots", "not_automated", "riding", "master"),
)


def _condition(key: str, kind: Any, help: str, default: object) -> Field:
    return Field(key, kind, About(help, section="Condition"), default)


FIELDS = (
    *settable(Character),
    _condition("distracted", Switch(), "−2 through their next turn.", default=False),
    _condition("vulnerable", Switch(), "+2 against them through their next turn.", default=False),
    _condition("aiming", Switch(), "Has taken Aim.", default=False),
    _condition("held", OneOf(("no", "entangled", "bound")), "Entangled or Bound.", "no"),
    _condition("injury_due", OneOf(("none", *LASTS)), "How long the injury will last.", "none"),
    _condition("injuries", Items(), "Each as name:lasts, such as arm:permanent.", ()),
    _condition("lowered", Items(), "Traits under Lower Trait, each as name:steps.", ()),
    _condition("active", Items(), "Running powers with no target, each as name:rounds.", ()),
)


class Editor(Struct, frozen=True):
    """Needs no table, so that a pack's NPCs can be checked before it is in force."""

    content: Content
    skills: SkillList
    forbid: Callable[[str], None]
    clock: int = 0
    round: int = 0
    forced: bool = False
    """Whether a core skill may be taken away, as from a beast."""

    def blank(self, name: str, *, npc: bool) -> Character:
        traits = dict.fromkeys((*ATTRIBUTES, *self.skills.core), 0)
        side = "foes" if npc else "players"
        return Character(name=name, npc=npc, wild=not npc, side=side, traits=traits)

    def from_template(self, name: str, template: Template) -> Character:
        texts = {fold(key): (key, as_text(value)) for key, value in template.items()}
        kit = {key: Items().read(texts.pop(key, ("", ""))[1], key) for key in ("weapons", "powers")}
        character = self.edit(self.blank(name, npc=True), dict(texts.values()))
        weapons = {}
        powers = {}
        for typed in kit["weapons"]:
            if not (title := find(typed, self.content.weapons)):
                raise unknown("weapon in the packs", typed, self.content.weapons)
            kind = self.content.weapons[title]
            weapons[title] = made_weapon(kind, self.skills.find(kind.skill) or kind.skill)
        for typed in kit["powers"]:
            if not (title := find(typed, self.content.powers)):
                raise unknown("power in the packs", typed, self.content.powers)
            powers[title] = for_sheet(self.content.powers[title])
        return replace(character, weapons=weapons, powers=powers)

    def edit(self, character: Character, texts: Mapping[str, str]) -> Character:
        values, rest = read_fields(
            FIELDS, {k: self._as_number(k, text) for k, text in texts.items()}
        )
        for key, timer in _TIMERS.items():
            if key in values:
                values[timer] = NEXT_TURN if values.pop(key) else OVER
        if values.get("held") == "no":
            values |= {"held": None, "hardness": None, "struggled": False, "held_at": 0}
        if values.get("injury_due") == "none":
            values["injury_due"] = None
        if "injuries" in values:
            values["injuries"] = tuple(self._injury(character, text) for text in values["injuries"])
        if "lowered" in values:
            values["lowered"] = {
                self.skills.find(name) or look_up("trait", name, character.traits): steps
                for name, steps in _counts(values["lowered"], "lowered", 2)
            }
        if "active" in values:
            values["active"] = self._active(character, values["active"])
        if values.get("skill", character.skill) != character.skill:
            typed = values["skill"]
            values["skill"] = self.skills.find(typed) or look_up(
                "skill", typed, self.skills.attributes
            )
        _follow_conditions(character, values)
        if values.get("ancestry"):
            values["ancestry"] = look_up(
                "ancestry", values["ancestry"], self.content.ancestry_names, name_key
            )
        _follow_points(character, values, self._granted_points(character, values))
        return replace(character, traits=self._traits(character, rest), **values)

    def _granted_points(self, before: Character, values: dict[str, Any]) -> int:
        """The Power Points that the edited sheet's Edges give."""
        lists = (
            values.get(key, getattr(before, key)) for key in ("edges", "hindrances", "ancestry")
        )
        return sum(
            term.modifier.amount for term in self.content.sheet(*lists).own.get("max_pp", ())
        )

    def _as_number(self, key: str, text: str) -> str:
        if (fold(key), fold(text.strip())) == ("max_pp", "auto"):
            return "0"
        worn = fold(key) == "armor" and find(text.strip(), self.content.armor)
        return str(self.content.armor[worn]) if worn else text

    def _active(self, character: Character, texts: tuple[str, ...]) -> tuple[Active, ...]:
        """The powers listed, keeping their timers. Only `dismiss` ends the others."""
        own = {(power.power, power.rounds): power for power in character.active if _listed(power)}
        listed = (
            own.get((name, rounds)) or Active(name, None, (self.round or 1) + rounds - 1, rounds)
            for name, rounds in _counts(texts, "active", NUMBER_LIMIT)
        )
        return *(power for power in character.active if not _listed(power)), *listed

    def _injury(self, character: Character, text: str) -> Injury:
        typed, _, lasts = text.partition(":")
        name = OneOf(tuple(INJURIES)).read(typed, "An injury")
        lasts = OneOf(tuple(LASTS)).read(lasts or "permanent", "How long an injury lasts")
        old = (i for i in character.injuries if (i.name, i.lasts) == (name, lasts))
        return next(old, Injury(name, lasts, self.clock))  # type: ignore[arg-type]  # One of LASTS.

    def _traits(self, character: Character, texts: Mapping[str, str]) -> dict[str, int]:
        """Where two names mean one skill, the higher die stays."""
        traits = dict(character.traits)
        given = dict[str, int]()
        for key, text in texts.items():
            name = self.skills.find(key) or find(key, traits) or self._unlisted(key, text)
            if fold(text.strip()) != "none":
                given[name] = max(read_step(text, name), given.get(name, 0))
            elif name in traits and name in (
                *ATTRIBUTES,
                *(() if self.forced else self.skills.core),
            ):
                raise Refusal("bad_value", f"Everyone has {name}. Set it to d4 at the least.")
            else:
                traits.pop(name, None)
        return traits | given

    def _unlisted(self, key: str, text: str) -> str:
        if fold(key) in _WORKED_OUT:
            raise Refusal("bad_value", f"{key} cannot be set. It follows from other commands.")
        known = [*ATTRIBUTES, *self.skills.attributes, *(field.key for field in FIELDS)]
        refusal = unknown("field or skill", key, known)
        if step_named(text) is None:
            raise refusal
        hint = f'Did you mean "{refusal.nearest}"?' if refusal.nearest else ""
        self.forbid(f"{key} is not one of this campaign's skills. {hint}".strip())
        return new_name(key)


def _counts(texts: tuple[str, ...], key: str, most: int) -> Iterator[tuple[str, int]]:
    for text in texts:
        name, _, count = text.rpartition(":") if ":" in text else (text, "", "1")
        yield new_name(name), Number(1, most).read(count, key)


def _follow_conditions(before: Character, values: dict[str, Any]) -> None:
    """What one condition means for the others."""
    if values.get("stunned") and not before.stunned:
        values.setdefault("distraction", NEXT_TURN)
        values.setdefault("prone", True)
    if values.get("vehicle", before.vehicle):
        values |= {"wild": False, "shaken": False}
    if values.get("fatigue", before.fatigue) < before.fatigue:
        values["fatigued_by"] = before.fatigued_by[: values["fatigue"]]
    if values.get("dead"):
        values |= {"incapacitated": True, "bleeding": False}
    if before.exhausted and values.get("fatigue", before.fatigue) < before.fatigue:
        values |= {"exhausted": False, "incapacitated": before.struck_down or before.dead}
    down = values.get("incapacitated", before.incapacitated)
    if down and not before.incapacitated:
        values |= {"struck_down": True, "shaken": False, "holding": False}
    elif not down:
        values |= {"struck_down": False, "exhausted": False, "dead": False, "wakes_at": 0}


def _follow_points(before: Character, values: dict[str, Any], granted: int) -> None:
    pp = values.get("pp", before.pp)
    most = values.get("max_pp", before.max_pp) or granted
    if pp <= most:
        return
    if "pp" not in values:
        values["pp"] = most
    elif values.get("max_pp", before.max_pp) == before.max_pp:
        values["max_pp"] = pp
    else:
        raise Refusal("bad_value", f"pp cannot be {pp} when max_pp is {most}. Lower it.")


def _listed(power: Active) -> bool:
    """Whether the field `active` can spell it."""
    return not (power.target or power.minutes)


def sheet(character: Character) -> dict[str, str]:
    texts = {trait: die_text(step) for trait, step in character.traits.items()}
    texts |= write_fields(character)
    if not character.vehicle:
        texts = {key: text for key, text in texts.items() if key not in VEHICLE_FIELDS}
    for field in FIELDS:
        if (
            isinstance(field.kind, Stated | StatedDie)
            and getattr(character, field.attribute) is None
        ):
            texts[field.key] = "auto"
    texts |= {key: as_text(bool(getattr(character, timer))) for key, timer in _TIMERS.items()}
    return texts | {
        "lowered": ",".join(f"{trait}:{steps}" for trait, steps in character.lowered.items()),
        "active": ",".join(f"{p.power}:{p.rounds}" for p in character.active if _listed(p)),
        "held": character.held or "no",
        "injury_due": character.injury_due or "none",
        "injuries": ",".join(f"{injury.name}:{injury.lasts}" for injury in character.injuries),
    }
