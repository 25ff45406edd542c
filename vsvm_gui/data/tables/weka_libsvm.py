"""The two formats that declare their own columns: Weka's ARFF and LIBSVM's sparse text."""

import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from vsvm_gui.data.tables.cells import guard, quoted
from vsvm_gui.data.tables.records import Record, Records, check_cell_count
from vsvm_gui.errors import InputError
from vsvm_gui.limits import MAX_COLUMNS, check_limit

_LIBSVM_LINE = re.compile(r"[-+\d.,eE]+\s+(qid:\d+\s+)?\d+:[-+\d.eE]+(\s+\d+:|\s*$|\s*#)")
_ATTRIBUTE = re.compile(r"""\s*@attribute\s+('[^']*'|"[^"]*"|[^\s{]+)\s*(.*)""", re.IGNORECASE)
_DECLARATION = re.compile(r"\s*@(relation|attribute)\s", re.IGNORECASE)


def is_arff(start: list[str]) -> bool:
    return any(_DECLARATION.match(line) for line in start)


def is_libsvm(start: list[str]) -> bool:
    lines = [line.strip() for line in start if not line.startswith("#")]
    # A sample whose features are all zero is a label alone.
    with_features = [line for line in lines if len(line.split(maxsplit=1)) > 1]
    return 2 * sum(bool(_LIBSVM_LINE.match(line)) for line in with_features) > len(with_features)


def read_arff(lines: Iterable[str]) -> Records:
    import arff

    number, current, attributes = 0, "", 0

    def prepared() -> Iterator[str]:
        nonlocal number, current, attributes
        for number, current in enumerate(lines, 1):  # noqa: B007
            if attribute := _ATTRIBUTE.match(current):
                attributes += 1
                check_limit(attributes, MAX_COLUMNS, "columns")
                # As strings, numbers reach our own cell parser; the library truncates 1.5 in an
                # integer column, and refuses dates and Weka's `integer [1,10]`.
                name, kind = attribute.groups()
                yield f"@attribute {name} {kind[: kind.rfind('}') + 1] if kind.startswith('{') else 'string'}"
            else:
                yield current.strip().replace("\t", " ") if current[:1] == "@" else current.strip()

    def refusal(error: Exception) -> InputError:
        if isinstance(error, InputError):
            return error
        causes = {
            arff.BadNominalValue: "has a value that its @attribute line does not list",
            arff.BadDataFormat: f"does not have one value for each of the {attributes} attributes",
            arff.BadAttributeName: "repeats an attribute's name",
        }
        cause = causes.get(type(error), "breaks the ARFF layout of @relation, @attribute lines and @data")
        return InputError(f"Row {number} ({quoted(current.strip())}) {cause}.")

    def rows(data: Iterable[list[Any]]) -> Iterator[Record]:
        try:
            for values in data:
                yield Record(number, ["?" if v is None else guard(str(v).strip()) for v in values])
        except (arff.ArffException, ValueError, IndexError) as error:
            raise refusal(error) from error

    try:
        parsed = arff.load(prepared(), return_type=arff.DENSE_GEN)
    except (arff.ArffException, ValueError, IndexError) as error:
        raise refusal(error) from error
    names = [name for name, _ in parsed["attributes"]]
    nominal = frozenset(name for name, kind in parsed["attributes"] if isinstance(kind, list))
    return Records(rows(parsed["data"]), names, nominal)


def read_libsvm(lines: Iterable[str]) -> Records:
    import numpy as np

    numbered = ((n, line) for n, line in enumerate(lines, 1) if line.partition("#")[0].strip())
    # The library cannot be interrupted, so it gets a few lines at a time.
    blocks, count, lowest, highest = [], 0, 1, 0
    while block := list(islice(numbered, 500)):
        features, labels = _load_libsvm(block)
        blocks.append((np.array([number for number, _ in block]), features, labels))
        count += len(block)
        lowest = int(features.indices.min(initial=lowest))
        highest = int(features.indices.max(initial=highest))
        check_limit(highest - lowest + 2, MAX_COLUMNS, "columns")
        check_cell_count(count, highest - lowest + 2)
    signed = all(np.all(np.abs(labels) == 1) for _, _, labels in blocks)

    def rows() -> Iterator[Record]:
        for numbers, features, labels in blocks:
            features.resize(len(numbers), highest + 1)
            for number, values, label in zip(numbers, features.toarray()[:, lowest:], labels, strict=True):
                cells = [repr(value).removesuffix(".0") for value in (*values.tolist(), float(label))]
                yield Record(int(number), [*cells[:-1], f"{label:+.0f}"] if signed else cells)

    return Records(rows(), [*(f"feature {index}" for index in range(lowest, highest + 1)), "label"])


def _load_libsvm(block: list[tuple[int, str]]) -> Any:
    from sklearn.datasets import load_svmlight_file

    try:
        text = "\n".join(line.strip() for _, line in block)
        return load_svmlight_file(io.BytesIO(text.encode()), zero_based=True)
    except (ValueError, OverflowError) as error:
        if len(block) > 1:  # The library does not say which line it was.
            for numbered_line in block:
                _load_libsvm([numbered_line])
        number, line = block[0]
        raise InputError(
            f'Row {number} ({quoted(line.strip())}) is not LIBSVM\'s "label index:value …": {error}'
        ) from error
