"""Samples on the clipboard: whole for the lab, and as a table for other programs."""

import atexit

import msgspec
from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication

from vsvm_gui.errors import InputError
from vsvm_gui.scene.model import Sample

_SAMPLES = "application/x-vsvm-samples"


def copy_samples(samples: list[Sample], table: str) -> None:
    data = QMimeData()
    data.setData(_SAMPLES, msgspec.json.encode(samples))
    data.setText(table)
    QApplication.clipboard().setMimeData(data)


def samples_in(data: QMimeData) -> list[Sample]:
    if not data.hasFormat(_SAMPLES):
        return []
    try:
        return msgspec.json.decode(data.data(_SAMPLES).data(), type=list[Sample])
    except msgspec.DecodeError as error:
        raise InputError(f"The copied samples cannot be pasted into this VSVM Lab: {error}.") from error


@atexit.register
def _clear_own_clipboard() -> None:
    """With no system clipboard, Qt frees its own after Python has ended, and crashes on what Python made."""
    if QApplication.instance() and QApplication.platformName() in ("offscreen", "minimal"):
        QApplication.clipboard().clear()
