"""Aspects: a draft rule, in which a short description is worth +2 or −2 after a roll."""

from msgspec.structs import replace

from tablehand.core.model.facts import Modifier
from tablehand.core.names import find, look_up
from tablehand.core.refusal import Refusal
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.choice import open_aspects
from tablehand.games.savage.model.table import Aspect
from tablehand.games.savage.rolls.bennies import pay
from tablehand.games.savage.rolls.results import TraitRoll

ASPECT_BONUS = 2
RULE = "Draft rule: Aspects"


def in_use(play: Play) -> bool:
    return play.rules.aspects != "none" or play.rules.situation_benny


def require_aspects(play: Play) -> None:
    if not in_use(play):
        play.forbid("This campaign does not use Aspects. Turn on aspects or situation_benny.")


def place(play: Play, text: str, on: str | None, uses: int) -> None:
    text = find(text, play.table.aspects) or text
    play.change_table(aspects=play.table.aspects | {text: Aspect(on, uses)})
    where = f" on {on}" if on else ""
    play.tell(f"“{text}” is an Aspect{where}.", *([on] if on else []), rule=RULE)


def remove(play: Play, text: str) -> None:
    aspects = dict(play.table.aspects)
    if gone := aspects.pop(text, None):
        play.change_table(aspects=aspects)
        play.tell(f"The Aspect “{text}” is gone.", *([gone.on] if gone.on else []))


def usable(play: Play, user: Character, roll: TraitRoll) -> list[str]:
    """The Aspects that `user` can invoke on this roll, oldest first."""
    if not (user.hero and in_use(play)) or roll.crit:
        return []
    buys = play.rules.aspects == "fate" and user.bennies > 0
    return [
        text
        for text, aspect in play.table.aspects.items()
        if (aspect.uses or buys)
        and aspect.on != user.name
        and not (aspect.on and play.characters[aspect.on].hidden)
        and text not in roll.attempt.aspects
    ]


def can_invoke(play: Play, roll: TraitRoll) -> bool:
    """Whether an Aspect is at hand and +2 would gain a success or a first raise."""
    if not usable(play, play.characters[roll.actor], roll):
        return False
    better = _shifted(roll, "", ASPECT_BONUS)
    before, after = ((r.grades, r.success, r.raises > 0) for r in (roll, better))
    return before != after


def use(play: Play, name: str, typed: str | None, roll: TraitRoll, amount: int) -> TraitRoll:
    user = play.characters[name]
    # With none usable, the oldest is tried, so that the refusal says what stands in the way.
    at_hand = usable(play, user, roll) or open_aspects(play)
    text = look_up("Aspect", typed, open_aspects(play)) if typed else next(iter(at_hand), None)
    if text is None:
        raise Refusal("bad_value", f"{name} has no Aspect to use on this roll. Make one first.")
    aspect = play.table.aspects[text]
    if aspect.on == name or not user.hero:
        play.forbid("Only a hero uses an Aspect, and never one that is on themselves.")
    if text in roll.attempt.aspects:
        play.forbid(f"“{text}” has been used on this roll already.")
    play.tell(f"{name} uses “{text}”.", name, rule=RULE)
    if aspect.uses > 1:
        play.change_table(aspects=play.table.aspects | {text: Aspect(aspect.on, aspect.uses - 1)})
    elif aspect.uses:
        remove(play, text)
    elif play.rules.aspects == "fate":
        pay(play, name, "Aspect")
    else:
        raise Refusal("cannot_afford", f"“{text}” has no use left. Choose another Aspect.")
    return _shifted(roll, text, amount)


def _shifted(roll: TraitRoll, text: str, amount: int) -> TraitRoll:
    old = roll.attempt
    attempt = replace(
        old,
        bonus=old.bonus + amount,
        modifiers=(*old.modifiers, Modifier(amount, text)),
        aspects=(*old.aspects, text),
    )
    return roll.with_attempt(attempt)
