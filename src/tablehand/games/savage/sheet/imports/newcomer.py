"""One character being read, whatever the format: the rules that every import follows."""

import re

from msgspec.structs import replace

from tablehand.core.language.line import as_text, line
from tablehand.core.layouts.arrivals import Arrival, Guess
from tablehand.core.names import NAME_LIMIT, find, fold, listed
from tablehand.core.refusal import Refusal
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.defined.content import Entry, plain_name
from tablehand.games.savage.model.defined.pack import ATTRIBUTES
from tablehand.games.savage.model.defined.vocabulary import amounts
from tablehand.games.savage.model.derived.effects import Occasion, total
from tablehand.games.savage.model.derived.traits import parry_of, skills_of
from tablehand.games.savage.sheet.imports import arms, vocabulary
from tablehand.games.savage.sheet.imports.kit import Kit
from tablehand.games.savage.sheet.imports.phrases import as_item
from tablehand.games.savage.sheet.imports.remarks import Remarks
from tablehand.games.savage.sheet.imports.sums import Figures, fixed_numbers, with_body

_DIE = re.compile(r"d(\d{1,3})([-+]\d{1,3})?(\(.*\))?", re.IGNORECASE)
_SIDES = (4, 6, 8, 10, 12)
_STATED = re.compile(r"(\d{1,4})(?!\d)(?: ?\( ?\+?(\d{1,3})(?: armou?r)? ?\))?(.*)", re.DOTALL)
_SPEECHLESS = re.compile(r"\([AM]\)")
_SPOKEN = ("Common Knowledge", "Persuasion")


class Newcomer(Remarks):
    def __init__(self, play: Play, name: str, place: str = "", **switches: bool) -> None:
        if not name:
            raise Refusal("bad_value", "A character has no name. Name it, and export it again.")
        super().__init__()
        self.play = play
        self.name = name
        self.place = place
        self.fields = {key: as_text(value) for key, value in switches.items()}
        self.figures = Figures()
        self.size_word = ""
        """Such as Large. It gives a Size if the file has no number for it."""
        self._traits: dict[str, tuple[str, int, int]] = {}
        self._speaks = True
        self._lists: dict[str, list[str]] = {"edges": [], "hindrances": []}
        self.kit = Kit(play, self)

    def labelled(self, label: str, text: str) -> None:
        """What stands after a label that is none of the usual ones."""
        if fold(label) in ("race", "ancestry", "species"):
            self.ancestry(text.rstrip("."))
        else:
            self.unruled(label, text)

    # Traits

    def from_edges(self, trait: str) -> int:
        """What the Edges and Hindrances given so far add to rolls of this trait."""
        name = vocabulary.trait_for(self.play, trait)[0] or trait
        lists = {key: ",".join(self._lists[key]) for key in ("edges", "hindrances")}
        lists["ancestry"] = self.fields.get("ancestry", "")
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
            self.figures.size = int(size[0])
            return
        if key == "pace" and text in ("-", "–", "—"):
            self.figures.pace = 0
        if not found or key == "charisma" or found[3].strip() or (found[2] and key != "toughness"):
            self.unruled(key.title(), text)
        if found and key == "power points":
            self.fields |= {"pp": found[1], "max_pp": found[1]}
        elif found and key in ("pace", "parry", "toughness"):
            setattr(self.figures, key, int(found[1]))
        if found and found[2] and key == "toughness":
            self.figures.armor = int(found[2])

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

    def ancestry(self, name: str) -> None:
        if self.play.content.ancestry(known := vocabulary.ancestry_for(self.play, name)):
            self.fields["ancestry"] = known
        else:
            self.unruled("Ancestry", name)

    def edge(self, name: str, words: str = "") -> None:
        self._list("edges", vocabulary.edge_for(self.play, name))
        self.note(words, name)

    def hindrance(self, name: str, words: str = "", *, major: bool = False) -> None:
        bare, severity, detail = vocabulary.hindrance_for(name)
        degree = ":major" if major or severity else ""
        self._list("hindrances", vocabulary.edge_for(self.play, bare) + degree)
        self.note(" ".join(filter(None, (detail, words))), bare)

    def ability(self, entry: Entry) -> None:
        """Give the ancestry first: an ability that comes with it is not listed again."""
        if any(one.name == entry.name for one in self._entries(listed_too=False)):
            return
        if entry.name in self.play.content.hindrances:
            self.hindrance(entry.label)
        else:
            self._list("edges", entry.label)

    def _list(self, key: str, item: str) -> None:
        """An Edge such as Power Points counts each time that it is taken."""
        edge = self.play.content.edge(item)
        again = edge and edge.repeatable and not edge.takes_subject()
        if item and (again or not find(as_item(item), self._lists[key][-200:])):
            self._lists[key].append(as_item(item))

    def _entries(self, *, listed_too: bool = True) -> tuple[Entry, ...]:
        lists = (tuple(self._lists[key] if listed_too else ()) for key in ("edges", "hindrances"))
        return self.play.content.entries(*lists, self.fields.get("ancestry", ""))

    def counts_itself(self, source: str, *keys: str) -> bool:
        """Whether they have this Edge, ability or ancestry, and by it the table adds to a key."""
        entry = vocabulary.entry_for(self.play, source)
        ancestry = vocabulary.ancestry_for(self.play, source)
        return any(
            amounts(clause).keys() & keys
            for one in self._entries()
            if (entry and entry.name in (e.name for e in (one, *self.play.content.included(one))))
            or (ancestry and ancestry in (one.name, one.granted_by))
            for clause in one.edge.clauses(major=one.major)
        )

    # The whole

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
        lists = {
            key: ",".join(items)
            for key, items in (self._lists | {"gear": self.kit.gear}).items()
            if items
        }
        return dice | lists | self.fields

    def arrival(self) -> Arrival:
        for attribute in ATTRIBUTES:
            if fold(attribute) not in self._traits:
                raise Refusal(
                    "bad_value",
                    f"{self.name} has no {attribute}. Copy the whole block, from its name on.",
                )
        self._size_by_word()
        self._check_ancestry()
        self._check_invulnerability()
        fields = self.all_fields() | self._core_skills()
        made = with_body(self.play, self._equipped(self._made(fields)), self.figures)
        fields |= {"size": str(made.size), "armor": str(made.armor)}
        return self.finished(
            fields | fixed_numbers(self.play, made, self.figures, self.warnings.append)
        )

    def _size_by_word(self) -> None:
        """Gargantuan has a rule of its own, which would raise an older edition's smaller Size."""
        word = self.size_word
        size = vocabulary.spellings().sizes.get(word)
        if size and self.figures.size is None and not self.counts_itself(word, "size"):
            self.figures.size = size
            self.guess(f"The file gives no Size, so {word} is taken for Size {size}.")
        entry = self.play.content.entry(word)
        if entry and entry.edge.least_size > (self.figures.size or 0):
            self.kept_as_note(word)
        elif entry and entry.edge.least_size:
            self.ability(entry)

    def _check_invulnerability(self) -> None:
        edges = [entry.edge for entry in self._entries()]
        if any(edge.no_wounds for edge in edges) and not any(edge.weakness for edge in edges):
            self.warnings.append("Nothing can Wound them. Add a Weakness, as in Weakness (Fire).")

    def _check_ancestry(self) -> None:
        """A setting may have its own elves."""
        own = [vocabulary.hindrance_for(plain_name(name))[0] for name in self._lists["hindrances"]]
        hindrances = self.play.content.hindrances
        granted = (one.name for one in self._entries(listed_too=False) if one.name in hindrances)
        if unlisted := [name for name in granted if not find(name, own)]:
            text = f"Their ancestry brings {listed(unlisted)}, which the file does not list."
            self.guesses.append(Guess(text, otherwise={"ancestry": "none"}))

    def _equipped(self, made: Character) -> Character:
        """With what can change Parry. A shield that the stated Parry leaves out is stowed."""
        weapons = {one.name: arms.in_play(one) for one in arms.armoury(self.kit.weapons)}
        made = replace(made, weapons=weapons)
        if self.kit.shields and self.figures.parry == parry_of(self.play, made):
            self.kit.shields = {
                name: replace(one, worn=False) for name, one in self.kit.shields.items()
            }
        return replace(made, items=self.kit.shields)

    def _core_skills(self) -> dict[str, str]:
        """Every new character has these at d4, but a beast is given none that needs speech."""
        skills = skills_of(self.play)
        unlisted = [name for name in skills.core if fold(name) not in self._traits]
        spoken = [] if self._speaks else [*map(skills.called, _SPOKEN)]
        if added := [name for name in unlisted if name not in spoken]:
            text = f"Core skills that the file lacks are added at d4: {listed(added)}."
            self.guesses.append(Guess(text, otherwise=dict.fromkeys(added, "none")))
        return {name: "none" for name in unlisted if name in spoken}

    def finished(self, fields: dict[str, str]) -> Arrival:
        names = map(plain_name, self._lists["edges"] + self._lists["hindrances"])
        unruled = [name for name in names if not self.play.content.edge(name)]
        shields = (
            line("item", name, worn=one.worn, **one.numbers)
            for name, one in self.kit.shields.items()
        )
        weapons = {one.name: one for one in arms.armoury(self.kit.weapons)}
        outfit = {name: arms.line_for(one) for name, one in weapons.items()}
        doubts = (Guess(one.doubt, line=outfit[name]) for name, one in weapons.items() if one.doubt)
        return Arrival(
            self.name,
            fields,
            (*outfit.values(), *self.kit.powers.values(), *shields),
            notes=tuple(self.notes),
            warnings=tuple(self.warnings),
            place=self.place,
            guesses=(*self.guesses, *doubts),
            noted=tuple(dict.fromkeys((*unruled, *self.noted))),
        )
