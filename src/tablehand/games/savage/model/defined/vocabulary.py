"""The vocabulary of effects: when a clause applies, what it does, and to whom."""

from collections.abc import Callable, Iterable
from typing import Annotated, Literal, get_type_hints

from msgspec import Struct

RollKind = Literal[
    "trait", "attack", "damage", "cast", "test", "resist", "support", "escape", "interrupt",
    "grapple", "push", "footing", "evade", "soak", "knockout", "unshake", "unstun", "incap",
    "bleed", "stabilize", "heal", "recover", "shrug", "fear", "hazard", "haggle", "deceive",
]  # fmt: skip

RollFact = Literal[
    "attack", "melee", "ranged", "thrown", "unarmed", "area", "one_die", "drop", "heavy",
    "power", "tiring", "test", "opposed", "fatigue", "strength", "wild_attack", "typed",
    "dim", "dark", "pitch", "armed", "two_handed", "shotgun",
]  # fmt: skip
"""What the rule that makes a roll says of it."""
BearerFact = Literal[
    "wild_card", "extra", "joker", "low_card", "shaken", "stunned", "held", "prone", "wounded",
    "aiming", "unarmored", "melee_in_hand", "size_below_3", "has_edge",
]  # fmt: skip
OtherFact = Literal[
    "other_never_unarmed", "other_natural_weapons", "other_shielded",
    "hostile", "adjacent", "other_vulnerable", "other_shaken", "other_joker", "other_much_bigger",
    "other_is_caster", "other_is_cause", "other_is_not_cause",
]  # fmt: skip
"""About whoever is on the other end of the roll from the bearer. An effect has a `cause`."""
Fact = Literal[RollFact, BearerFact, OtherFact]
Subject = Literal["trait", "weapon", "weapon_if_any", "type", "fact", "number", "entry"]
"""An `entry` is an Edge or a Hindrance that comes with it."""


class Table(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """A table of a pack's file."""


class Does(Struct, frozen=True):
    """Marks a key that says what a clause does."""

    words: str
    least: int = -99
    most: int = 99
    combine: Callable[[Iterable[int]], int] = sum
    """How the amounts of several sources come to one."""


def _eases(what: str) -> Does:
    return Does(f"ignores {{value}} of {what}", 0)


class Clause(Table, frozen=True, kw_only=True):
    """One thing that an Edge, an ability, a condition or a power does.

    Every condition that it gives must hold. How long it lasts is up to whatever holds it.
    """

    # When
    on: tuple[str, ...] = ()
    """Only to these traits."""
    linked: tuple[str, ...] = ()
    """Or to the skills of these attributes."""
    except_on: tuple[str, ...] = ()
    during: tuple[RollKind, ...] = ()
    versus: tuple[str, ...] = ()
    """Only in resisting one of these skills."""
    powers: tuple[str, ...] = ()
    """Only in using one of these."""
    types: tuple[str, ...] = ()
    except_types: tuple[str, ...] = ()
    """Types of damage, or kinds of hazard."""
    when: tuple[Fact, ...] = ()
    unless: tuple[Fact, ...] = ()
    subject: Subject | None = None
    """What the bracket after the name holds. It narrows the clause, or a number is its amount."""
    toggle: Literal["off", "on"] | None = None
    """One that is off needs `using=`. One that is on is for `ignore=` to switch off."""
    per_round: int = 0
    """How many times in a round it can count, if there is a limit."""
    per_fight: int = 0
    """Or in a fight. All of a source's clauses that give it share the count."""

    # To whom
    to: Literal["bearer", "attackers", "others", "allies", "troops"] = "bearer"
    """`others` roll anything at the bearer. `troops` are the allies who are Extras."""

    # What: trait rolls
    roll: Annotated[int, Does("{signed}")] = 0
    roll_dice: Annotated[int, Does("{signed}d6 on trait rolls", 0, 3)] = 0
    steps: Annotated[int, Does("{signed} die steps", -9, 9)] = 0
    wild_steps: Annotated[int, Does("the Wild Die is {signed} steps", 0, 3, max)] = 0
    reroll: Annotated[int, Does("{signed} on a trait roll redone for a Benny")] = 0
    free_reroll: Annotated[bool, Does("a free reroll")] = False
    fails: Annotated[bool, Does("the roll fails")] = False
    wound_penalty: Annotated[int, Does("ignores {value} of the Wound penalty")] = 0
    ignore_fatigue: Annotated[int, _eases("the Fatigue penalty")] = 0
    ignore_pain: Annotated[int, _eases("the Wound and Fatigue penalties together")] = 0
    ignore_actions: Annotated[int, _eases("the penalty for several actions")] = 0
    ignore_running: Annotated[int, _eases("the penalty for running")] = 0
    ignore_penalties: Annotated[int, _eases("any penalties")] = 0

    # Attacks
    ignore_light: Annotated[int, _eases("the penalty for poor light")] = 0
    ignore_scale: Annotated[int, _eases("the Scale penalty")] = 0
    ignore_offhand: Annotated[int, _eases("the off-hand penalty")] = 0
    ignore_improvised: Annotated[int, _eases("the penalty for an improvised weapon")] = 0
    ignore_platform: Annotated[int, _eases("the penalty for an unstable platform")] = 0
    steady_shot: Annotated[
        int, Does("cancels {value} of range, cover, called shot and Scale, or else gives +1", 0)
    ] = 0
    halve_range: Annotated[bool, Does("half the penalty for range")] = False
    ignore_extreme: Annotated[int, _eases("the penalty for extreme range")] = 0
    no_recoil: Annotated[bool, Does("no recoil")] = False
    rof: Annotated[int, Does("{signed} rate of fire", 0, 5)] = 0
    extra_shots: Annotated[int, Does("uses {value} more ammunition", 0)] = 0
    thrown_range: Annotated[int, Does("{signed} to short thrown range, doubling by band", 0)] = 0
    frenzy_dice: Annotated[int, Does("Frenzy with {value} Fighting dice", 0, 6, max)] = 0
    sweep: Annotated[bool, Does("may Sweep")] = False
    spares_allies: Annotated[bool, Does("a Sweep spares allies")] = False
    counterattack: Annotated[bool, Does("a free attack on a foe whose Fighting misses")] = False
    first_strike: Annotated[bool, Does("a free attack on a foe who closes in")] = False
    extraction: Annotated[int, Does("{value} of the foes they leave get no free attack", 0)] = 0
    never_unarmed: Annotated[bool, Does("counts as armed with bare hands")] = False
    only_touches: Annotated[bool, Does("the attack deals no damage")] = False
    knocks_out: Annotated[bool, Does("a blow that Shakes can knock out")] = False
    one_handed: Annotated[bool, Does("the weapon's Parry bonus is lost")] = False
    breath: Annotated[bool, Does("a breath that strikes an area, and can be evaded")] = False
    stomps: Annotated[bool, Does("may stomp on an area")] = False
    tentacles: Annotated[int, Does("{value} attacks as one limited action", 0, 99, max)] = 0
    burrows: Annotated[bool, Does("a foe they burst up under is Vulnerable to them")] = False
    burrow_bonus: Annotated[
        int, Does("{signed} to hit and damage on bursting up, doubled by a raise", 0)
    ] = 0
    splits: Annotated[bool, Does("may split in two in place of a Wound")] = False
    natural_weapon: Annotated[int, Does("a natural weapon, Str and a d{value}", 0, 12, max)] = 0
    melee_reach: Annotated[int, Does("{signed} Reach", 0)] = 0
    min_str: Annotated[int, Does("Strength counts {signed} for a weapon's minimum")] = 0
    load: Annotated[int, Does("Strength counts {signed} for what they carry and wear")] = 0
    worn_strength: Annotated[int, Does("Strength counts {signed} for armor's minimum")] = 0

    # Damage
    damage: Annotated[int, Does("{signed} damage")] = 0
    damage_dice: Annotated[int, Does("{signed}d6 damage", 0, 9)] = 0
    weapon_dice: Annotated[int, Does("{value} more of the weapon's damage dice", 0, 9)] = 0
    damage_reroll: Annotated[int, Does("{signed} on damage redone for a Benny")] = 0
    double_damage: Annotated[bool, Does("double damage")] = False
    unarmed_steps: Annotated[int, Does("unarmed damage gains {value} die steps", 0, 5)] = 0
    raise_steps: Annotated[int, Does("the raise die is {signed} steps", 0, 3, max)] = 0
    ap: Annotated[int, Does("{signed} AP", 0)] = 0
    heavy_attacks: Annotated[bool, Does("their attacks are Heavy")] = False

    # Defence
    parry: Annotated[int, Does("{signed} Parry")] = 0
    toughness: Annotated[int, Does("{signed} Toughness")] = 0
    armor: Annotated[int, Does("{signed} armor")] = 0
    block: Annotated[int, Does("Gang Up against them is {value} less", 0)] = 0
    dodge: Annotated[int, Does("ranged attacks on them are at −{value}", 0)] = 0
    cover: Annotated[int, Does("cover of −{value} from ranged attacks", 0, combine=max)] = 0
    immune: Annotated[bool, Does("takes no harm")] = False
    half_damage: Annotated[bool, Does("takes half damage")] = False
    no_wounds: Annotated[bool, Does("can be Shaken, but not Wounded")] = False
    weakness: Annotated[bool, Does("no immunity or regeneration protects them")] = False
    wound_limit: Annotated[int, Does("one blow leaves {value} Wounds at most", 0, 99, min)] = 0
    hardy: Annotated[bool, Does("a second Shaken result is no Wound")] = False
    no_called_damage: Annotated[bool, Does("called shots add no damage")] = False
    never_bleeds: Annotated[bool, Does("never Bleeds Out")] = False
    unmoved: Annotated[bool, Does("losing the Test does nothing to them")] = False
    retort: Annotated[bool, Does("a raise Distracts whoever Tested them")] = False

    # The sheet
    size: Annotated[int, Does("{signed} Size")] = 0
    least_size: Annotated[int, Does("Size {value} at the least", 0, combine=max)] = 0
    max_wounds: Annotated[int, Does("{signed} to the Wounds they can take")] = 0
    extra_wounds: Annotated[int, Does("{signed} to the Wounds an Extra can take")] = 0
    pace: Annotated[int, Does("{signed} Pace")] = 0
    flying_pace: Annotated[int, Does("flies at Pace {value}", 0, combine=max)] = 0
    double_pace: Annotated[bool, Does("double Pace")] = False
    halve_pace: Annotated[bool, Does("half Pace")] = False
    running: Annotated[int, Does("the running die is {signed} steps", -9, 9)] = 0
    running_bonus: Annotated[int, Does("{signed} on the running die")] = 0
    bennies: Annotated[int, Does("{signed} to starting Bennies")] = 0
    story_bennies: Annotated[int, Does("{signed} to a session's first Story Benny")] = 0
    recover_days: Annotated[int, Does("heals naturally every {value} days", 0, 99, min)] = 0
    repaired: Annotated[bool, Does("is healed with Repair, however late")] = False
    no_first_aid: Annotated[bool, Does("the Healing skill does nothing for them")] = False
    no_recovery: Annotated[bool, Does("never heals naturally")] = False
    leads_wild_cards: Annotated[bool, Does("their leadership reaches Wild Cards too")] = False

    # Action Cards
    cards: Annotated[int, Does("draws {value} cards", 0, 9, max)] = 0
    worst_card: Annotated[bool, Does("acts on the worst card, unless one is a Joker")] = False
    forewarned: Annotated[bool, Does("a raise to notice an ambush puts them on Hold")] = False
    redraw_up_to: Annotated[int, Does("redraws a card of {value} or less", 0, 10, max)] = 0

    # Powers
    max_pp: Annotated[int, Does("{signed} Power Points")] = 0
    pp_per_hour: Annotated[int, Does("regains {value} Power Points an hour", 0, 99, max)] = 0
    joker_pp: Annotated[int, Does("a Joker restores {value} Power Points", 0)] = 0
    raise_saves_pp: Annotated[int, Does("a casting with a raise costs {value} less", 0)] = 0
    double_duration: Annotated[bool, Does("their powers last twice as long")] = False
    fatigue_pp: Annotated[int, Does("may trade a Fatigue for {value} Power Points", 0)] = 0
    soak_pp: Annotated[int, Does("may add up to {value} Power Points to a Soak", 0)] = 0
    effort: Annotated[bool, Does("after the roll, 1 Power Point buys +1 and 3 buy +2")] = False
    rigs_pp: Annotated[int, Does("may rig up any power of up to {value} points", 0, 99, max)] = 0
    retraps: Annotated[bool, Does("may change a power's trapping for 1 more point")] = False
    imbues: Annotated[bool, Does("may make arcane devices")] = False

    # Tests and Support
    feints: Annotated[bool, Does("may have a Test resisted with Smarts")] = False
    tests_many: Annotated[bool, Does("may Test several foes as a limited action")] = False
    bolsters: Annotated[bool, Does("a won Test ends an ally's Distracted or Vulnerable")] = False
    provokes: Annotated[bool, Does("a Test won with a raise leaves the foe Provoked")] = False
    support_dice: Annotated[int, Does("may Support {value} allies at once", 0, 6, max)] = 0
    inspires: Annotated[bool, Does("may Support all their troops with Battle")] = False

    # Other things that they may do
    spare_cards: Annotated[int, Does("{value} spare Action Cards a round", 0, 9, max)] = 0
    shares_bennies: Annotated[bool, Does("may give Bennies away")] = False
    lends_bennies: Annotated[bool, Does("may spend Bennies for a companion")] = False
    redoes_misses: Annotated[bool, Does("may redo a failed attack, even a critical one")] = False
    foils_hits: Annotated[bool, Does("may make a foe redo a hit on them")] = False
    rages: Annotated[bool, Does("may start Raging, and must roll not to when hurt")] = False
    always_wild: Annotated[bool, Does("every melee attack is Wild")] = False
    strays: Annotated[bool, Does("a critical failure hits someone at random")] = False
    drinks: Annotated[bool, Does("may be Emboldened by a drink")] = False
    studies: Annotated[bool, Does("may pick up a skill with a Smarts roll")] = False
    cheats_death: Annotated[bool, Does("survives death on an even roll")] = False
    regenerates: Annotated[bool, Does("may roll Vigor to heal, even when down")] = False
    regrow_days: Annotated[
        int, Does("may heal a permanent injury every {value} days", 0, 99, min)
    ] = 0
    poison_touch: Annotated[bool, Does("may poison with a touch")] = False
    strong_poison: Annotated[bool, Does("their poison may be a strong one, for a Fatigue")] = False

    # Scenes
    fearless: Annotated[bool, Does("makes no Fear checks")] = False
    frightens: Annotated[bool, Does("the sight of them calls for a Fear check")] = False
    fear_table: Annotated[int, Does("{signed} on the Fear table")] = 0
    no_hazard: Annotated[bool, Does("need not roll against the hazard")] = False
    poisons: Annotated[bool, Does("a melee attack that hurts also poisons")] = False
    paralyses: Annotated[bool, Does("a melee attack that hurts also paralyses")] = False
    infects: Annotated[bool, Does("a melee attack that hurts also infects")] = False
    soaks_vehicle: Annotated[bool, Does("may Soak for the vehicle that they drive")] = False

    # A new character
    free_steps: Annotated[int, Does("starts {value} free steps higher", 0, 9)] = 0
    die_limit: Annotated[int, Does("the highest die is {signed} steps", 0, 9)] = 0
    attribute_points: Annotated[int, Does("{signed} attribute points")] = 0
    skill_points: Annotated[int, Does("{signed} skill points")] = 0
    free_edges: Annotated[int, Does("{signed} free Edges")] = 0
    strength_skill: Annotated[bool, Does("the skill is linked to Strength")] = False


KEYS: dict[str, Does] = {
    key: hint.__metadata__[0]
    for key, hint in get_type_hints(Clause, include_extras=True).items()
    if hasattr(hint, "__metadata__")
}
"""All that a clause can do."""

_FOR_OTHERS = ("roll", "damage", "ignore_light")
_FOR_ALLIES = (
    *("roll", "reroll", "free_reroll", "wound_penalty", "ignore_light", "damage", "damage_reroll"),
    *("parry", "toughness", "armor", "block", "dodge", "cover", "pace", "fearless"),
)
REACH = {
    "attackers": _FOR_OTHERS,
    "others": _FOR_OTHERS,
    "allies": _FOR_ALLIES,
    "troops": _FOR_ALLIES,
}
"""What it can do for anyone but its bearer."""


def amounts(clause: Clause) -> dict[str, int]:
    """What this clause does. A key that is only true or false has the amount 1."""
    return {key: int(amount) for key in KEYS if (amount := getattr(clause, key))}
