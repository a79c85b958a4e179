"""Five Novices fight a drake by tapping. The dice are keyed in, so every sum can be checked."""

from playwright.sync_api import expect

from tests.browser.building import choose, sheet_of

MOVES = "[aria-label=Moves]"
NOW = "[aria-label=Now]"
QUESTIONS = '[aria-label="Open questions"]'
FEED = "[aria-label=Feed]"
CARD = "#dialog"
FOOT = "#dialog footer"

CAST = (
    "add Wren Spellcasting=d12 pp=10 bennies=0",
    *(f"power Wren {power}" for power in ("Bolt", "Protection", "Puppet")),
    "add Drake npc=yes wild=yes size=4 Spirit=d8 Vigor=d10 Fighting=d8 Athletics=d8 bennies=0",
    'set Drake edges="Breath weapon (Fire),Claws"',
    "add Pia Faith=d12 pp=10 bennies=0",
    *(f"power Pia {power}" for power in ("Healing", "Relief")),
    "add Lord Intimidation=d8 edges=Command bennies=1",
    "add Guard npc=yes count=3 Fighting=d6 Strength=d6",
    "weapon Guard Spear damage=Str+d6",
    "add Sael ancestry=Elf Agility=d12 Shooting=d12 bennies=0",
    "weapon Sael Bow damage=2d6 range=12/24/48",
    "add Borin ancestry=Dwarf Agility=d8 Strength=d8 Fighting=d12 armor=3 bennies=0",
    "weapon Borin Sword damage=Str+d8",
    "benny GM n=-5",
)


def with_real_dice(phone):
    phone.tap("Dice", ".tabs")
    phone.page.get_by_label("I roll real dice").check()
    phone.tap("Play", ".tabs")
    return phone


def roll(device, button, within, *faces):
    device.catch_up()
    device.tap(button, within)
    for face in faces:
        device.tap(str(face), "#asking", exact=True)


def end_turn(phone):
    phone.catch_up()
    phone.tap(phone.page.locator("#next"))


def hand_over_the_guards(evening):
    gm = evening.gm
    gm.follow("Players")
    gm.page.get_by_label("Hand over").select_option(label="Guard")
    gm.page.get_by_label("To the player of").select_option(label="Lord")
    gm.tap("Let them run it")
    gm.go(f"{evening.base}/table")


def test_five_novices_bring_down_a_drake(evening):
    gm = evening.campaign("savage", *CAST).gm
    wren, pia, lord = (with_real_dice(evening.join(name)) for name in ("Wren", "Pia", "Lord"))
    hand_over_the_guards(evening)
    gm.tap("Settings")
    gm.page.get_by_label("Key in what was rolled").check()
    gm.tap("Close", CARD)
    evening.run("start cards=KS,QS,JS,9S,8S,7S,6S")

    # Wren declares two actions. Protection is 7 − 2, and adds 2 to Lord's Toughness of 4.
    wren.catch_up()
    wren.tap("Adjust: Protection")
    wren.tap("Lord", CARD)
    wren.tap("2 −2", CARD)
    roll(wren, "Cast for 1 PP", FOOT, 7, 2)
    lord.shows("Toughness 6")

    # The Bolt is at −2 unasked: 9 − 2 + 2 Scale is a raise. Its 15 damage is 4 over Toughness 11.
    wren.tap("Adjust: Bolt")
    wren.tap("Damage +2", CARD)
    roll(wren, "Cast for 3 PP", FOOT, 9, 2)
    roll(wren, "Roll damage", NOW, 4, 4, 4, 3)
    gm.shows("−2 2 actions, +2 Scale, total 9 against 4", FEED)
    assert (sheet_of(evening, "Drake")["wounds"], sheet_of(evening, "Wren")["pp"]) == (1, 6)
    end_turn(wren)

    # The drake recovers on 7 − 1, and breathes on 6 − 1. Evasion is at −2, and only Lord fails.
    roll(gm, "Roll Spirit", QUESTIONS, 7, 2)
    gm.shows("Reach 1", MOVES)
    gm.tap("Breath", MOVES)
    for name in ("Lord", "Sael", "Borin"):
        gm.tap(name, CARD)
    gm.tap("Wren", CARD)
    roll(gm, "Attack", FOOT, 6, 2)
    roll(lord, "Evade", NOW, 3, 2)
    lord.tap("Keep it", NOW)
    roll(gm, "Evade", QUESTIONS, 9, 2)
    roll(gm, "Evade", QUESTIONS, 7, 2)

    # 14 damage is 8 over his 6: two Wounds. A Soak of 5 cancels one.
    roll(gm, "Roll damage", QUESTIONS, 5, 5, 4)
    roll(lord, "Soak", NOW, 3, 5)
    hurt = sheet_of(evening, "Lord")
    assert (hurt["wounds"], hurt["shaken"], hurt["bennies"]) == (1, True, 0)
    gm.catch_up()
    gm.tap("Next turn")

    # Pia heals the Wound. Her Relief is a second action, which the table points out.
    roll(pia, "Healing", MOVES, 5, 2)
    roll(pia, "Relief", MOVES, 5, 2)
    gm.shows("Pia has taken 2 actions this turn, and declared 1.", FEED)
    healed = sheet_of(evening, "Lord")
    assert (healed["wounds"], healed["shaken"], sheet_of(evening, "Pia")["pp"]) == (0, False, 6)
    end_turn(pia)

    # Lord's Test is 6 against 5 − 1, and leaves the drake Vulnerable.
    lord.catch_up()
    lord.tap("Test", MOVES)
    lord.tap("Vulnerable", CARD)
    roll(lord, "Test", FOOT, 6, 2)
    roll(gm, "Roll Spirit", QUESTIONS, 5, 2)
    end_turn(lord)

    # Each guard has +2 Scale, +2 Vulnerable and +2 Gang Up, so against Parry 6 even a 1 hits.
    lord.tap("All 3", MOVES)
    roll(lord, "Attack", FOOT, 1, 2, 3)
    for _ in range(3):
        roll(lord, "Roll damage", NOW, 5, 5)
    gm.shows("Guard 1 7 at Drake against 6, Guard 2 8 at Drake against 6", FEED)
    gm.catch_up()
    gm.tap("End 3 turns")

    # Sael's 3 + 2 + 2 is undone, since she meant to wait.
    roll(gm, "Bow", MOVES, 3, 2)
    gm.tap("Undo")
    assert not evening.state()["pending"]
    gm.tap("Next turn")

    # Borin's 3 + 2 + 2 + 3 Gang Up is a raise. An Ace makes 27 damage: four Wounds, one too many.
    roll(gm, "Sword", MOVES, 3, 2)
    roll(gm, "Roll damage", QUESTIONS, 8, 7, 7, 5)
    gm.shows("27 damage against Toughness 11: 4 Wounds", FEED)
    roll(gm, "Roll Vigor", QUESTIONS, 9, 2)
    gm.tap("End fight")
    expect(gm.button("Start a fight")).to_be_visible()
    assert sheet_of(evening, "Drake")["incapacitated"]
    assert sheet_of(evening, "Lord")["toughness"] == 4


def test_a_tap_on_another_foe_turns_a_hostile_power_and_the_list_adds_one(evening):
    evening.campaign("savage", *CAST)
    wren = evening.join("Wren")
    wren.tap("Adjust: Puppet")
    wren.tap("Guard 1", CARD)
    wren.shows("Cast for 3 PP", FOOT)
    choose(wren, "At: another", "Drake as well, +2 PP")
    wren.shows("Cast for 5 PP", FOOT)
