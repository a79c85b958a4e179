"""The switches: each is the base game until a GM or a pack says otherwise."""

from typing import Annotated, Literal

from msgspec import Struct

from tablehand.core.language.fields import About
from tablehand.core.language.values import Number

_BENNIES = "Bennies"
_AWARDS = "Gaining Bennies"
_ROLLS = "Rolls and skills"
_FIGHTS = "Fights"
_POWERS = "Powers"
_SETTING = "Setting rules"
_DRAFT = "Draft rules"


def _about(section: str, label: str, help: str, *, ours: bool = False, **choices: str) -> About:
    draft = section == _DRAFT
    return About(help, label, section, ours=ours, draft=draft, choices=tuple(choices.items()))


class Rules(Struct, frozen=True, kw_only=True):
    benny_reset: Annotated[
        Literal["session", "rest", "break"],
        About(
            "When everyone goes back to their starting Bennies.",
            "Bennies reset",
            _BENNIES,
            choices=(
                ("session", "As each session begins"),
                ("rest", "After eight hours of unbroken rest"),
                ("break", "At the first break of each session (a draft rule)"),
            ),
        ),
    ] = "session"
    keep_extra_bennies: Annotated[
        bool,
        _about(_BENNIES, "Keep spare Bennies", "A reset never takes Bennies away.", ours=True),
    ] = False
    extras_spend: Annotated[
        bool,
        _about(
            _BENNIES,
            "Extras spend Bennies",
            "The GM is asked whether to pay for an Extra's reroll or Soak.",
            ours=True,
        ),
    ] = False
    jokers_wild: Annotated[
        bool,
        _about(
            _AWARDS,
            "Joker's Wild",
            "A hero's Joker gives every hero a Benny. An NPC's gives one to the GM and to each "
            "NPC Wild Card in the fight.",
        ),
    ] = True
    consolation_benny: Annotated[
        bool,
        _about(
            _AWARDS,
            "Consolation Benny",
            "A hero dealt a 2 gains a Benny. If an Edge found a better card, take either that "
            "card or the 2 and its Benny.",
        ),
    ] = False
    crit_benny: Annotated[
        bool, _about(_AWARDS, "Critical failure Benny", "A hero's critical failure earns a Benny.")
    ] = False
    gm_benny: Annotated[
        bool, _about(_AWARDS, "GM Benny", "A Benny that the GM spends against you becomes yours.")
    ] = False
    skills: Annotated[
        Literal["base", "house"],
        _about(
            _ROLLS,
            "Skill list",
            "Which skills there are.",
            base="The rulebook's",
            house="Investigate for Academics, Knowledge for Science and Occult, Social for "
            "Persuasion; Knowledge and Survival give a topic or terrain for each die step",
        ),
    ] = "base"
    automation: Annotated[
        int,
        Number(1, 2),
        About(
            "Which Edges, Hindrances, abilities and powers the table applies by itself.",
            "Automation",
            _ROLLS,
            choices=(
                ("1", "The few of the first release: you add the others by hand"),
                ("2", "All of the core rules"),
            ),
        ),
    ] = 2
    following_support: Annotated[
        bool,
        _about(
            _ROLLS,
            "Following rolls are Support",
            "Trying what a friend has just failed adds to their roll, and is no new attempt.",
        ),
    ] = False
    consequence: Annotated[
        bool,
        _about(
            _ROLLS,
            "Success with a consequence",
            "A hero who fails a roll, though not critically, may ask to succeed at a price.",
        ),
    ] = False
    gangup: Annotated[
        Literal["base", "house"],
        _about(
            _FIGHTS,
            "Gang Up",
            "Each ally next to your target gives +1. Which of the target's allies take it back?",
            base="Those next to both you and the target",
            house="Those next to you",
        ),
    ] = "base"
    wound_cap: Annotated[
        bool, _about(_FIGHTS, "Wound Cap", "One damage roll deals at most 4 Wounds, before Soak.")
    ] = False
    bleeding_out: Annotated[
        Literal["turn", "round"],
        _about(
            _FIGHTS,
            "Bleeding Out",
            "When someone who is bleeding rolls Vigor to stay alive.",
            turn="As each of their turns begins",
            round="At the bottom of the next round, and of each one after",
        ),
    ] = "turn"
    pp_benny: Annotated[
        Literal["any", "rest", "meditate"],
        _about(
            _POWERS,
            "Bennies for Power Points",
            "When a Benny can buy 5 Power Points.",
            any="At any time",
            rest="After an hour of rest",
            meditate="With five minutes of meditation, outside a fight",
        ),
    ] = "any"
    shorting_reroll: Annotated[
        bool,
        _about(
            _POWERS,
            "Reroll a shorted power",
            "A shorted power that fails may be rerolled. Only a final failure is critical.",
        ),
    ] = False
    aspects: Annotated[
        Literal["none", "uses", "fate"],
        _about(
            _DRAFT,
            "Aspects",
            "A won Test leaves an Aspect on its target. After a roll, a hero uses it for +2, or "
            "to give someone else −2.",
            none="No Aspects",
            uses="One use, and one more for each raise",
            fate="Two uses, or four with a raise; an Aspect with no use costs a Benny",
        ),
    ] = "none"
    dynamic_backlash: Annotated[
        bool,
        _about(
            _POWERS,
            "Dynamic Backlash",
            "A critical failure in casting rolls on a table of mishaps, in place of the Fatigue.",
        ),
    ] = False
    no_power_points: Annotated[
        bool,
        _about(
            _POWERS,
            "No Power Points",
            "Nothing is paid. A casting is at minus half its cost, and a failure Shakes the "
            "caster and ends their powers.",
        ),
    ] = False
    born_a_hero: Annotated[
        bool, _about(_SETTING, "Born a Hero", "A new hero may take Edges of any Rank.")
    ] = False
    conviction: Annotated[
        bool,
        _about(
            _SETTING,
            "Conviction",
            "A point, given for a triumph or a tragedy, adds a d6 to trait and damage rolls for a"
            " round.",
        ),
    ] = False
    creative_combat: Annotated[
        bool,
        _about(
            _SETTING,
            "Creative Combat",
            "A Wild Card who wins a Test with a raise rolls on a table, in place of Shaking the "
            "foe.",
        ),
    ] = False
    dumb_luck: Annotated[
        bool,
        _about(
            _SETTING,
            "Dumb Luck",
            "A Benny rerolls a critical failure, once. The new result stands.",
        ),
    ] = False
    fast_healing: Annotated[
        bool,
        _about(
            _SETTING,
            "Fast Healing",
            "Wild Cards roll for natural healing daily, and bruises fade in four hours.",
        ),
    ] = False
    gritty_damage: Annotated[
        bool,
        _about(
            _SETTING,
            "Gritty Damage",
            "A blow that Wounds a Wild Card also injures them until they heal.",
        ),
    ] = False
    hard_choices: Annotated[
        bool,
        _about(
            _SETTING,
            "Hard Choices",
            "From the next reset, the GM has only the Bennies that heroes spend. Jokers give none.",
        ),
    ] = False
    heroes_never_die: Annotated[
        bool,
        _about(
            _SETTING,
            "Heroes Never Die",
            "The Incapacitation roll never kills a Wild Card, or leaves them Bleeding Out.",
        ),
    ] = False
    more_skill_points: Annotated[
        bool,
        _about(_SETTING, "More Skill Points", "A new hero has 15 skill points in place of 12."),
    ] = False
    unarmored_hero: Annotated[
        bool, _about(_SETTING, "Unarmored Hero", "A Wild Card with no armor has +2 to Soak.")
    ] = False
    mook_cap: Annotated[
        bool,
        _about(_DRAFT, "Mook Cap", "After Soak, an Extra's hit leaves a hero 1 Wound at most."),
    ] = False
    situation_benny: Annotated[
        bool,
        _about(_DRAFT, "Situation Benny", "The GM may give a scene Aspects, each use worth +2."),
    ] = False
    narrated_benny: Annotated[
        bool,
        _about(
            _DRAFT, "Narrated Benny", "Say what happens before you reroll, Soak or use an Aspect."
        ),
    ] = False
    story_benny: Annotated[
        bool,
        _about(
            _DRAFT,
            "Story Benny",
            "Each act of the story gives every hero a Benny. Luck adds to a session's first.",
        ),
    ] = False
    max_bennies: Annotated[
        bool,
        _about(
            _DRAFT,
            "Most Bennies",
            "A hero holds no more than their starting Bennies, and may give a spare one away.",
        ),
    ] = False
    lasting_support: Annotated[
        bool,
        _about(_DRAFT, "Lasting Support", "Support meant for one trait lasts until it is rolled."),
    ] = False
    haggling: Annotated[
        bool,
        _about(
            _DRAFT,
            "Haggling",
            "Persuasion makes a price 10% better, or 20% with a raise. Failure makes it 10% "
            "worse, or 20% if critical.",
        ),
    ] = False
    deception: Annotated[
        bool,
        _about(_DRAFT, "Deception", "A quick lie is Persuasion, and a long one is Performance."),
    ] = False
