"""The reader's advice names the flags of `vsvm import`. In the dialog it names the controls."""

import re

_CONTROLS = {
    r"pass --part COL=value": "click it in the table and choose the part “value”",
    r"pass --part \d+=error:COL": "click it in the table and choose its value",
    r"pass --part [\d,]+=lower --part [\d,]+=upper": "click each in the table and choose its part",
    r"pass --missing": "go to Reading ▸ Missing values and type",
    r"as with --missing": "like the codes under Reading ▸ Missing values",
    r"\(--encoding\)": "under Reading",
    r"with --label COL": "under Picture",
    r"with --features COL,…": "under Features",
    r"with --x and --y": "under Picture",
    r"pass --method regression": "choose Interval regression as the method",
    r"import with --method regression --y COL": "choose Interval regression as the method, and it as y",
}


def with_controls(text: str) -> str:
    for flags, control in _CONTROLS.items():
        text = re.sub(flags, control, text)
    return text
