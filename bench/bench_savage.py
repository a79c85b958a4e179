"""Savage Worlds: the odds of an attack beside icepool, and a phone's odds."""

import sys
from fractions import Fraction
from pathlib import Path
from tempfile import TemporaryDirectory

import icepool

from bench.report import Report, paired
from tablehand import open_campaign
from tablehand.core.language.line import line
from tablehand.core.model.state import State
from tablehand.games import load_game
from tablehand.games.savage.rolls.readings import trait_readings, weigh_sums
from tablehand.store import Store
from tablehand.table.campaigns import LiveCampaign
from tablehand.table.language.odds import odds_of
from tablehand.table.library import find_or_create
from tablehand.table.viewing.viewers import THE_GM
from tablehand.table.viewing.views import View

SKILLS = "Fighting=d8 Shooting=d6 Notice=d8 Healing=d6 Taunt=d6 Riding=d4 Survival=d6 Repair=d4"
DUEL = (
    f"add Mara Strength=d8 Vigor=d6 Spirit=d6 Thievery=d6 Boating=d4 {SKILLS}",
    "weapon Mara Sword damage=Str+d8",
    "weapon Mara Bow skill=Shooting damage=2d6",
    "add Boss npc=yes wild=yes Fighting=d8 Strength=d8 Vigor=d8 Spirit=d6",
)
EDGES = (
    "Alertness,Assassin,Block,Brawler,Calculating,Champion,Combat Reflexes,Dodge,Elan,Frenzy,"
    "Giant Killer,Iron Jaw,Level Headed,Luck,Marksman,Martial Artist,Mighty Blow,Nerves of Steel,"
    "Trademark Weapon (Sword),Weapon Master"
)
LADEN = (
    f'set Mara edges="{EDGES}"',
    "effect Mara Blessed roll=1",
    "effect Mara Dazzled roll=-2 on=Fighting,Notice uses=3",
    "effect Mara Honed damage=2 rounds=5",
    "effect Mara Stoneskin armor=2 parry=1",
    "effect Mara Mired pace=-2",
)
PARRY, TOUGHNESS, MOST_WOUNDS = 6, 6, 3


def icepool_attack() -> dict[str, Fraction]:
    """Mara's sword at the Boss. Each die is cut off at the least depth that keeps it exact."""
    felling = TOUGHNESS + 4 * (MOST_WOUNDS + 1)
    d8, d6 = icepool.d8.explode(depth=felling // 8), icepool.d6.explode(depth=felling // 6)
    best = icepool.highest(icepool.d8.explode(depth=1), icepool.d6.explode(depth=1))
    hit, raised = best.probability(">=", PARRY), best.probability(">=", PARRY + 4)
    plain = d8 + d8
    heavy = plain + d6
    shaken, wounded, down = (
        (hit - raised) * plain.probability(">=", total) + raised * heavy.probability(">=", total)
        for total in (TOUGHNESS, TOUGHNESS + 4, felling)
    )
    harm = {"shaken": shaken - wounded, "wounded": wounded - down, "incapacitated": down}
    return {"hit": hit, "raise": raised, "unharmed": 1 - shaken} | harm


def state_after(store: Store, name: str, lines: tuple[str, ...]) -> State:
    live = LiveCampaign(store, find_or_create(store, name, "savage", ["house"]), 1)
    for typed in lines:
        if not (reply := live.run(typed)).ok:
            raise SystemExit(reply.text)
    return live.present.state


def attack_odds(report: Report, database: Path) -> None:
    with open_campaign("Attack", db=database, game="savage") as campaign:
        for typed in DUEL:
            campaign.run(typed)
        odds = campaign.run("odds attack Mara Boss").odds or {}
        agree = all(odds[outcome] == chance for outcome, chance in icepool_attack().items())

        def afresh() -> object:
            trait_readings.cache_clear()
            weigh_sums.cache_clear()
            return campaign.run("odds attack Mara Boss").odds

        ours, theirs = paired(afresh, icepool_attack, rounds=101)
    measured = f"{ours * 1e3:.2f} ms, {theirs / ours:.1f} times icepool's speed"
    target = "5 times, with equal answers"
    report.row("Odds of an attack on a Wild Card", measured, target, agree and theirs >= 5 * ours)


def phone_odds(report: Report, state: State) -> None:
    game = load_game("savage")
    play = View(game, state, THE_GM).play
    controls = game.controls(play, play.characters["Mara"], play.characters["Boss"])
    rolls = game.rolls(play, play.characters["Mara"])
    traits = [button for part in rolls if not part.folded for button in part.buttons]
    lines = [button.line for button in (*traits, *controls.attacks)]
    (taken,) = paired(lambda: [odds_of(game, state, one, THE_GM) for one in lines], rounds=41)
    work = f"Odds of {len(traits)} traits and {len(controls.attacks)} attacks"
    report.row(work, f"{taken * 1e3:.1f} ms", "under 10 ms", taken < 0.010)


def laden_odds(report: Report, plain: State, laden: State) -> None:
    """Her attack on the Boss and his on her, so that what she has counts on both sides."""
    game = load_game("savage")
    lines = [line("attack", "Mara", "Boss"), line("attack", "Boss", "Mara")]
    bare, full = paired(
        lambda: [odds_of(game, plain, one, THE_GM) for one in lines],
        lambda: [odds_of(game, laden, one, THE_GM) for one in lines],
        rounds=101,
    )
    work = "Odds of attacks by and on a hero with 20 Edges and 5 effects"
    report.row(work, f"{full / bare:.2f} times a plain hero's", "2 times at most", full <= 2 * bare)


def main() -> int:
    report = Report("Savage Worlds")
    with TemporaryDirectory() as folder:
        attack_odds(report, Path(folder) / "attack.db")
        with Store(str(Path(folder) / "table.db")) as store:
            duel = state_after(store, "Duel", DUEL)
            laden = state_after(store, "Laden", (*DUEL, *LADEN))
    phone_odds(report, duel)
    laden_odds(report, duel, laden)
    return report.missed


if __name__ == "__main__":
    sys.exit(main())
