"""The text of `help`, made from the verbs' declarations."""

from tablehand.core.language.values import OneOf
from tablehand.core.model.verbs import Verb
from tablehand.table.language.commands import table_options, usage, verb_named
from tablehand.table.language.completion import options_of
from tablehand.table.language.permissions import may_use
from tablehand.table.language.verbs import verbs_of
from tablehand.table.viewing.views import View


def purpose(verb: type[Verb]) -> str:
    """The first paragraph of the verb's docstring."""
    return " ".join((verb.__doc__ or "").partition("\n\n")[0].split())


def help_on(view: View, typed: str | None = None) -> str:
    if typed is None:
        verbs = [verb for verb in verbs_of(view.game).values() if may_use(view.viewer, verb)]
        rows = [f"{verb.verb:<10} {purpose(verb)}" for verb in verbs]
        return "\n".join([*rows, "For a command's options, type: help COMMAND"])
    verb = verb_named(view.game, typed)
    rows = [usage(verb), purpose(verb)]
    common = () if verb.changes_nothing else table_options(verb)
    for field in options_of(view.play, verb, None) + common:
        if view.viewer.is_gm or not field.about.gm:
            choices = "|".join(field.kind.choices) if isinstance(field.kind, OneOf) else ""
            rows.append(f"  {f'{field.key}={choices}':<18} {field.about.help}".rstrip())
    return "\n".join(rows)
