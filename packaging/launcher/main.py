"""Where a bundle starts."""

import multiprocessing
import os
import sys
from pathlib import Path

from caches import prepare_caches

from vsvm_gui.cli import main

# joblib and tqdm may start a helper process, and that is this program again.
multiprocessing.freeze_support()
# A windowed program has no streams, and libraries write to them without asking.
for stream in ("stdout", "stderr"):
    if getattr(sys, stream) is None:
        setattr(sys, stream, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
prepare_caches()
sys.exit(main())
