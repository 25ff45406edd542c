"""Frames as one web page with a player. It is complete, and its policy forbids it the network."""

from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from html import escape

from vsvm_gui.export.drawing.plot import Plot
from vsvm_gui.export.text.fonts import printable

_SCRIPT = """
const frames = [...document.images], slider = document.querySelector("input");
const output = document.querySelector("output"), [play, back, forward] = document.querySelectorAll("button");
let timer = 0;
function show(index) {
  slider.value = (index + frames.length) % frames.length;
  frames.forEach((frame, place) => { frame.hidden = place != slider.value; });
  output.textContent = frames[slider.value].dataset.caption;
  slider.setAttribute("aria-valuetext", output.textContent);
}
function pause() { clearInterval(timer); timer = 0; play.textContent = "Play"; }
function advance() { show(+slider.value + 1); if (slider.value == slider.max) pause(); }
play.addEventListener("click", () => {
  if (timer) return pause();
  play.textContent = "Pause";
  timer = setInterval(advance, +slider.dataset.milliseconds);
  if (slider.value == slider.max) show(0);
});
back.addEventListener("click", () => { pause(); show(slider.value - 1); });
forward.addEventListener("click", () => { pause(); show(+slider.value + 1); });
slider.addEventListener("input", () => { pause(); show(+slider.value); });
document.querySelector("nav").hidden = false;
show(0);
"""
_STYLE = """
body { margin: 0 auto; padding: 1em; max-width: 60em; background: #fff; font: 1rem sans-serif }
img:not([hidden]) { display: block; width: 100%; max-height: calc(100vh - 7em); object-fit: contain }
nav:not([hidden]) { display: grid; grid-template-columns: 5em auto 1fr auto; gap: .4em }
nav { margin: .8em auto; max-width: 32em }
button { font: inherit; padding: .2em .7em }
output { grid-column: 1 / -1; text-align: center }
"""


def html_bytes(
    drawings: Sequence[bytes], plots: Sequence[Plot], title: str, subject: str, milliseconds: int
) -> bytes:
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
<title>{_text(title or f"{subject}, step by step")}</title>
<link rel="icon" href="data:,">
<style>{_STYLE}</style>
{images}
<nav hidden>
<button>Play</button><button aria-label="Previous step">&lsaquo;</button>
<input type="range" min="0" max="{len(plots) - 1}" value="0" aria-label="{_text(subject)}"
 data-milliseconds="{milliseconds}">
<button aria-label="Next step">&rsaquo;</button><output></output>
</nav>
<script>{_SCRIPT}</script>
</html>
""".encode()


def _text(text: str) -> str:
    return escape(printable(text))


def _digest(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
