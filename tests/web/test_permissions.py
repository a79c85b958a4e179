"""Who may do what. Whatever is added to the site or to a game must be added to these lists."""

from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed

from tablehand.core.language.line import Line
from tablehand.core.model.verbs import option_fields, word_fields
from tablehand.core.refusal import Refusal
from tablehand.games import game_names
from tablehand.store import Store
from tablehand.table.language.commands import read_command
from tablehand.table.language.completion import options_of
from tablehand.table.language.lines import read_line
from tablehand.table.language.verbs import verbs_of
from tablehand.table.viewing.viewers import DISPLAY, THE_GM
from tablehand.table.viewing.views import View
from tablehand.web.screens import site
from tests.support.random_play import RandomPlayer, sample_sitting
from tests.web.support import address, heard, refusal, routes_of, sample_lines

GM = {"gm"}
SEATED = GM | {"player"}
JOINED = SEATED | {"display"}
ANYONE = JOINED | {"stranger"}


def by_name(*lists):
    return {name: who for who, names in lists for name in names.split()}


# A route with a code or a token in its path is open to anyone who knows that.
ROUTES = by_name(
    (
        ANYONE,
        """GET:/ GET:/health HEAD:/health GET:/static/{name} GET:/api/openapi.json GET:/gm/{token}
        GET:/join/{code} POST:/join/{code} SOCKET:/join/{code}/live
        POST:/api/campaigns/{name}/join""",
    ),
    (
        JOINED,
        """GET:/api/campaigns/{name} POST:/api/campaigns/{name}/commands
        GET:/api/campaigns/{name}/moves
        SOCKET:/api/campaigns/{name}/live GET:/c/{campaign}/{name} POST:/c/{campaign}/tap
        SOCKET:/c/{campaign}/{name}/live GET:/c/{campaign}/picture/{picture}""",
    ),
    (
        SEATED,
        """GET:/c/{campaign}/dialog/{name} GET:/c/{campaign}/character-file GET:/c/{campaign}/print
        GET:/c/{campaign}/recap-file POST:/c/{campaign}/portrait GET:/c/{campaign}/take-home""",
    ),
    (
        GM,
        """POST:/ POST:/restore POST:/api/campaigns GET:/c/{campaign}/complete
        GET:/c/{campaign}/export GET:/c/{campaign}/roster-file GET:/c/{campaign}/pack-file
        POST:/c/{campaign}/pack-file POST:/c/{campaign}/import-file POST:/c/{campaign}/simulate
        POST:/c/{campaign}/picture""",
    ),
)
SCREENS = by_name(
    (JOINED, "table display history"),
    (SEATED, "sheet builder shop rules odds recap"),
    (GM, "players prep danger"),
    (SEATED, "story"),
)
DIALOGS = by_name(
    (SEATED, "portrait"),
    (GM, "article journal"),
    (SEATED, "verb menu meter correct sheet-list"),
    (SEATED, "reminder belonging new-item money rename"),
    (SEATED, "card moves traits conditions"),
    (GM, "scene setup"),
    (GM, "add call settings shortcuts dice encounter save-encounter"),
    (GM, "creature books"),
)
FORMS = by_name(
    (GM, "article journal note update start-scene"),
    (GM, "bring-creature discard-creature discard-book"),
    (SEATED, "verb dice amend overrule sheet-done sheet-pick sheet-hold sheet-drop"),
    (SEATED, "reminder new-item money sheet-offer rename"),
    (
        GM,
        """add call night take-back confirm-correction command seat new-code import
        cancel-simulation apply-tuning save-encounter bring-in encounter-notes discard-encounter""",
    ),
)
# OWN: the GM, or the player of the character that the line names first, or who has the turn.
OWN = GM | {"owner"}
VERBS = by_name(
    (JOINED, "show help"),
    (SEATED, "dice"),
    (OWN, "add set check give choose settle roll attack next odds advance"),
    (GM, "rule setting pack remove start end session rest release"),
    (GM, "handout person lore journal"),
    (OWN, "portrait"),
    (GM, "draw interlude task social quick fear hazard chase bump battle"),
    (GM, "clash"),  # And the player of our commander, once there is a battle.
    (OWN, "move evade flee force ram ride"),
    (OWN, "effect item pay"),
    (GM, "call counter note"),
    (OWN, "balance trait"),
    (GM, "challenge award"),
    (OWN, "cast use grow stabilize heal repair hurt initiative weapon kit buy sell reward"),
    (OWN, "adjust rename"),
    (OWN, "armor archetype"),
    (GM, "karma"),
    (OWN, "support test defend aim hold interrupt reload limited threaten withdraw escape power"),
    (OWN, "maintain dismiss drain imbue shrug recover injury claim spend hinder haggle deceive"),
    (OWN, "run grapple crush unhand push erupt drift"),
    (GM, "split surprise"),
    (OWN, "inspire tactics share bond rage calm drink study foil poison regenerate regrow"),
    (GM, "damage shuffle bind fatigue benny time story aspect"),
)
REWINDS = {"undo", "redo", "amend"}


def people_at(table, hero="Mara"):
    people = {"gm": table.gm, "player": table.player(hero), "display": table.display}
    return people | {"stranger": table.stranger()}


def admitted(response):
    assert not response.is_server_error
    return response.status_code not in (401, 403)


def hears(person, path):
    with person.socket(path) as socket:
        with suppress(ConnectionClosed):
            socket.send(f'{{"token": "{person.token}", "version": 1}}')
        return heard(socket).get("error", {}).get("code") != "forbidden"


def test_everything_on_the_site_is_in_the_lists(store):
    assert set(ROUTES) == {":".join(route) for route in routes_of(store)}
    assert set(SCREENS) == set(site.SCREENS)
    assert set(DIALOGS) == set(site.DIALOGS)
    assert set(FORMS) == set(site.FORMS)


def may_use(person, route):
    method, _, pattern = route.partition(":")
    path = address(person.table, pattern)
    if method == "SOCKET":
        return hears(person, path)
    body = {"line": "show", "key": "k", "code": person.table.code, "character": "?", "form": None}
    query = {"who": "Mara", "fights": 1}
    return admitted(person.http.request(method, path, params=query, json=body))


@pytest.mark.parametrize("route", ROUTES)
def test_who_may_use_a_route(table, route):
    people = people_at(table)
    assert {role for role, person in people.items() if may_use(person, route)} == ROUTES[route]


def test_a_seat_or_an_own_gm_link_at_one_campaign_opens_nothing_at_another(table, server, lay):
    elsewhere = lay(server, "add Mara")
    for outsider in (elsewhere.player("Mara"), elsewhere.display, elsewhere.own_gm()):
        for name, token in list(outsider.http.cookies.items()):
            outsider.http.cookies.set(name.replace(elsewhere.id, table.id), token)
        for route in (route for route, who in ROUTES.items() if who != ANYONE):
            method, _, pattern = route.partition(":")
            path = address(table, pattern)
            if method == "SOCKET":
                assert not hears(outsider, path), route
            else:
                response = outsider.http.request(method, path, json={"key": "k"})
                assert not admitted(response), route


def test_a_campaigns_own_gm_link_opens_all_of_it_and_nothing_outside_it(table):
    own = table.own_gm()
    guarded = (route for route, who in ROUTES.items() if who != ANYONE)
    refused = {route for route in guarded if not may_use(own, route)}
    assert refused == {"POST:/", "POST:/restore", "POST:/api/campaigns"}
    assert all(admitted(own.get(name, who="Mara")) for name in SCREENS)
    assert all(admitted(own.get(f"dialog/{name}", who="Mara")) for name in DIALOGS)
    assert all(admitted(own.form(name, who="Mara")) for name in FORMS)
    pages = [own.http.get("/"), *(own.get(name, who="Mara") for name in SCREENS)]
    assert not any(table.server.token in page.text for page in pages)


def test_who_may_open_each_screen_and_dialog_and_send_each_form(table):
    people = people_at(table)

    def those_who(may):
        return {role for role, person in people.items() if may(person)}

    for name, who in SCREENS.items():
        assert those_who(lambda one, n=name: admitted(one.get(n, who="Mara"))) == who, name
        assert those_who(lambda one, n=name: hears(one, f"{table.base}/{n}/live")) == who, name
    for name, who in DIALOGS.items():
        path = f"dialog/{name}"
        assert those_who(lambda one, p=path: admitted(one.get(p, who="Mara"))) == who, name
    for name, who in FORMS.items():
        assert those_who(lambda one, n=name: admitted(one.form(n, who="Mara"))) == who, name


def test_a_player_gets_no_file_of_anothers_sheet(table):
    mara = table.player("Mara")
    for path in ("character-file", "print", "take-home"):
        statuses = [mara.get(path, who=who).status_code for who in ("Finn", "Orc", "Lurker", "No")]
        assert statuses == [403, 403, 404, 404]


def well_formed(sitting, verb, subject):
    """A line that gets as far as being judged, with `subject` as its first word if it can be."""
    if verb.verb in ("odds", "choose", "add"):
        words = {"odds": ("roll", subject, "Any"), "choose": (subject, "any"), "add": (subject,)}
        return Line(verb.verb, words[verb.verb])
    hand = RandomPlayer(sitting, 1)
    play = View(hand.game, sitting.state, DISPLAY).play
    for attempt in range(200):
        words = [hand._value(play, field, None) for field in word_fields(verb)]
        if words and attempt < 100:
            words = [subject, *(subject if word in play.characters else word for word in words[1:])]
        needed = [field for field in option_fields(verb) if field.required]
        line = Line(verb.verb, tuple(words), {f.key: hand._value(play, f, None) for f in needed})
        with suppress(Refusal):
            read_command(play, line)
            return line
    raise AssertionError(f"no line for {verb.verb}")


class Sample:
    """A game's sample on the server, in a fight in which it is `hero`'s turn."""

    def __init__(self, server, lay, store, served, game):
        self.served = served
        self.sitting = sample_sitting(store, game, 1)
        self.table = lay(server, *sample_lines(game), game=game)
        seen = [one for one in self.sitting.state.characters.values() if not one.hidden]
        self.hero, other, *_ = (one.name for one in seen if not one.npc)
        self.npc = next(one.name for one in seen if one.npc)
        self.people = people_at(self.table, other) | {"owner": self.table.player(self.hero)}
        self.seq = self.table.gm.do(f'start "{self.hero}"', "settle")["seq"]

    def may_send(self, line):
        """Who may, by the API and by a tap. Whatever is carried out is undone."""
        roles, spelled = set(), [line.verb, line.words, line.options]
        for role, person in self.people.items():
            by_api = self._judged(lambda one=person: one.send(str(line)))
            assert by_api == self._judged(lambda one=person: one.tap(lines=[spelled])), (role, line)
            roles |= {role} if by_api else set()
        return roles

    def _judged(self, send):
        reply, gm = send().json(), self.table.gm
        forbidden = reply.get("error", {}).get("code") == "forbidden"
        if not forbidden and self.served.head(self.table.id) != self.seq:
            self.seq = gm.do("undo")["seq"]
        return not forbidden


@pytest.fixture(params=game_names())
def sample(request, server, lay, store):
    with Store(server.database) as served:
        yield Sample(server, lay, store, served, request.param)


def test_who_may_send_each_verb_of_each_game(sample):
    verbs = verbs_of(sample.sitting.live.game)
    assert set(verbs) - REWINDS <= set(VERBS)
    for name in sorted(set(verbs) - REWINDS):
        who = VERBS[name] | ({"owner"} if "player" in VERBS[name] else set())
        line = well_formed(sample.sitting, verbs[name], sample.hero)
        assert sample.may_send(line) == who, line
        if VERBS[name] == OWN and line.words:
            line = well_formed(sample.sitting, verbs[name], sample.npc)
            assert sample.may_send(line) == GM, line
    assert sample.table.gm.show().json()["seq"] == sample.seq


def test_only_the_gm_may_force_or_give_an_option_that_is_the_gms(sample):
    sitting, owner = sample.sitting, sample.people["owner"]
    play, tried = View(sitting.live.game, sitting.state, THE_GM).play, set()
    for verb in verbs_of(play.game).values():
        if VERBS.get(verb.verb) in (SEATED, OWN):
            line = well_formed(sitting, verb, sample.hero)
            fields = options_of(play, verb, play.characters[sample.hero])
            options = {"FORCE": "yes"} | {
                field.key.upper(): RandomPlayer(sitting, 1)._value(play, field, None)
                for field in fields
                if field.about.gm
            }
            for key, value in options.items():
                response = owner.send(str(line.having({key: value})))
                assert refusal(response) == (403, "forbidden"), (line, key)
            tried |= set(options)
    assert {"NPC", "HIDDEN", "GM_NOTES", "COUNT", "FORCE"} <= tried
    forced = owner.tap(lines=[["set", [sample.hero], {"money": "1"}]], force=True)
    assert forced.json()["error"]["code"] == "forbidden"


def test_a_player_cannot_make_an_npc_from_a_template(sample):
    """The sample's own lines say how each game makes one."""
    owner, game = sample.people["owner"], sample.sitting.live.game
    npcs = {one.group or one.name for one in sample.sitting.state.characters.values() if one.npc}
    lines = [read_line(text) for text in sample_lines(game.name)]
    makings = [one.without("count", "hidden", "gm_notes") for one in lines if one.verb == "add"]
    sample.table.gm.do(f'remove "{sample.hero}"')
    for making in (one for one in makings if one.words[0] in npcs):
        response = owner.send(str(Line("add", (sample.hero,), making.options)))
        assert refusal(response)[1] in ("forbidden", "unknown_name"), making


def test_a_player_acts_for_a_list_only_if_all_of_it_is_theirs(table):
    mara = table.player("Mara")
    for line in ("set Mara,Finn money=1", "set Mara,Orc money=1", "settle", "choose GM any"):
        assert refusal(mara.send(line)) == (403, "forbidden"), line
    both = [["set", ["Mara"], {"money": "1"}], ["set", ["Finn"], {"money": "1"}]]
    assert mara.tap(lines=both).json()["error"]["code"] == "forbidden"
    assert mara.show().json()["characters"]["Mara"]["money"] == 0


def test_a_hero_whom_the_gm_takes_over_is_no_longer_the_players(table):
    mara = table.player("Mara")
    table.gm.do("set Mara npc=yes")
    assert refusal(mara.send("set Mara money=1")) == (403, "forbidden")
    table.gm.do("set Mara npc=no hidden=yes")
    assert refusal(mara.send("set Mara money=1")) == (200, "unknown_name")


def test_a_players_edit_is_logged_for_the_gm(table):
    table.player("Mara").do("set Mara money=987")
    assert "987" in table.gm.get("table").text.partition('class="feed')[2]


def forbidden(person, *lines):
    return all(refusal(person.send(line)) == (403, "forbidden") for line in lines)


def test_a_player_may_undo_and_redo_only_their_own_last_command(table):
    mara, finn = table.player("Mara"), table.player("Finn")
    mara.do("set Mara money=5")
    assert forbidden(finn, "undo") and forbidden(table.display, "undo", "redo", "amend mod=1")
    assert mara.do("undo")["characters"]["Mara"]["money"] == 0
    assert forbidden(finn, "redo") and forbidden(mara, "undo")
    assert mara.do("redo")["characters"]["Mara"]["money"] == 5
    earlier = mara.do("set Mara money=6")["seq"]
    finn.do("set Finn money=1")
    assert forbidden(mara, "undo", f"undo entry={earlier}", f"undo entry={earlier} confirm=yes")
    table.gm.do("undo", "undo")
    assert forbidden(mara, "redo") and forbidden(finn, "redo")


def test_a_player_never_gets_a_free_reroll_of_the_tables_dice(table):
    mara = table.player("Mara")
    rolled = mara.do("dice 9d100")
    assert forbidden(mara, "undo", f"undo entry={rolled['seq']}", "amend DICE=" + "9," * 8 + "9")
    assert mara.do("amend expression=9d100+1")["roll"]["total"] == rolled["roll"]["total"] + 1
    assert refusal(mara.send("amend expression=9d99"))[1] == "forbidden"
    assert forbidden(mara, "amend dice=" + "9," * 8 + "9")
    mara.do("undo")
    assert forbidden(mara, "undo")
    table.gm.do("undo")


def test_a_player_may_correct_their_own_real_dice_until_something_comes_after(table):
    mara, finn = table.player("Mara"), table.player("Finn")
    entry = mara.do("roll Mara Climbing dice=3,3")["seq"]
    assert forbidden(finn, "amend dice=1,1")
    assert forbidden(mara, "amend force=yes", "amend actor=Finn")
    mara.do("amend dice=2,2", "undo", "undo", "redo")
    table.gm.do("dice d6")
    assert forbidden(mara, "amend mod=1", f"amend entry={entry} dice=1,1 confirm=yes")
    table.gm.do(f"amend entry={entry} dice=1,2 confirm=yes")


def test_a_player_may_not_copy_a_sheet_that_is_not_theirs(table):
    mara = table.player("Mara")
    table.gm.do("remove Mara")
    assert forbidden(mara, "add Mara like=Orc", "add Mara like=Finn")
