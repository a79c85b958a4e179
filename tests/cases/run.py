"""Play .case transcripts against `tablehand play` and report the cases that fail.

    python -m tests.cases.run PATH... [--command "uv run tablehand"] [--only TEXT] [--db URL]

PATH is a .case file or a folder of them. Each line of one is:

    game NAME, pack NAME    for the case above it, or before the first for all of them
    case TITLE              begins a case, in a new campaign
    > LINE                  a command, which must succeed unless a ! follows
    ! CODE                  the command was refused with this code
    = PATH JSON             the reply holds this; # in a path is a length
    = PATH has JSON         or lacks: an item of a list, a key or a piece of text
    restart                 closes the campaign and opens it again
    # TEXT                  a comment
"""

import argparse
import json
import shlex
import subprocess
import sys
import tempfile
import uuid
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

CASE_SECONDS = 60
ASSERTION_WORDS = ("has ", "lacks ")


class Miss(Exception):
    """A reply differs from the transcript."""


@dataclass
class Case:
    file: Path
    title: str
    game: str = ""
    packs: list[str] = field(default_factory=list)
    lines: list[tuple[int, str]] = field(default_factory=list)


def read_cases(file: Path) -> list[Case]:
    defaults = current = Case(file, "")
    cases = []
    for number, raw in enumerate(file.read_text(encoding="utf-8").splitlines(), 1):
        line = raw.strip()
        word, _, rest = line.partition(" ")
        if not line or line.startswith("#"):
            continue
        if word == "case":
            current = Case(file, rest, defaults.game, list(defaults.packs))
            cases.append(current)
        elif word == "game":
            current.game = rest
        elif word == "pack":
            current.packs.append(rest)
        elif word in (">", "=", "!", "restart") and current is not defaults:
            current.lines.append((number, line))
        else:
            sys.exit(f"{file}:{number}: not a case line: {line}")
    return cases


def split_assertion(text: str) -> tuple[list[str], str, Any]:
    """Split `a."b c".0 has 3` into (["a", "b c", "0"], "has", 3)."""
    parts, quoted, end = [""], False, len(text)
    for index, letter in enumerate(text):
        if letter == '"':
            quoted = not quoted
        elif letter == "." and not quoted:
            parts.append("")
        elif letter == " " and not quoted:
            end = index
            break
        else:
            parts[-1] += letter
    rest = text[end:].strip()
    test, _, value = rest.partition(" ") if rest.startswith(ASSERTION_WORDS) else ("is", "", rest)
    return parts, test, json.loads(value)


def look_up(value: Any, path: list[str]) -> Any:
    for part in path:
        try:
            value = (
                len(value) if part == "#" else value[int(part) if isinstance(value, list) else part]
            )
        except (KeyError, IndexError, TypeError, ValueError):
            raise Miss(f"the reply has no {'.'.join(path)}") from None
    return value


def same(found: Any, expected: Any) -> bool:
    """JSON equality, in which true is not 1."""
    return json.dumps(found, sort_keys=True) == json.dumps(expected, sort_keys=True)


def check(assertion: str, reply: dict[str, Any]) -> None:
    path, test, expected = split_assertion(assertion)
    found = look_up(reply, path)
    if test == "is":
        holds = same(found, expected)
    elif isinstance(found, (list, dict, str)):
        holds = (expected in found) == (test == "has")
    else:
        holds = False
    if not holds:
        raise Miss(f"found {json.dumps(found, ensure_ascii=False)[:300]}")


def play(command: list[str], commands: list[str]) -> list[dict[str, Any]]:
    try:
        done = subprocess.run(
            command,
            input="\n".join(commands) + "\n",
            capture_output=True,
            encoding="utf-8",
            timeout=CASE_SECONDS,
            check=False,
        )
        replies = [json.loads(line) for line in done.stdout.splitlines()]
    except (OSError, subprocess.TimeoutExpired, json.JSONDecodeError) as error:
        raise Miss(f"{type(error).__name__}: {error}") from None
    if done.returncode or len(replies) != len(commands):
        raise Miss(
            f"exit {done.returncode}, {len(replies)} replies to {len(commands)} commands: "
            f"{done.stderr.strip()[-300:]}"
        )
    return replies


def compare(lines: list[tuple[int, str]], replies: list[dict[str, Any]]) -> None:
    remaining = iter(replies)
    reply: dict[str, Any] = {}
    for index, (number, line) in enumerate(lines):
        mark, _, rest = line.partition(" ")
        try:
            if mark == ">":
                reply = next(remaining)
                refusal_expected = index + 1 < len(lines) and lines[index + 1][1].startswith("!")
                if reply.get("ok") is not True and not refusal_expected:
                    raise Miss(f"refused: {reply.get('error')}")
            elif mark == "!":
                error = reply.get("error") or {}
                if (
                    reply.get("ok") is not False
                    or error.get("code") != rest
                    or not error.get("message")
                ):
                    raise Miss(f"found ok={reply.get('ok')} error={error or None}")
            elif mark == "=":
                check(rest, reply)
        except Miss as miss:
            raise Miss(f"line {number}: {line}\n    {miss}") from None


def sittings_of(case: Case) -> list[list[str]]:
    """Its commands, divided at each restart."""
    sittings: list[list[str]] = [[]]
    for _, line in case.lines:
        if line == "restart":
            sittings.append([])
        elif line.startswith(">"):
            sittings[-1].append(line[1:].strip())
    return sittings


def failure(case: Case, program: list[str], database: str | None) -> str | None:
    if not any(line[0] in "=!" for _, line in case.lines):
        return "the case asserts nothing"
    sittings = sittings_of(case)
    with tempfile.TemporaryDirectory() as folder:
        campaign = f"case-{uuid.uuid4().hex[:12]}"
        reopen = [*program, "play", campaign, "--db", database or f"{folder}/table.db", "--json"]
        create = [*reopen, "--game", case.game, *(w for p in case.packs for w in ("--pack", p))]
        try:
            replies = play(create, sittings[0])
            for commands in sittings[1:]:
                replies += play(reopen, commands)
            compare(case.lines, replies)
        except Miss as miss:
            return str(miss)
    return None


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--command", default="tablehand", help="how to start the program")
    parser.add_argument("--only", default="", help="only cases whose title has this text")
    parser.add_argument("--db", help="a database URL to use instead of a new file per case")
    args = parser.parse_args()
    files = [f for p in args.paths for f in (sorted(p.rglob("*.case")) if p.is_dir() else [p])]
    cases = [c for f in files for c in read_cases(f) if args.only.lower() in c.title.lower()]
    with ThreadPoolExecutor(2) as pool:
        results = list(pool.map(lambda c: failure(c, shlex.split(args.command), args.db), cases))
    for case, result in zip(cases, results, strict=True):
        if result:
            print(f"{case.file}: {case.title}\n  {result}")
    held = results.count(None)
    print(f"{held}/{len(cases)} cases hold")
    return 0 if cases and held == len(cases) else 1


if __name__ == "__main__":
    sys.exit(main())
