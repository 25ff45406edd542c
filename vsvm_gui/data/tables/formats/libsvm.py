"""LIBSVM's sparse text."""

import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import numpy as np

from vsvm_gui.data.tables.cells import quoted
from vsvm_gui.data.tables.records import Heading, Records, TableRecord, check_cell_count
from vsvm_gui.errors import InputError
from vsvm_gui.limits import MAX_COLUMNS, check_limit

_LIBSVM_LINE = re.compile(r"[-+\d.,eE]+\s+(qid:\d+\s+)?\d+:[-+\d.eE]+(\s+\d+:|\s*$|\s*#)")


def is_libsvm(start: list[str]) -> bool:
    lines = [line.strip() for line in start if not line.startswith("#")]
    # A sample whose features are all zero is a label alone.
    with_features = [line for line in lines if len(line.split(maxsplit=1)) > 1]
    return 2 * sum(bool(_LIBSVM_LINE.match(line)) for line in with_features) > len(with_features)


def read_libsvm(lines: Iterable[str]) -> Records:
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

    def rows() -> Iterator[TableRecord]:
        for numbers, features, labels in blocks:
            features.resize(len(numbers), highest + 1)
            for number, values, label in zip(numbers, features.toarray()[:, lowest:], labels, strict=True):
                cells = [repr(value).removesuffix(".0") for value in (*values.tolist(), float(label))]
                yield TableRecord(int(number), [*cells[:-1], f"{label:+.0f}"] if signed else cells)

    names = [*(f"feature {index}" for index in range(lowest, highest + 1)), "label"]
    return Records(rows(), list(map(Heading, names)), is_sparse=True)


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
