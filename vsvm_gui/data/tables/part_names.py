"""What a column's name says: "Temp min (°C)" is in °C, and may be the lower bound of "Temp (°C)"."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from vsvm_gui.data.tables.records import Part

_JOINTS = " _-.:/,"
_CAMEL = r"(?-i:(?<=[a-z])(?=[A-Z]))"
_UNIT = re.compile(r"(?<=.)\s?[(\[]([^()\[\]]*)[)\]]$")


def _whole(words: str) -> str:
    """Not inside a longer word: "dose" is not the error of "do"."""
    return rf"(?:(?<![^\W\d_])|{_CAMEL})(?:{words})(?:(?![^\W\d_])|{_CAMEL})"


_ERROR = (
    r"(?:(?:std|standard)[ _.]?(?:error|err|deviation|dev)|errors?|err|stdev|uncertainty|sigma|±|\+/?-"
    rf"|{_whole('std|sem|sd|se|unc|moe|tol|tolerance|pm|σ')})"
)
_UP, _DOWN = "plus|pos|upper|up|above|high|hi", "minus|neg|lower|down|below|low|lo"
_SIDED = r"{0}[ _.(]*(?:{1}|{2})\)?(?![a-z\d])|(?:{1}|{3})[ _.]?{0}"
_SLIGHT = rf"^(?:delta|[δΔ]|(?-i:d(?=[A-Z_]|[a-z]$))|[eus](?=_))|{_whole('delta|e|radius|rad|half.?width')}"
_CENTRE = _whole("mean|avg|average|median|value|val|estimate|est|cent(?:er|re)|mid(?:point)?")
# The part, its words, and whether the name is enough or the numbers must agree too.
_WORDS: tuple[tuple[Part, str, bool], ...] = (
    ("lower", "minimum|lower|low|min|lo|lb|lwr", True),
    ("upper", "maximum|upper|high|max|hi|ub|upr", True),
    ("lower", _whole("from|start|begin|von|left|l|inf|lcl"), False),
    ("upper", _whole("to|end|stop|bis|right|r|u|h|sup|ucl"), False),
    ("above", _SIDED.format(_ERROR, f"{_UP}|max", "[pu1+]", r"\+"), True),
    ("below", _SIDED.format(_ERROR, f"{_DOWN}|min", "[mnl2-]", "^[-−]"), True),
    ("above", rf"^\+(?![/-])|\+$|{_whole(_UP)}", False),
    ("below", rf"^[-−]|(?<![+/])[-−]$|{_whole(_DOWN)}", False),
    ("error", _ERROR, True),
    ("error", _SLIGHT, False),
)
_PART_WORD = re.compile("|".join([*(words for _, words, _ in _WORDS), _CENTRE]), re.IGNORECASE)


class Reading(NamedTuple):
    part: Part
    stem: str  # the rest of the name; empty if that is only "min", "±" or the like
    is_sure: bool

    @property
    def key(self) -> str:
        return name_key(without_unit(self.stem))


def name_key(name: str) -> str:
    """A name without its letter case and separators."""
    return re.sub(r"[\W_]+", "", name.casefold())


def unit_of(name: str) -> str:
    return match[1] if (match := _UNIT.search(name)) else ""


def without_unit(name: str) -> str:
    return _UNIT.sub("", name)


def with_unit(name: str, unit: str) -> str:
    return name if unit in ("", unit_of(name)) else f"{name} ({unit})"


def is_part_word(name: str) -> bool:
    return bool(_PART_WORD.fullmatch(name.removesuffix(".")))


def _stems(name: str, word: str) -> Iterator[str]:
    """What is left of `name` without each occurrence of the pattern `word`."""
    for match in re.finditer(rf"[(\[](?:{word})[)\]]|(?:{word})([ _.-]?(bound|limit))?", name, re.IGNORECASE):
        before, after = name[: match.start()].rstrip(_JOINTS), name[match.end() :]
        yield before + (after if before and after.strip(_JOINTS) else after.lstrip(_JOINTS))


@lru_cache(maxsize=16_000)
def readings(name: str, *parts: Part) -> tuple[Reading, ...]:
    """Of these parts, those that a name may stand for, the likeliest first."""
    # pandas tells a second "±" from the first as "±.1".
    name = bare if is_part_word(bare := re.sub(r"\.\d+$", "", name)) else name
    return tuple(
        Reading(part, stem, is_sure)
        for part, words, is_sure in _WORDS
        if part in parts
        for stem in _stems(name if part in ("lower", "upper") else without_unit(name), words)
        if stem or is_sure or not name_key(name)
    )


def shared_stem(lower: str, upper: str) -> str | None:
    """What two names are the bounds of, by their words; None if they are not."""
    uppers = {reading.key for reading in readings(upper, "upper")}
    return next((reading.stem for reading in readings(lower, "lower") if reading.key in uppers), None)


def value_keys(name: str) -> list[str]:
    """The keys by which errors and bounds may point to this name: "mean radius" is also "radius"."""
    name = without_unit(name)
    return list(filter(None, map(name_key, (name, *_stems(name, _CENTRE)))))
