"""The verbs that put characters on the table, change them and take them off."""

from typing import Annotated, Any

from msgspec import to_builtins
from msgspec.structs import replace

from tablehand.core.language.fields import About, names_in
from tablehand.core.language.values import Number, Who, Whom
from tablehand.core.model.facts import Audience, Fact
from tablehand.core.model.state import Character
from tablehand.core.model.steps import Step
from tablehand.core.model.verbs import Verb
from tablehand.core.names import GM, fold, new_name
from tablehand.core.play import AnyPlay
from tablehand.core.refusal import Refusal
from tablehand.core.rules.edits import edits_in_words
from tablehand.core.rules.story import remember_meeting

CHARACTER_LIMIT = 2000
PRIVATE_FIELDS = ("notes", "reminders", "gm_notes", "hidden")


class Add(Verb, frozen=True):
    """Add a character, or with count= a numbered group of them."""

    verb = "add"
    title = "Add a character"
    words = ("name",)
    by = "actor"

    name: str
    count: Annotated[int | None, Number(1), About("How many, as a group.", gm=True)] = None
    like: Annotated[Who | None, About("Start from a fresh copy of their sheet.", "Copy of")] = None
    fields: dict[str, str] = {}

    def resolve(self, play: AnyPlay) -> None:
        if len(play.characters) + (self.count or 1) > CHARACTER_LIMIT:
            raise Refusal(
                "too_large", f"A campaign holds {CHARACTER_LIMIT:,} characters. Remove some first."
            )
        numbered = [new_name(f"{self.name} {n}") for n in range(1, (self.count or 0) + 1)]
        names = numbered or [self.name]
        check_free(play, [self.name, *numbered])
        # Characters stand in the order added, so the last has the highest number.
        number = next((other.number for other in reversed([*play.characters.values()])), 0)
        for name in names:
            number += 1
            made = self._made(play, name)
            group = self.name if numbered else None
            play.store(replace(made, number=number, group=group))
        who = f"{names[0]} to {names[-1]} join" if names[1:] else f"{names[0]} joins"
        play.tell(f"{who} the table.", names[0])

    def _made(self, play: AnyPlay, name: str) -> Any:
        if self.like is None:
            return play.game.create(play, name, self.fields)
        original = play.characters[self.like]
        renamed = replace(original, name=name, away=False, effects={}, remembered={})
        return play.game.copy(play, renamed, self.fields)


def names_in_use(play: AnyPlay) -> set[str]:
    """Folded: every character's name, every group's, and the GM's."""
    groups = (other.group for other in play.characters.values() if other.group)
    return set(map(fold, (GM, *play.characters, *groups)))


def check_free(play: AnyPlay, names: list[str]) -> None:
    taken = names_in_use(play)
    for name in names:
        if fold(name) in taken:
            raise Refusal("bad_value", f'The name "{name}" is in use. Choose another.')


class Set(Verb, frozen=True):
    """Overrule any field of a character or a group."""

    verb = "set"
    title = "Edit the sheet"
    words = ("names",)
    by = "actor"

    names: Whom
    fields: dict[str, str] = {}

    def resolve(self, play: AnyPlay) -> None:
        if not self.fields:
            raise Refusal("syntax", "Say what to change, such as: set NAME notes=TEXT.")
        for name in self.names:
            old = play.characters[name]
            before = play.game.sheet(play, old)
            new = play.store(play.game.edit(play, old, self.fields))
            after = play.game.sheet(play, new)
            changed = [key for key in {**before, **after} if before.get(key) != after.get(key)]
            if shared := [key for key in changed if key not in PRIVATE_FIELDS]:
                changes = {key: (before.get(key, ""), after.get(key, "")) for key in shared}
                play.tell_numbers(f"{name}: {edits_in_words(play, new, changes)}.", name)
            if old.hidden != new.hidden:
                play.tell(f"{name} {'is hidden' if new.hidden else 'appears'}.", name)
            if _writings(old) != _writings(new):
                play.record(Fact(f"{name}'s notes are edited.", Audience.GM))


def _writings(character: Character) -> tuple[str, ...]:
    return character.notes, character.reminders, character.gm_notes


class Remove(Verb, frozen=True):
    """Take characters off the table. Their history stays."""

    verb = "remove"
    title = "Remove from the table"
    words = ("*names",)

    names: Whom

    def resolve(self, play: AnyPlay) -> None:
        for name in dict.fromkeys(self.names):
            play.tell(f"{name} leaves the table.", name)
            remember_meeting(play, play.characters[name])
            play.game.forget(play, name)
            play.table = play.table.without(name)
            play.remove(name)
            for pending in [p for p in play.pending if name in names_in(p)]:
                play.withdraw(pending)
                steps = [s for s in (pending.step, *pending.then) if name not in names_in(s)]
                if steps and steps[0] is pending.step:
                    kept = (*play.pending, replace(pending, then=tuple(steps[1:])))
                    play.pending = tuple(sorted(kept, key=lambda p: p.serial))
                else:
                    play.then(_Resume(tuple(steps)))


class _Resume(Step, frozen=True):
    """What waited on a withdrawn question, less whatever names someone who has since left."""

    steps: tuple[Step, ...]

    def resolve(self, play: AnyPlay) -> None:
        here = {GM, *play.characters}
        play.run(*(step for step in self.steps if here.issuperset(names_in(step))))


class Check(Verb, frozen=True):
    """Audit a sheet against the creation rules."""

    verb = "check"
    title = "Check the sheet"
    words = ("name",)
    by = "actor"
    changes_nothing = True

    name: Who

    def resolve(self, play: AnyPlay) -> None:
        problems = list(play.game.audit(play, play.characters[self.name]))
        play.reply["problems"] = to_builtins(problems)
        caveats = play.game.caveats(play, play.characters[self.name])
        texts = [*(problem.message for problem in problems), *caveats]
        for text in texts or [f"{self.name}'s sheet follows the rules."]:
            play.tell_numbers(text, self.name)
