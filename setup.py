"""Lists the packages: pyproject.toml cannot both find them and add `resources`, which lies outside."""

from setuptools import find_packages, setup

setup(packages=[*find_packages(include=["vsvm_gui*"]), "vsvm_gui.resources"])
