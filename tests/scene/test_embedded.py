from io import BytesIO

import pytest
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from vsvm_gui.errors import InputError
from vsvm_gui.scene.embedded import PNG_KEY, embedded_scene

SVG = '<svg xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:description>{}</dc:description></svg>'


def image(format, **options):
    file = BytesIO()
    Image.new("RGB", (4, 4)).save(file, format, **options)
    return file.getvalue()


def test_the_scene_is_found_in_images_that_other_programs_saved():
    info = PngInfo()
    info.add_itxt(PNG_KEY, '{"é": 1}', zip=True)
    assert embedded_scene(image("png", pnginfo=info)) == '{"é": 1}'.encode()
    assert embedded_scene(SVG.format('{"é": 1}').encode("utf-8-sig")) == '{"é": 1}'.encode()
    assert embedded_scene(b'{"format": "vsvm-scene"}') is None


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (image("png"), "carries no scene"),
        (image("gif"), "carries no scene"),
        (b"%PDF-1.4", "carries no scene"),
        (SVG.format("A cat").encode(), "carries no scene"),
        (image("png")[:20], "damaged"),
        (SVG.encode()[:30], "damaged"),
    ],
    ids=["png", "gif", "pdf", "svg", "cut png", "cut svg"],
)
def test_other_images_are_refused_with_the_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        embedded_scene(content)
