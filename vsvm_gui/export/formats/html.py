"""Frames as one web page with a slider. It holds all that it needs, and its policy forbids it the network."""

from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from html import escape

from vsvm_gui.export.drawing.plot import Plot
from vsvm_gui.export.text.fonts import printable

_SCRIPT = """
const frames = [...document.images], slider = document.querySelector("input");
const output = document.querySelector("output");
function show() {
  frames.forEach((frame, index) => { frame.hidden = index != slider.value; });
  output.textContent = frames[slider.value].dataset.caption;
  slider.setAttribute("aria-valuetext", output.textContent);
}
slider.addEventListener("input", show);
document.querySelector("label").hidden = false;
show();
"""
_STYLE = """
body { margin: 0 auto; padding: 1em; max-width: 60em; background: #fff; font: 1rem sans-serif }
img:not([hidden]) { display: block; width: 100%; max-height: calc(100vh - 7em); object-fit: contain }
label:not([hidden]) { display: grid; gap: .4em; margin: .8em auto; max-width: 32em; text-align: center }
"""


def html_bytes(drawings: Sequence[bytes], plots: Sequence[Plot], title: str, setting: str) -> bytes:
    """Each SVG drawing is an image, in which nothing can run. Without scripts, all of them show."""
    images = "\n".join(
        f'<img data-caption="{_text(plot.caption)}" alt="{_text(f"{plot.caption}. {plot.result}")}" '
        f'src="data:image/svg+xml;base64,{b64encode(drawing).decode()}">'
        for drawing, plot in zip(drawings, plots, strict=True)
    )
    policy = f"default-src 'none'; img-src data:; style-src {_digest(_STYLE)}; script-src {_digest(_SCRIPT)}"
    return f"""<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="VSVM Lab">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<title>{_text(title or f"{setting}, step by step")}</title>
<link rel="icon" href="data:,">
<style>{_STYLE}</style>
{images}
<label hidden>
<input type="range" min="0" max="{len(plots) - 1}" value="0" aria-label="{_text(setting)}"><output></output>
</label>
<script>{_SCRIPT}</script>
</html>
""".encode()


def _text(text: str) -> str:
    return escape(printable(text))


def _digest(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
