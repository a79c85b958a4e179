"""Two campaigns of one game that differ only in what is hidden, played in step."""

import re
from contextlib import suppress
from functools import cache
from random import Random

from msgspec import json
from msgspec.structs import replace

from tablehand.core.language.line import Line, line
from tablehand.core.model.facts import Audience
from tablehand.core.names import GM
from tablehand.store import Store
from tablehand.store.pictures import picture_id
from tablehand.store.seats import Seats
from tablehand.table.language.completion import values_for
from tablehand.table.language.lines import read_line
from tablehand.table.viewing.viewers import THE_GM, Viewer
from tablehand.table.viewing.views import View
from tablehand.web.screens import site
from tests.support.pictures import picture
from tests.support.tables import Sitting
from tests.web.support import sample_lines

SECRET = "Zzyzx"
"""A word that only the second campaign holds, and only in hidden places."""
_JPEG = picture(kind="JPEG")
SECRET_PICTURE = picture_id(_JPEG)
_SHARED_FIELDS = ("npc", "hidden", "away", "auto", "notes", "gm_notes")


class _RolledBack(Exception):
    pass


def _looks(play, npc):
    """Its name, card and visible condition."""
    game = play.game
    status, shown = game.status(play, npc), game.show(play, npc)
    badges = [_wordy(one.label) for one in status.badges if one.audience is Audience.TABLE]
    return npc.name, npc.group, status.card, badges, [shown.get(key) for key in game.visible]


def _wordy(text):
    return re.sub(r"\d+", "", text)


def on_view(game, state):
    """What someone at the table can see of a state. It is worked out without `View`'s filters."""
    play = View(game, state, THE_GM).play
    seen = {name: one for name, one in state.characters.items() if not one.hidden}
    heroes = [
        replace(one, number=0, notes="", reminders="", gm_notes="")
        for one in seen.values()
        if not one.npc
    ]
    npcs = [_looks(play, one) for one in seen.values() if one.npc]
    questions = [
        (question.actor, question.kind, question.options(play), _wordy(question.wording(play)))
        for pending, question in play.questions()
        if not pending.secret and question.actor in {GM, *(hero.name for hero in heroes)}
    ]
    # The rules size a collision's dice by both Toughnesses, and they are rolled in the open.
    questions += [one.label(play, "roll") for _, one in play.questions() if one.kind == "ram"]
    order = [name for name in state.table.order if name in seen]
    turn = state.table.turn if state.table.turn in seen else None
    story = [article for article in state.story.values() if not article.hidden]
    moment = order, turn, state.table.round, _scenes(state.table, seen)
    return heroes, npcs, questions, story, state.settings, moment


def _scenes(table, seen):
    """Tokens, and who stands where on a track, are in plain sight."""
    task, social, quick, chase, battle = (
        getattr(table, key, None) for key in ("task", "social", "quick", "chase", "battle")
    )
    track = chase and (chase.track, {name: at for name, at in chase.at.items() if name in seen})
    return task, social, quick, track, battle


def _other_values(play, character, key, text):
    """Values for a field that are not the one it has, the likeliest to be accepted first."""
    for step in (2, 1, -1):
        yield re.sub(r"\d+", lambda number, step=step: str(int(number[0]) + step), text, count=1)
    for field in play.game.fields(play, character):
        if field.key == key:
            yield from values_for(play, field, character)
    yield from play.game.sheet(play, character).values()


def hidden_changes(sitting):
    """Lines that change all that can be changed of each NPC while nothing on view does."""
    game, random, lines = sitting.live.game, Random(1), []
    before = on_view(game, sitting.state)
    for name in [name for name, one in sitting.state.characters.items() if one.npc]:
        play = View(game, sitting.state, THE_GM).play
        for key, text in game.sheet(play, play.characters[name]).items():
            if key in _SHARED_FIELDS or random.random() < 0.25:
                continue
            for other in dict.fromkeys(_other_values(play, play.characters[name], key, text)):
                change, seq = Line("set", (name,), {key: other}), sitting.live.present.last.seq
                if other and other != text and sitting.live.run([change]).seq > seq:
                    if on_view(game, sitting.state) == before:
                        lines.append(change)
                        break
                    sitting.do("undo")
    return lines


class Twin:
    """One of the two, with a player who has all the heroes but the last."""

    def __init__(self, store, table, lines):
        self.store, self.table, self.record = store, table, store.by_id(table.id)
        self.sitting = Sitting(store, self.record)
        if any(one.option("picture") for one in lines):
            self.sitting.live.pictures.keep(_JPEG)
        self.sitting.play(lines)
        self.game = self.sitting.live.game
        *own, self.other_hero = (
            n for n, one in self.sitting.state.characters.items() if not one.npc
        )
        self.player = table.player(own[0])
        for hero in own[1:]:
            self.player.sit("take", hero)
        [seat] = Seats(store, table.id).all()
        self.viewer = Viewer("player", seat.id, frozenset(own))

    def outcome(self, typed, viewer, seed):
        """What could be seen to happen, numbers aside, if this were played; or the error's code."""
        live = self.sitting.forked(seed).live
        with suppress(_RolledBack), self.store.writing(self.record.id):
            reply = live.run([typed], viewer)
            raise _RolledBack
        entry = live.present.last
        facts = [*entry.notice, *(fact for act in entry.acts for fact in act.facts)]
        told = [
            (_wordy(fact.text), fact.working and fact.working.keys["success"])
            for fact in facts
            if fact.audience is Audience.TABLE
        ]
        if entry.kind == "amend":
            # A correction's new dice are seeded by the time of day, and so differ between twins.
            told += [move.draws for act in entry.acts for move in act.moves]
        return (
            (reply.seq, told, on_view(self.game, live.present.state))
            if reply.ok
            else reply.error.code
        )

    def play(self, typed, viewer, seed, key):
        """The dice are seeded here, and the server then answers from the retry key."""
        self.sitting = self.sitting.forked(seed)
        self.sitting.live.run([typed], viewer, key=key)
        if viewer.is_gm:
            return {}
        tap = self.player.tap(key=key, lines=[[typed.verb, typed.words, typed.options]])
        return {"reply": self.player.send(str(typed), key).text, "tap": tap.text}

    def pages(self, names, *, everything):
        """All that the player and the display can ask for, or only their tables."""
        asked = {("table",)}
        if everything:
            asked |= {(path,) for path in (*site.SCREENS, "recap-file")}
            asked |= {("print", ("what", "handout"))}
            asked |= {("story", ("shelf", shelf)) for shelf in ("handout", "person", "lore")}
            asked |= {(f"picture/{SECRET_PICTURE}",), ("take-home", ("who", names[0]))}
            parts = ("table", "sheet", "builder", "shop", "odds", "print", "character-file")
            parts += tuple(f"dialog/{name}" for name, one in site.DIALOGS.items() if one.roles[1:])
            asked |= {(path, ("who", name)) for path in parts for name in names}
            asked |= {("table", (f"target.{names[0]}", name)) for name in names}
            attacks = (json.encode(line("attack", names[0], name)).decode() for name in names)
            asked |= {("dialog/card", ("line", attack)) for attack in attacks}
            asked |= {
                ("dialog/moves", ("who", names[0]), ("kind", k)) for k in ("Attacks", "Powers")
            }
            asked |= {("odds", ("who", names[0]), ("target", name)) for name in names}
            lines = [line(verb.verb, name) for verb in self.game.verbs for name in names[:2]]
            asked |= {("dialog/verb", ("line", json.encode(one).decode())) for one in lines}
            asked |= {("dialog/correct", ("entry", self.sitting.live.present.last.seq))}
        pages = {query: self.player.get(query[0], **dict(query[1:])).text for query in asked}
        pages["join"] = self.table.display.http.get(f"/join/{self.table.code}").text
        for path in ("table", "history", f"picture/{SECRET_PICTURE}")[: 3 if everything else 1]:
            pages["display", path] = self.table.display.get(path).text
        return pages

    def anonymous(self, text):
        """Without its campaign's id, name and join code."""
        code = self.table.code
        for own in (self.table.id, self.table.name, code, f"{code[:4]} {code[4:]}"):
            text = text.replace(own, "…")
        return text


def masked(text):
    """Without the QR code, the questions' ids and the times of day."""
    text = re.sub(r'<div class="qr">.*?</div>', "", text, flags=re.DOTALL)
    text = re.sub(r'((?:"|%22|&#34;|\bq|question-)\d+)\.\d+', r"\1.…", text)
    return re.sub(r"\b\d\d?:\d\d\b", "…", text)


@cache
def _twins_lines(database, game_name):
    """The lines that make each twin. They are worked out in a campaign of their own."""
    with Store(database) as store:
        return _lines_worked_out(Sitting.new(store, game_name))


def _lines_worked_out(scratch):
    lines = [read_line(text) for text in sample_lines(scratch.live.game.name)]
    scratch.play(lines)
    *_, other_hero = (name for name, one in scratch.state.characters.items() if not one.npc)
    npcs = [name for name, one in scratch.state.characters.items() if one.npc]
    changes = hidden_changes(scratch)
    assert len(changes) >= 2 * len(npcs)
    changes += [line("set", name, notes=SECRET, gm_notes=SECRET) for name in (*npcs, other_hero)]
    changes += [line("set", name, reminders=SECRET) for name in (*npcs, other_hero)]
    changes += [line("set", name, gear=SECRET) for name in npcs]
    changes += [line("set", name, gm_notes=SECRET) for name in scratch.state.characters]
    changes += [line("add", f"{SECRET} Lurker", npc=True, hidden=True, count=2)]
    changes += [
        line(shelf, SECRET, text=SECRET, hidden=True, picture=SECRET_PICTURE)
        for shelf in ("handout", "person", "lore")
    ]
    changes += [line("person", name, text=SECRET, hidden=True) for name in npcs]
    changes += [line(verb, SECRET, hidden=True) for verb in ("note", "journal")]
    changes += [line("portrait", f"{SECRET} Lurker", picture=SECRET_PICTURE)]
    # The changes are made out of sight, as prep is, and the NPCs then appear.
    hiding = [line("set", name, hidden=True) for name in npcs]
    showing = [line("set", n, hidden=False) for n in npcs if not scratch.state.characters[n].hidden]
    return [[*lines, *hiding, *own, *showing] for own in ([], changes)]


def make_twins(store, server, lay, game_name):
    both = _twins_lines(server.database, game_name)
    return [Twin(store, lay(server, game=game_name), lines) for lines in both]
