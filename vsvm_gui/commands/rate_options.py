"""The flags that ask for an error rate, which `vsvm predict` and `vsvm evaluate` share."""

import argparse

from vsvm_gui.data.tables.cells import quoted
from vsvm_gui.data.tables.table import listing
from vsvm_gui.errors import InputError
from vsvm_gui.scene.automatic import Rates
from vsvm_gui.scene.model import Scene


def _rate(word: str) -> tuple[str, float]:
    name, _, number = word.rpartition("=")
    try:
        if 0 < float(number) < 1:
            return name, float(number)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError("give a number between 0 and 1, such as 0.05, or CLASS=0.05")


def add_rate_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--error-rate",
        type=_rate,
        action="append",
        metavar="[CLASS=]E",
        help="use the tolerant version space, and answer at most this share of each class wrongly, say 0.05; "
        "repeat it to give a class its own rate",
    )
    parser.add_argument("--pooled", action="store_true", help="keep the rate over all classes together")


def asked_rates(arguments: argparse.Namespace, scene: Scene) -> Rates | None:
    given = dict(arguments.error_rate or ())
    if not given:
        if arguments.pooled:
            raise InputError("--pooled needs --error-rate.")
        return None
    if scene.is_regression:
        raise InputError("--error-rate needs classes, and this is a regression.")
    general = given.pop("", None)
    if general and not given:
        return Rates(general=general, pooled=arguments.pooled)
    if arguments.pooled:
        raise InputError("--pooled takes one rate for all classes.")
    if unknown := [name for name in given if name not in scene.classes]:
        raise InputError(f"There is no class {quoted(unknown[0])}. There are {listing(scene.classes)}.")
    if general is None and (lacking := listing(name for name in scene.classes if name not in given)):
        raise InputError(
            f"--error-rate gives no rate for {lacking}. Add one, or a plain number for the rest."
        )
    return Rates(tuple(given.get(name) or general for name in scene.classes), general or min(given.values()))
