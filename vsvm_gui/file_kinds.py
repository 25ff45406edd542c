"""What a file is, told from its first bytes whatever its name."""

from codecs import BOM_UTF8
from typing import Literal

FileKind = Literal["json", "png", "svg", "pdf", "gif", "html", "zip", "xls"]
_SIGNATURES: dict[FileKind, tuple[bytes, ...]] = {
    "json": (b"{",),
    "png": (b"\x89PNG",),
    "svg": (b"<?xml", b"<svg"),
    "pdf": (b"%PDF",),
    "gif": (b"GIF8",),
    "html": (b"<html", b"<!DOCTYPE"),
    "zip": (b"PK\x03\x04",),
    "xls": (b"\xd0\xcf\x11\xe0",),
}


def file_kind(content: bytes) -> FileKind | None:
    """None for anything else, such as a table in plain text."""
    start = content[:1024].removeprefix(BOM_UTF8).lstrip()
    return next((kind for kind, signatures in _SIGNATURES.items() if start.startswith(signatures)), None)
