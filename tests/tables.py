import numpy as np


def noisy_table(rows=80, spread=0.6, radius=0.0):
    """Two classes that differ in u and v alone. The label is not last, and has no telling name."""
    random = np.random.default_rng(3)
    lines = ["kind,noise,other,u,v"]
    for row in range(rows):
        noise, other, *telling = random.normal([0, 0, row % 2, row % 2], [1, 1, spread, spread])
        cells = (f"{value:.3f} ± {radius}" if radius else f"{value:.3f}" for value in telling)
        lines.append(",".join(["pq"[row % 2], f"{noise:.3f}", f"{other:.3f}", *cells]))
    return "\n".join(lines)
