"""What a column's name says of its part: "Temp min (°C)" may be the lower bound of "Temp (°C)"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from vsvm_gui.data.tables.records import Part

_JOINTS = " _-.:/,"
_CAMEL = r"(?-i:(?<=[a-z])(?=[A-Z]))"


def _whole(words: str) -> str:
    """Not inside a longer word: "dose" is not the error of "do"."""
    return rf"(?:(?<![^\W\d_])|{_CAMEL})(?:{words})(?:(?![^\W\d_])|{_CAMEL})"


# Words for a lower and an upper bound. The first kind settles it; the second needs the data's support.
SURE_BOUNDS = (
    ("minimum", "maximum"), ("lower", "upper"), ("low", "high"), ("min", "max"), ("lo", "hi"), ("lb", "ub"),
    ("lwr", "upr"),
)  # fmt: skip
LIKELY_BOUNDS = tuple(
    (_whole(lower), _whole(upper))
    for lower, upper in (
        ("from|start|begin|von", "to|end|stop|bis"), ("left|l", "right|r|u|h"), ("inf", "sup"), ("lcl", "ucl")
    )
)  # fmt: skip

_SIGN = r"±|\+/?-"
_ERROR = (
    rf"(?:(?:std|standard)[ _.]?(?:error|err|deviation|dev)|errors?|err|stdev|uncertainty|sigma|{_SIGN}"
    rf"|{_whole('std|sem|sd|se|unc|moe|tol|tolerance|pm|σ')})"
)
_UP, _DOWN = "plus|pos|upper|up|above|high|hi", "minus|neg|lower|down|below|low|lo"
_SIDED = r"{error}[ _.(]*(?:{words}|{short})\)?(?![a-z\d])|(?:{words}|{sign})[ _.]?{error}"
# The part, its pattern, and whether the name is enough or the numbers must look like errors too.
_ERRORS: tuple[tuple[Part, str, bool], ...] = (
    ("above", _SIDED.format(error=_ERROR, words=_UP, short=r"[pu1+]", sign=r"\+"), True),
    ("below", _SIDED.format(error=_ERROR, words=_DOWN, short=r"[mnl2-]", sign="^[-−]"), True),
    ("above", rf"^\+(?![/-])|\+$|{_whole(_UP)}", False),
    ("below", rf"^[-−]|(?<![+/])[-−]$|{_whole(_DOWN)}", False),
    ("error", _ERROR, True),
    (
        "error",
        rf"^(?:delta|[δΔ]|(?-i:d(?=[A-Z_]|[a-z]$))|[eus](?=_))|{_whole('delta|e|radius|rad|half.?width')}",
        False,
    ),
)
# Alone, "Se", "sigma" and "tolerance" are as likely to be measurements.
_PLAINLY_ERROR = re.compile(r"(?i:.*(err|std|sd|dev|unc).*)|SEM?")
_CENTRE = _whole("mean|avg|average|median|value|val|estimate|est|cent(?:er|re)|mid(?:point)?")
_PART_WORD = re.compile(
    "|".join([*map("|".join, SURE_BOUNDS + LIKELY_BOUNDS), _ERROR, _CENTRE, _UP, _DOWN, "radius|[-+−]"]),
    re.IGNORECASE,
)


class Reading(NamedTuple):
    part: Part
    stem: str  # the key of the value's name; empty if the name is only "±" or the like
    is_sure: bool


def name_key(name: str) -> str:
    """A name without its letter case and separators."""
    return re.sub(r"[\W_]+", "", name.casefold())


def is_part_word(name: str) -> bool:
    return bool(_PART_WORD.fullmatch(name.removesuffix(".")))


def is_plainly_error(name: str) -> bool:
    return bool(_PLAINLY_ERROR.fullmatch(name))


def stems(name: str, word: str) -> Iterator[str]:
    """What is left of `name` without each occurrence of the pattern `word`."""
    for match in re.finditer(rf"[(\[](?:{word})[)\]]|(?:{word})([ _.-]?(bound|limit))?", name, re.IGNORECASE):
        before, after = name[: match.start()], name[match.end() :]
        if before.strip(_JOINTS) and after.strip(_JOINTS):
            yield before.rstrip(_JOINTS) + after
        else:
            yield before.rstrip(_JOINTS) + after.lstrip(_JOINTS)


def shared_stem(lower: str, upper: str) -> str | None:
    """What two names are the bounds of, by their words; None if they are not."""
    for low, high in SURE_BOUNDS + LIKELY_BOUNDS:
        uppers = set(map(name_key, stems(upper, high)))
        for stem in stems(lower, low):
            if name_key(stem) in uppers:
                return stem
    return None


def error_readings(name: str) -> list[Reading]:
    """The errors that a name without its unit may stand for, the likeliest first."""
    # pandas tells a second "±" from the first as "±.1".
    name = bare if is_part_word(bare := re.sub(r"\.\d+$", "", name)) else name
    found = [
        Reading(part, name_key(stem), sure) for part, word, sure in _ERRORS for stem in stems(name, word)
    ]
    is_sign = name in ("+", "-", "−")
    return [reading for reading in found if reading.stem or reading.is_sure or is_sign]


def value_keys(name: str) -> list[str]:
    """The stems by which errors and bounds may point to this name: "mean radius" is also "radius"."""
    return [name_key(name), *filter(None, map(name_key, stems(name, _CENTRE)))]
