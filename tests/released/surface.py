"""What a program can see of the package: names, parameters with their defaults, and flags."""

import argparse
import inspect
from importlib import import_module

PLAIN = (bool, int, float, str, type(None))


def parameters(function):
    try:
        listed = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return []
    return [[each.name, each.kind.name, _default(each.default)] for each in listed]


def _default(value):
    if value is inspect.Parameter.empty:
        return "required"
    return repr(value) if isinstance(value, PLAIN) else "optional"


def flags(module):
    parser = argparse.ArgumentParser()
    import_module(f"vsvm_gui.commands.{module}").add_arguments(parser)
    return {flag: list(action.choices or ()) for action in parser._actions for flag in action.option_strings}
