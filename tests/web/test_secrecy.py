"""Two campaigns that differ only in hidden values send players and displays the same things."""

from contextlib import ExitStack
from itertools import count
from random import Random

import pytest

from tablehand.core.language.line import line
from tablehand.games import game_names
from tablehand.store import Store
from tablehand.table.viewing.viewers import THE_GM
from tablehand.web.screens import site
from tests.support.random_play import RandomPlayer
from tests.support.scenes import VERBS, ScenePlayer, setting_out
from tests.web.support import eventually, heard
from tests.web.twins import SECRET, SECRET_PICTURE, make_twins, masked

COMMANDS = 120


class Leak(AssertionError):
    pass


@pytest.fixture
def twins(server, lay):
    with Store(server.database) as store:
        yield lambda game: make_twins(store, server, lay, game)


def compare(twins, sent, after):
    for what in sent[0]:
        one, other = (twin.anonymous(texts[what]) for twin, texts in zip(twins, sent, strict=True))
        if one != other:  # Masking is slow, and most texts are alike without it.
            one, other = masked(one), masked(other)
        if one != other:
            at = next(at for at in range(len(one) + 1) if one[at : at + 1] != other[at : at + 1])
            around = slice(max(0, at - 200), at + 200)
            raise Leak(f"{what} after {after}:\n{one[around]}\n{other[around]}")


def compare_pages(twins, after, *, everything):
    characters = twins[1].sitting.state.characters.values()
    npc = next((one.name for one in characters if one.npc and not one.hidden), "")
    hidden = {one.group or one.name: one.name for one in characters if one.hidden}
    names = [min(twins[0].viewer.characters), npc, twins[0].other_hero, *hidden.values()]
    compare(twins, [twin.pages(names, everything=everything) for twin in twins], after)


def next_move(hand, twins, random):
    """A random line, and whether the player sends it. Some name what only the GM knows of."""
    hand.sitting = twins[1].sitting
    typed, own = hand.line(), twins[0].viewer.characters
    if random.random() < 0.15:
        typed = typed.having({"secret": "yes"})
    if random.random() < 0.05:
        return line("roll", random.choice([SECRET[:-1], f"{SECRET} Lurker", "Lurker 1"]), "X"), True
    return typed, random.random() < (0.85 if own & set(typed.words[:2]) else 0.1)


def play_in_step(twins, seed, commands, player=RandomPlayer):
    """Tries at least `commands` lines, and goes on until a quarter as many have been carried out.

    It plays only what looks the same in both.
    """
    random, hand, played = Random(seed), player(twins[1].sitting, seed), 0
    with ExitStack() as held:
        sockets = [
            [held.enter_context(one.listening()) for one in (twin.player, twin.table.display)]
            for twin in twins
        ]

        def compare_sockets(after):
            sent = [{f"socket {n}": one.recv(30) for n, one in enumerate(own)} for own in sockets]
            compare(twins, sent, after)

        compare_sockets("connecting")
        for number in count():
            if number >= commands and played > commands // 4:
                return
            assert number < 5 * commands, "Hardly a line looks the same in both."
            typed, by_player = next_move(hand, twins, random)
            # A secret roll comes out differently in each.
            secret = typed.option("secret") == "yes" and typed.verb in ("roll", "dice")
            seeds = (number, number + 1000 * secret)
            viewers = [twin.viewer if by_player else THE_GM for twin in twins]
            each = list(zip(twins, viewers, seeds, strict=True))
            one, other = (twin.outcome(typed, viewer, dice) for twin, viewer, dice in each)
            refusals = [outcome for outcome in (one, other) if isinstance(outcome, str)]
            # That the table is waiting for the GM is plain to see.
            if by_player and refusals and one != other and "question_open" not in refusals:
                raise Leak(f"{typed} is refused differently: {refusals}")
            if one != other or (refusals and not by_player) or typed.option("open_numbers"):
                continue
            seq = twins[0].sitting.live.present.last.seq
            compare(twins, [twin.play(typed, *how, f"{number}") for twin, *how in each], typed)
            if not refusals and one[0] > seq:
                played += 1
                compare_sockets(typed)
                if played % 4 == 0:
                    compare_pages(twins, typed, everything=False)


@pytest.mark.parametrize("game", game_names())
def test_hidden_values_change_nothing_that_is_sent(twins, game):
    pair = twins(game)
    play_in_step(pair, 1, COMMANDS)
    compare_pages(pair, "all", everything=True)
    with pair[0].player.watching() as one, pair[1].player.watching() as other:
        compare(pair, [{"live page": heard(page)["html"]} for page in (one, other)], "all")


@pytest.mark.parametrize("game", game_names())
@pytest.mark.parametrize(
    "telling", ["setting open_numbers=yes", f'set "{SECRET} Lurker" hidden=no']
)
def test_the_comparison_fails_when_the_gm_tells(twins, game, telling):
    pair = twins(game)
    compare_pages(pair, "nothing", everything=False)
    for twin in pair:
        twin.table.gm.send(telling)
    with pytest.raises(Leak):
        compare_pages(pair, telling, everything=False)
    with pytest.raises(Leak):
        play_in_step(pair, 1, 1)


@pytest.mark.parametrize("shelf", ["handout", "person", "lore"])
def test_the_comparison_fails_when_the_gm_reveals_some_story(twins, shelf):
    pair = twins("five-by-five")
    pair[1].table.gm.do(f"{shelf} {SECRET} hidden=no")
    sent = [twin.pages([min(twin.viewer.characters)], everything=True) for twin in pair]
    for what in (("story", ("shelf", shelf)), (f"picture/{SECRET_PICTURE}",)):
        with pytest.raises(Leak):
            compare(pair, [{what: pages[what]} for pages in sent], "revealing")


def test_hidden_values_change_nothing_that_is_sent_of_the_scenes(twins):
    pair = twins("savage")
    for number, typed in enumerate(setting_out(pair[0].sitting.state)):
        for twin in pair:
            twin.play(typed, THE_GM, 1, f"opening {number}")
    assert all(twin.sitting.state.table.chase for twin in pair)
    play_in_step(pair, 1, 2 * COMMANDS, ScenePlayer)
    compare_pages(pair, "all", everything=True)


def test_each_verb_of_the_scenes_sends_the_same_in_both(twins):
    """Random play seldom meets what some of them need, such as a lead of four cards."""
    pair = twins("savage")
    script = (
        *("add Ash bennies=0", "add Elm bennies=0", "add Cart vehicle=yes toughness=20"),
        *("add Rook npc=yes", "draw", "interlude Ash", "quick Marsh Ash", "settle"),
        *("fear Ash mod=9 by=Rook", "hazard cold Ash mod=9", "settle", "ride Ash Cart"),
        *("social Toll vs=Rook", "battle Elm Rook tokens=9,8", "clash", "settle"),
        *("chase Ash Elm Rook cards=KS,QS,JS", "task Gate tokens=9 rounds=3", "evade Ash"),
        *("force Elm Rook dice=2,2", "ram Elm Ash dice=2,2", "move Elm dice=5,2"),
        *("bump Ash by=9", "flee Ash dice=7,2", "settle", "end"),
    )
    assert {text.split()[0] for text in script} >= set(VERBS)
    for number, text in enumerate(script):
        for twin in pair:
            twin.sitting = twin.sitting.forked(number).play(text)
        compare_pages(pair, text, everything=False)


def test_prep_is_never_sent(table):
    mara = table.player("Mara")
    table.gm.form("save-encounter", name=SECRET, who="Orc", notes=SECRET).raise_for_status()
    assert SECRET in table.gm.get("prep").text
    for person in (mara, table.display):
        for path in (*site.SCREENS, *(f"dialog/{name}" for name in site.DIALOGS)):
            assert SECRET not in person.get(path, encounter=SECRET, name=SECRET[:-1]).text, path


def test_a_secret_command_sends_a_phone_no_page(table):
    with table.player("Mara").watching() as phone:
        assert heard(phone)["html"]
        table.gm.do("dice d6 secret=yes", "set Lurker money=5", "set Orc gm_notes=Afraid")
        table.gm.do("set Mara money=321")
        assert "321" in eventually(lambda: heard(phone).get("html"))


def test_who_won_a_contest_with_someone_hidden_is_not_sent(table):
    mara = table.player("Mara")
    for rival, seen in (("Orc", True), ("Lurker", False)):
        verdict = table.gm.do(f"roll Mara Climbing vs={rival}:Watch", "settle")["table"]["contest"]
        assert verdict in ("won", "lost", "tie")
        assert mara.show().json()["table"]["contest"] == (verdict if seen else None)
