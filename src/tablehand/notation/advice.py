"""What to type instead of something that cannot be read."""

import re

from tablehand.core.refusal import Refusal

_COMPARING = "Rollers disagree on comparing. Use a target, as in 5d10t8, or --at-least."
# Each pattern is tried on the text that was read, a NUL, and the text that was not.
_ADVICE = (
    (r"\0\}", "Close the braces with }kh for the highest or }kl for the lowest: {d8!,d6!}kh."),
    (r"[se][0-9][0-9wtr]*\0r", "Give one raise step, as a number after the roll: s8r5."),
    (r"[0-9%f!]\0r(?![or])", "Rollers disagree on r. Use ro1 to reroll once, or rr1 to go on."),
    (r"!\0[<>=0-9]", "A die explodes only on its top face. Use ! alone, as in d10!."),
    (r"r[or]\0[<>=]", "A reroll's test needs a face with no sign, as in d6ro<3."),
    (r"\0[<>=]", _COMPARING),
    (r"[0-9%f]\0e", "To explode dice use !, as in 4d6!. An Extra's roll stands alone: e6."),
    (r"/\0/", "Use one / to divide, or # to start a comment."),
    (r"[0-9%f]\0x[<>=]", "A die explodes only on its top face. Use ! alone, as in d10!."),
    (r"\0x", "Use * to multiply, as in 3*2d6. Only Five by Five's 5x5 has an x."),
    (r"d[0-9%f][^-+*/]*\0d[0-9]", "Say which to drop: dl1 for the lowest, dh1 for the highest."),
    (r"\0(min?|max?)(?![0-9])", "Use min and max as in d6min2, or as in max(d8!,d6!)."),
    (
        r"\0(!|r[or]|m[ia]|k|d[hl])",
        "Dice may explode, reroll or clamp (one of the three), then keep or drop once: 4d6!kh3.",
    ),
    (r"\0t", "Give one target, after the dice or at the end, as in s8t6+2."),
    (r"\0[\[\]]", "Put one label in square brackets after a term, as in 2d6[fire]."),
    (r"\0\)", "Each ) needs a ( and something between them, as in (d6+1)*2."),
    (r"\0[.,]", "Use whole numbers, with no point or comma, as in d6*3/2."),
    (r"\0d(?![a-z])", "A die needs its number of sides, as in d6."),
    (r"\0$", "Finish it with dice or a number, as in 2d6+1."),
)
_OTHERWISE = "Type dice such as 2d6+1, 4d6kh3 or s8. Words go in a [label] or after #."


class Comparison(Refusal):
    """Its advice names a flag, so a page has advice of its own."""


def unreadable(text: str, at: int) -> Refusal:
    marked = f"{text[max(at - 40, 0) : at]}\0{text[at : at + 40]}"
    advice = next((words for sign, words in _ADVICE if re.search(sign, marked)), _OTHERWISE)
    rest = text[at:].replace("[]", "[…]")
    problem = f'"{rest[:20]}" cannot be read there.' if rest else "The expression ends too soon."
    kind = Comparison if advice is _COMPARING else Refusal
    return kind("syntax", f"{problem} {advice}")
