"""Five by Five on paper."""

from tablehand.core.layouts.paper import (
    Box,
    Boxes,
    Rows,
    Sheet,
    Tracks,
    Writing,
    carried,
    listing,
    run_in,
    track,
)
from tablehand.games.five_by_five.model.character import COMBAT_ROLLS, GRADES, Character, Play
from tablehand.games.five_by_five.model.dice import RANKS, TARGET_NUMBERS, UNSKILLED
from tablehand.games.five_by_five.rolls.rolling import ALL_OTHER_TASKS
from tablehand.games.five_by_five.screens.wording import TROUBLE_RULE, subtitle
from tablehand.games.five_by_five.sheet.creation import STARTING_RANKS

_ROLLING = (
    "Roll two dice, read a 6 as 0, and multiply. You succeed at or under the Target Number.",
    "Doubles fail and earn a Karma. Spend Karma on another failure: one for each rank it needs.",
    TROUBLE_RULE,
)


def sheet(play: Play, character: Character | None) -> Sheet:
    one = character or Character(name="")

    def filled(value: object) -> str:
        return str(value) if character else ""

    if character:
        ranked = sorted(one.traits.items(), key=lambda item: -item[1].rank)
        traits = [_trait(name, t.rank, "" if t.use == "task" else t.use) for name, t in ranked]
    else:
        traits = [_trait("", rank) for rank in STARTING_RANKS]
    rows = (*traits, _trait(ALL_OTHER_TASKS, UNSKILLED))
    trouble = Writing("Trouble", (one.trouble,) if one.trouble else (), 0 if one.trouble else 1)
    points = (
        Box("Karma", filled(one.karma)),
        Box("XP", filled(one.xp)),
        Box("Magic Points", filled(one.mp), f"of {one.max_mp}" if one.max_mp else ""),
    )
    arms = (
        Box("Weapon", filled(one.weapon), filled(GRADES[one.weapon])),
        Box("Armor", filled(one.armor), filled(GRADES[one.armor])),
        Box("Money", filled(one.money)),
    )
    ladder = tuple((rank, str(tn)) for rank, tn in zip(RANKS, TARGET_NUMBERS, strict=True))
    return Sheet(
        one.name,
        filled(subtitle(one)),
        (
            (
                (Rows("Traits", rows, ("", "Target", "Rank", "Used for"), 3), trouble),
                (_combat(character), Boxes("To spend", points), _wounds(one, "Harm")),
            ),
            (
                (Boxes("Kit", arms), listing("Gear", carried(one), 6)),
                (Rows("Ranks and Target Numbers", ladder),),
            ),
            ((Writing("Rolling", _ROLLING),),),
        ),
    )


def card(play: Play, character: Character) -> Sheet:
    traits = (
        f"{name} {TARGET_NUMBERS[trait.rank]} ({RANKS[trait.rank]})"
        for name, trait in character.traits.items()
    )
    grades = {"weapon": character.weapon, "armor": character.armor}
    arms = (f"{GRADES[grade]} {what} ({grade})" for what, grade in grades.items() if grade)
    blocks = (
        Boxes("", _combat(character).boxes),
        *run_in("Traits", *traits),
        *run_in("Trouble", *filter(None, [character.trouble])),
        *run_in("Magic Points", *([f"{character.mp}"] if character.max_mp else [])),
        *run_in("Gear", *arms, *carried(character)),
        _wounds(character),
    )
    return Sheet(character.name, subtitle(character), ((blocks,),))


def _trait(name: str, rank: int, use: str = "") -> tuple[str, ...]:
    return name, str(TARGET_NUMBERS[rank]), RANKS[rank], use.capitalize()


def _combat(character: Character | None) -> Boxes:
    boxes = []
    for roll in COMBAT_ROLLS:
        rank = character.rank(character.best(roll)) if character else None
        shown = ("", "") if rank is None else (str(TARGET_NUMBERS[rank]), RANKS[rank])
        boxes.append(Box(roll.capitalize(), *shown))
    return Boxes("Combat rolls", tuple(boxes))


def _wounds(character: Character, title: str = "") -> Tracks:
    wounds = track("Wounds", character.wounds, character.max_wounds)
    return Tracks(title, (wounds, track("Shaken", character.shaken, 1)))
