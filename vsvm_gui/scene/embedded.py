"""Finding the scene that an exported PNG or SVG carries."""

from io import BytesIO
from xml.etree import ElementTree

from vsvm_gui.errors import InputError
from vsvm_gui.file_kinds import file_kind

PNG_KEY = "vsvm-scene"
_SVG_DESCRIPTION = ".//{http://purl.org/dc/elements/1.1/}description"


def embedded_scene(content: bytes) -> bytes | None:
    """The scene's JSON, or None if `content` is no image."""
    kind = file_kind(content)
    try:
        if kind == "png":
            from PIL.PngImagePlugin import PngImageFile

            text = PngImageFile(BytesIO(content)).info.get(PNG_KEY)
        elif kind == "svg":
            text = ElementTree.fromstring(content).findtext(_SVG_DESCRIPTION)
        elif kind in ("pdf", "gif"):
            text = None
        else:
            return None
    except (OSError, SyntaxError, ValueError, LookupError) as error:
        raise InputError(f"the image is damaged ({error}).") from error
    # Other programs describe their drawings in the same place.
    if not text or not str(text).lstrip().startswith("{"):
        raise InputError("the image carries no scene. Only a PNG or SVG exported with its scene does.")
    return str(text).encode()
