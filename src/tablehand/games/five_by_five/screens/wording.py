"""Words that several screens share."""

from tablehand.games.five_by_five.model.character import STYLES, Character
from tablehand.games.five_by_five.model.dice import RANKS, TARGET_NUMBERS

TROUBLE_RULE = (
    "Your Trouble succeeds only on Doubles. Rolling it earns a Karma, or two if it succeeds."
)


def subtitle(character: Character) -> str:
    style = "" if character.style == "plain" else f" · {STYLES[character.style]}"
    return ("NPC" if character.npc else "Hero") + style


def rank_in_words(character: Character, trait: str | None) -> str:
    if trait and trait == character.trouble:
        return "Trouble: earns Karma"
    rank = character.rank(trait)
    return f"{RANKS[rank]} {TARGET_NUMBERS[rank]}"
