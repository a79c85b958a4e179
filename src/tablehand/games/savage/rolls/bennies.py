"""Bennies: paying, gaining, the automatic awards, and resets."""

from tablehand.core.model.facts import Tally
from tablehand.core.model.state import Gain
from tablehand.core.model.steps import Question
from tablehand.core.names import GM, counted
from tablehand.core.refusal import Refusal
from tablehand.core.rules.withholding import earn
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.choice import Choice
from tablehand.games.savage.model.defined.pack import Award, Trigger
from tablehand.games.savage.model.derived.effects import has
from tablehand.games.savage.model.derived.traits import base_bennies_of

BENNIES = "Bennies"

TRIGGERS: dict[Trigger, tuple[str, str]] = {
    "joker": ("Joker", "is dealt a Joker"),
    "two": ("Dealt a 2", "is dealt a 2"),
    "ace": ("Dealt an Ace", "is dealt an Ace"),
    "critical_failure": ("Critical failure", "fails critically"),
    "two_raises": ("Two raises", "makes a trait roll with two raises or more"),
    "gm_spend": ("GM spent against them", "has a Benny spent against them by the GM"),
    "wounded": ("Wounded", "takes Wounds"),
    "incapacitated": ("Incapacitated", "is Incapacitated by Wounds"),
    "takedown": ("Felled a Wild Card", "Incapacitates an NPC Wild Card"),
    "fight_start": ("A fight began", "joins a fight"),
    "fight_end": ("A fight ended", "is in a fight when it ends"),
    "advance": ("Advance", "takes an Advance"),
}
"""The ledger's reason for each trigger, and what a hero does to meet it."""

_SWITCHED: dict[Trigger, tuple[str, Award]] = {
    "joker": ("jokers_wild", Award(name="Joker's Wild", to="all")),
    "two": ("consolation_benny", Award(name="House rule: Consolation Benny")),
    "critical_failure": ("crit_benny", Award(name="House rule: critical failure Benny")),
    "gm_spend": ("gm_benny", Award(name="House rule: GM Benny")),
}


def heroes(play: Play) -> list[Character]:
    """Those who share in awards and count toward the GM's pool."""
    return [one for one in play.characters.values() if one.hero and not (one.away or one.dead)]


def can_pay(play: Play, character: Character) -> bool:
    """Whether a question offers them anything that costs a Benny."""
    if character.master and lender_of(play, character):
        return True
    if not (character.wild or play.rules.extras_spend):
        return False
    return character.bennies > 0 or (character.npc and play.table.gm_bennies > 0)


def lender_of(play: Play, character: Character) -> str | None:
    """Their master, if that one has a Benny to spend for them."""
    master = play.characters.get(character.master or "")
    lends = master and master.bennies and not master.dead and has(play, master, "lends_bennies")
    return character.master if lends else None


def pay(play: Play, name: str, reason: str, against: str | None = None) -> None:
    """Spend one of their Bennies. With none it is their master's, or for an NPC the GM's."""
    character = play.characters[name]
    if not character.bennies and (lender := lender_of(play, character)):
        pay(play, lender, reason, against)
        return
    if character.bennies:
        if character.untried:
            play.change(name, untried=False)
        adjust(play, name, -1, reason, text=f"{name} spends a Benny.")
        if play.rules.hard_choices and character.hero:
            adjust(play, GM, 1, "A hero's Benny", rule="Hard Choices")
    elif character.npc and play.table.gm_bennies:
        adjust(play, GM, -1, reason, text="The GM spends a Benny from the pool.")
    else:
        raise Refusal("cannot_afford", f"{name} has no Benny left to spend. Earn one first.")
    if character.npc and against and against in play.characters:
        award(play, "gm_spend", play.characters[against])


def held_by(play: Play, name: str) -> int:
    return play.table.gm_bennies if name == GM else play.characters[name].bennies


def _move(play: Play, name: str, amount: int) -> None:
    if name == GM:
        play.change_table(gm_bennies=play.table.gm_bennies + amount)
    else:
        play.change(name, bennies=play.characters[name].bennies + amount)


def adjust(play: Play, name: str, amount: int, reason: str, rule: str = "", text: str = "") -> None:
    """Every Benny earned or spent comes here, so that the ledger misses none."""
    _move(play, name, amount)
    if play.narrate and not text:
        who = "The GM's pool" if name == GM else name
        verb = "gains" if amount > 0 else "loses"
        text = f"{who} {verb} {counted(abs(amount), 'Benny', 'Bennies')}."
    play.tally(Tally(name, BENNIES, amount, reason), text, rule)


def gain(play: Play, name: str, amount: int, reason: str, rule: str = "") -> None:
    earn(play, Gain(name, amount, reason, rule))


def grant(play: Play, gained: Gain) -> None:
    name = gained.name
    amount = gained.amount
    spare = 0
    if play.rules.max_bennies and name != GM and (hero := play.characters[name]).hero:
        spare = max(0, amount - max(0, base_bennies_of(play, hero) - hero.bennies))
    if amount > spare:
        adjust(play, name, amount=amount - spare, reason=gained.reason, rule=gained.rule)
    if spare:
        room = sum(_room(play, name).values())
        for _ in range(min(spare, room)):
            play.ask(Gift(name))
        fate = "so a spare one can be given away" if room else "and so is everyone: one is lost"
        play.tell(f"{name} is full of Bennies, {fate}.", name, rule="Draft rule: Most Bennies")


def award_for(play: Play, trigger: Trigger) -> Award | None:
    """The award in force. A pack's takes the place of the switch for the same trigger."""
    if trigger == "joker" and play.rules.hard_choices:
        return None
    given = play.content.awards.get(trigger)
    if given:
        return given if given.bennies else None
    switched = _SWITCHED.get(trigger)
    return switched[1] if switched and getattr(play.rules, switched[0]) else None


def overridden_switches(play: Play) -> list[str]:
    """Joker's Wild still decides an NPC's Joker, unless a pack has Jokers give nothing."""
    return [
        switch
        for trigger, (switch, _) in _SWITCHED.items()
        if trigger in play.content.awards and not (trigger == "joker" and award_for(play, trigger))
    ]


def award(play: Play, trigger: Trigger, character: Character) -> None:
    if not character.hero or not (given := award_for(play, trigger)):
        return
    reason = TRIGGERS[trigger][0]
    for hero in heroes(play) if given.to == "all" else [character]:
        if not (hero.away or hero.dead):
            gain(
                play,
                hero.name,
                amount=given.bennies,
                reason=reason,
                rule=given.name or f"House rule: {reason}",
            )


def reset(play: Play, name: str, rule: str) -> None:
    pool = 0 if play.rules.hard_choices else len(heroes(play))
    full = pool if name == GM else base_bennies_of(play, play.characters[name])
    change = full - held_by(play, name)
    if change > 0 or (change and not play.rules.keep_extra_bennies):
        whose = "The GM's" if name == GM else f"{name}'s"
        _move(play, name, change)
        tally = Tally(name, BENNIES, change, "Reset", reset=True)
        play.tally(tally, f"{whose} Bennies reset to {full}.", rule)


def narrate(play: Play, name: str, choice: Choice) -> None:
    """Tell what a Benny does in the story, which the Narrated Benny insists on."""
    if choice.say:
        play.tell(f"{name}: “{choice.say}”", name, story="event")
    elif play.rules.narrated_benny and play.narrate and play.characters[name].hero:
        play.forbid(f"A Narrated Benny needs its story. Say what happens for {name}, with say=.")


def _room(play: Play, giver: str) -> dict[str, int]:
    rooms = {hero.name: base_bennies_of(play, hero) - hero.bennies for hero in heroes(play)}
    return {name: room for name, room in rooms.items() if room > 0 and name != giver}


class Gift(Question[Play], frozen=True):
    kind = "gift"
    rolling = ()

    def options(self, play: Play) -> tuple[str, ...]:
        takers = _room(play, self.actor)
        return (*takers, "discard") if takers else ()

    def answer(self, play: Play, option: str, choice: Choice) -> None:
        if option in _room(play, self.actor):
            text = f"{self.actor} gives {option} a Benny."
            adjust(
                play,
                name=option,
                amount=1,
                reason="A gift",
                rule="Draft rule: Most Bennies",
                text=text,
            )
        else:
            self.lapse(play)

    def lapse(self, play: Play) -> None:
        play.tell(f"{self.actor}'s spare Benny is lost.", self.actor)

    def yields(self, play: Play) -> bool:
        return True

    def prompt(self, play: Play) -> str:
        return "You can hold no more Bennies. Who gets this one?"

    def label(self, play: Play, option: str) -> str:
        return "No one" if option == "discard" else option
