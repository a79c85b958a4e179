"""The prompt of `tablehand play`, with completion and history."""

from collections.abc import Iterator

from platformdirs import user_state_path
from prompt_toolkit import PromptSession, print_formatted_text
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import FormattedText
from prompt_toolkit.history import FileHistory

from tablehand.cli.opening import gm_view
from tablehand.cli.terminal.reply_text import answers_text, reply_text
from tablehand.table.campaigns import LiveCampaign
from tablehand.table.language.completion import complete
from tablehand.table.language.lines import is_blank, read_line


class _Completer(Completer):
    def __init__(self, live: LiveCampaign) -> None:
        self._live = live

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        view = gm_view(self._live)
        typed, offers = complete(view.play, document.text_before_cursor)
        for offer in offers:
            yield Completion(offer, -len(typed))


def run_prompt(live: LiveCampaign, name: str) -> None:
    history = user_state_path("tablehand", appauthor=False, ensure_exists=True) / "history"
    session: PromptSession[str] = PromptSession(
        f"{name}> ", completer=_Completer(live), history=FileHistory(history)
    )
    print(f"{live.game.title}. Tab completes, help lists the commands, and Ctrl-D leaves.")
    while True:
        try:
            text = session.prompt()
        except KeyboardInterrupt:
            continue
        except EOFError:
            return
        if text.strip().lower() in ("quit", "exit"):
            return
        if not is_blank(text):
            _answer(live, text)


def _answer(live: LiveCampaign, text: str) -> None:
    """A command that was logged shows its number, which `undo entry=` and `amend entry=` take."""
    before = live.present.last.seq
    reply = live.run(text)
    parts = [("" if reply.ok else "ansired", reply_text(live, reply))]
    last = live.present.last
    is_new = reply.ok and last.seq > before and last.kind == "command"
    # The latest entry may be a phone's.
    if is_new and last.acts[0].moves[0].line == read_line(text):
        parts.append(("ansibrightblack", f"  (entry {last.seq})"))
    print_formatted_text(FormattedText(parts))
    if reply.ok and (answers := answers_text(live)):
        print(answers)
