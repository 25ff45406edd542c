import re
from base64 import b64decode, b64encode
from hashlib import sha256
from html.parser import HTMLParser

from tests.export.figure_scenes import POINTS, figured, named, words_in
from vsvm_gui.export.figure import render_figure
from vsvm_gui.scene.figure import Sweep

MARKUP = '</title><b id="x">&amp;'


class Elements(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.found = []
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self.found.append((tag, dict(attributes)))

    def handle_data(self, data):
        if self.found:
            self.found[-1][1].setdefault("text", data)


def test_the_page_holds_every_frame_and_users_text_stays_text():
    scene = figured(named(POINTS, MARKUP, "b"), title=MARKUP, sweep=Sweep("C", (2, 20, 200)))
    page = render_figure(scene, "html").decode()
    elements = Elements(page).found
    one = dict(elements)
    assert "b" not in one
    assert (one["title"]["text"], one["input"]["max"]) == (MARKUP, "2")
    assert all(
        value.startswith("data:")
        for _, found in elements
        for name, value in found.items()
        if name in ("src", "href")
    )
    drawings = [b64decode(found["src"].partition(",")[2]) for tag, found in elements if tag == "img"]
    assert [word for drawing in drawings for word in words_in(drawing) if "C =" in word] == [
        "C = 2",
        "C = 20",
        "C = 200",
    ]
    assert all(words_in(drawing).count(MARKUP) == 2 for drawing in drawings)
    policy = re.search('Policy" content="(.*)"', page)[1]
    assert policy.startswith("default-src 'none'")
    assert b64encode(sha256(one["script"]["text"].encode()).digest()).decode() in policy
