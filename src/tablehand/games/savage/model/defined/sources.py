"""Clauses with the names of their sources, indexed by what they do."""

from collections.abc import Iterable
from typing import get_args

from msgspec import Struct

from tablehand.core.model.facts import Modifier
from tablehand.core.names import fold
from tablehand.games.savage.model.defined.entries import name_key, number_in
from tablehand.games.savage.model.defined.skills import SkillList
from tablehand.games.savage.model.defined.vocabulary import Clause, Fact, OtherFact, amounts

_OTHER_FACTS = frozenset(get_args(OtherFact))


class Source(Struct, frozen=True):
    """Something that a character has, and that has clauses."""

    label: str
    """What the working calls it."""
    clauses: tuple[Clause, ...]
    subject: str = ""


class Term(Struct, frozen=True):
    """One key of one clause, ready to be tested."""

    modifier: Modifier
    clause: Clause
    on_sheet: bool
    """Whether it is part of the sheet's own sum, which a typed number replaces."""
    subject: str = ""
    traits: frozenset[str] = frozenset()
    except_traits: frozenset[str] = frozenset()
    versus: frozenset[str] = frozenset()
    when: tuple[Fact, ...] = ()
    always: bool = True


_ByKey = dict[str, list[Term]]


class Index(Struct, frozen=True):
    own: _ByKey = {}
    paired: _ByKey = {}
    """The bearer's too, but they depend on who is at the other end of the roll."""
    others: _ByKey = {}
    allies: _ByKey = {}
    limits: dict[str, int] = {}
    """How often in a round each limited source can count."""
    fight_limits: dict[str, int] = {}


def indexed(
    sources: Iterable[Source], skill_lists: Iterable[SkillList], *, on_sheet: bool
) -> Index:
    lists = list(skill_lists)
    index = Index()
    for source in sources:
        for clause in source.clauses:
            if needs_subject(clause) and not source.subject:
                continue
            if clause.per_round:
                index.limits[source.label] = clause.per_round
            if clause.per_fight:
                index.fight_limits[source.label] = clause.per_fight
            for key, amount in amounts(clause).items():
                _scope(index, clause).setdefault(key, []).append(
                    _term(source, clause, amount, lists, on_sheet=on_sheet)
                )
    return index


def of_numbers(numbers: Iterable[tuple[str, Modifier]], *, on_sheet: bool) -> Index:
    """For the numbers that are typed with `effect` and `item`, which have no conditions."""
    index = Index()
    for key, modifier in numbers:
        index.own.setdefault(key, []).append(Term(modifier, Clause(), on_sheet=on_sheet))
    return index


def merged(parts: Iterable[Index]) -> Index:
    index = Index()
    for part in parts:
        index.limits.update(part.limits)
        index.fight_limits.update(part.fight_limits)
        for scope in "own", "paired", "others", "allies":
            for key, terms in getattr(part, scope).items():
                getattr(index, scope).setdefault(key, []).extend(terms)
    return index


def needs_subject(clause: Clause) -> bool:
    return clause.subject in ("trait", "weapon", "type", "fact")


def _scope(index: Index, clause: Clause) -> _ByKey:
    if clause.to in ("attackers", "others"):
        return index.others
    if clause.to in ("allies", "troops"):
        return index.allies
    return index.paired if _OTHER_FACTS & {*clause.when, *clause.unless} else index.own


def _term(
    source: Source, clause: Clause, amount: int, lists: list[SkillList], *, on_sheet: bool
) -> Term:
    on = (source.subject,) if clause.subject == "trait" else clause.on
    traits = _under_every_name(on, lists) | {
        fold(skill)
        for skills in lists
        for skill, attribute in skills.attributes.items()
        if attribute in clause.linked
    }
    if clause.subject == "number" and (number := number_in(source.subject)) is not None:
        amount = number
    when: tuple[Fact, ...] = (*clause.when, "attack") if clause.to == "attackers" else clause.when
    conditions = (
        *(traits, clause.linked, clause.during, clause.versus, clause.types, clause.except_types),
        *(when, clause.unless, clause.toggle, clause.per_round, clause.except_on, clause.powers),
        clause.per_fight,
    )
    return Term(
        Modifier(amount, source.label),
        clause,
        on_sheet=on_sheet,
        subject=name_key(source.subject),
        traits=traits,
        except_traits=_under_every_name(clause.except_on, lists),
        versus=_under_every_name(clause.versus, lists),
        when=when,
        always=not any(conditions) and clause.subject in (None, "number"),
    )


def _under_every_name(traits: Iterable[str], lists: list[SkillList]) -> frozenset[str]:
    """Folded, and under both values of the `skills` switch."""
    return frozenset(fold(skills.find(typed) or typed) for typed in traits for skills in lists)
