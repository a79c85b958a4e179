"""What the table does for an Edge, a Hindrance or an ability, in a few words."""

from collections.abc import Iterable, Iterator

from tablehand.core.names import listed, signed
from tablehand.games.savage.pack_tables import Edge, RollKind

_ROLLS: dict[RollKind, str] = {
    "attack": "attack",
    "cast": "cast",
    "test": "Test",
    "support": "Support",
    "escape": "break free",
    "soak": "Soak",
    "unshake": "recover from Shaken",
    "unstun": "recover from Stunned",
    "incap": "survive Incapacitation",
    "bleed": "survive Bleeding Out",
    "stabilize": "stabilize",
    "heal": "heal",
    "recover": "heal naturally",
    "shrug": "shake off a power",
}
_EFFECTS = {
    "reroll": "{signed} on a Trait reroll",
    "damage": "{signed} damage",
    "damage_reroll": "{signed} on a damage reroll",
    "wound_penalty": "ignores {n} of the Wound penalty",
    "bennies": "{signed} to starting Bennies",
    "parry": "{signed} Parry",
    "toughness": "{signed} Toughness",
    "size": "{signed} Size, and so Toughness",
    "max_wounds": "{signed} to the Wounds they can take",
    "extra_wounds": "{signed} to the Wounds an Extra can take",
    "min_str": "{signed} to their Strength step for Minimum Strength",
    "block": "ignores {n} of Gang Up",
    "dodge": "ranged attacks at them take −{n}",
    "frenzy_dice": "{n} Fighting dice in one attack",
    "sweep": "one attack at everyone in reach",
    "spares_allies": "spares allies",
    "no_recoil": "no Recoil",
    "cards": "draws {n} Action Cards",
    "worst_card": "acts on the worst",
    "redraw_up_to": "redraws an Action Card of {n} or lower",
    "pp_per_hour": "regains {n} Power Points an hour",
    "recover_days": "heals naturally every {n} days",
    "hardy": "no Wound from being Shaken twice",
    "no_called_damage": "no extra damage from Called Shots",
    "never_bleeds": "never Bleeds Out",
}


def _bonuses(amounts: Iterable[tuple[str, int]], wording: str) -> Iterator[str]:
    by_amount: dict[int, list[str]] = {}
    for name, amount in amounts:
        by_amount.setdefault(amount, []).append(name)
    return (wording.format(signed(n), listed(names)) for n, names in by_amount.items())


def effect_words(edge: Edge) -> str:
    parts = [
        *_bonuses(edge.traits.items(), "{} to {}"),
        *_bonuses(((_ROLLS[kind], n) for kind, n in edge.rolls.items()), "{} to {}"),
        *_bonuses(edge.resist_tests.items(), "{} to resist Tests with {}"),
    ]
    if edge.no_wound_penalty:
        parts.append(
            f"no Wound penalty to {listed((_ROLLS[k] for k in edge.no_wound_penalty), 'or')}"
        )
    for key, wording in _EFFECTS.items():
        if value := getattr(edge, key):
            parts.append(wording.format(n=value, signed=signed(value)))
    text = "; ".join(parts)
    return " ".join(filter(None, (text and f"{text[0].upper()}{text[1:]}.", edge.note)))
