"""The exact step for L1 or a quantile: minimise Σ w (|e| + tilt e), e = r + J·step.

The optimum is a corner, where as many residuals as parameters are zero. From a corner, freeing one
of those residuals gives an edge, and the best point along an edge is a weighted median. Each
replicate takes its own path, which NumPy cannot batch, so this is compiled.
"""

import numpy as np

from pickworth.core.compiled import compiled_with
from pickworth.core.evaluation import Floats

# Sums may be reordered, which lets them vectorise; NaN keeps its meaning.
compiled = compiled_with(nogil=True, error_model="numpy", fastmath={"reassoc", "contract", "nsz"})


@compiled
def _weighted_median(places: Floats, masses: Floats, needed: float) -> float:
    """The least place by which `needed` mass has gathered. Overwrites its arguments."""
    count = len(places)
    found = np.inf
    while count:
        # Seldom is more than a little mass needed, so split near the low end.
        pivot = places[0]
        for row in range(1, min(count, 4)):
            pivot = min(pivot, places[row])
        below = through = 0.0
        for row in range(count):
            below += masses[row] if places[row] < pivot else 0.0
            through += masses[row] if places[row] <= pivot else 0.0
        if through >= needed:
            found = pivot
            if below < needed:
                break
        kept = 0
        lower = below >= needed
        for row in range(count):
            place = places[row]
            places[kept], masses[kept] = place, masses[row]
            kept += (place < pivot) if lower else (place > pivot)
        needed -= 0.0 if lower else through
        count = kept
    return found


@compiled
def _descend(
    residual: Floats, slope: Floats, weight: Floats, tilt: float, step: Floats, radius: float
) -> None:
    """Walk from corner to corner, moving `step` and the residuals along."""
    size, count = slope.shape
    edges = np.eye(size)
    pinned = np.full(size, -1)  # the row that each edge frees; at first, none
    pinned_weight = np.zeros(size)
    gradient, tilted = np.empty(size), np.zeros(size)
    for axis in range(size):
        for row in range(count):
            tilted[axis] += tilt * weight[row] * slope[axis, row]
    speed, reach = np.empty(count), np.empty(count)
    places, masses = np.empty(count), np.empty(count)
    for _ in range(50 * size):
        for axis in range(size):
            total = tilted[axis]
            for row in range(count):
                total += slope[axis, row] * (weight[row] if residual[row] >= 0 else -weight[row])
            gradient[axis] = total
        edge, fall, sign = -1, 1e-13, 0.0
        for candidate in range(size):
            rate = 0.0
            for axis in range(size):
                rate += gradient[axis] * edges[candidate, axis]
            if abs(rate) - pinned_weight[candidate] > fall:
                edge, fall, sign = candidate, abs(rate) - pinned_weight[candidate], -np.sign(rate)
        if edge < 0:
            return
        for row in range(count):
            speed[row] = 0.0
        for axis in range(size):
            along = sign * edges[edge, axis]
            for row in range(count):
                speed[row] += along * slope[axis, row]
        for row in range(count):
            closing = ((residual[row] >= 0) == (speed[row] < 0)) & (weight[row] > 0)
            reach[row] = abs(residual[row] / speed[row]) if closing else np.inf
        crossings = 0
        for row in range(count):
            places[crossings], masses[crossings] = reach[row], 2 * weight[row] * abs(speed[row])
            crossings += reach[row] < np.inf
        distance = _weighted_median(places[:crossings], masses, fall)
        if not distance < np.inf:
            return
        allowed = np.inf
        for axis in range(size):
            along = sign * edges[edge, axis]
            if along:
                allowed = min(allowed, (radius - np.sign(along) * step[axis]) / abs(along))
        for row in range(count):
            residual[row] += min(distance, allowed) * speed[row]
        for axis in range(size):
            step[axis] += min(distance, allowed) * sign * edges[edge, axis]
        stop = 0
        while reach[stop] != distance:
            stop += 1
        # A pinned row's weight is held apart, since its residual has no sign.
        if pinned[edge] >= 0:
            weight[pinned[edge]] = pinned_weight[edge]
        if allowed < distance:
            return
        pinned[edge], pinned_weight[edge], weight[stop] = stop, weight[stop], 0.0
        for axis in range(size):
            edges[edge, axis] *= sign / speed[stop]
        for other in range(size):
            if other != edge:
                lean = 0.0
                for axis in range(size):
                    lean += slope[axis, stop] * edges[other, axis]
                for axis in range(size):
                    edges[other, axis] -= lean * edges[edge, axis]


@compiled
def median_steps(
    residuals: Floats, slopes: Floats, weights: Floats, radii: Floats, tilt: float
) -> tuple[Floats, Floats, Floats]:
    """Each replicate's loss, its step (cut at its radius), and the fall that it promises."""
    size, replicates, rows = slopes.shape
    losses, gains, steps = np.empty(replicates), np.empty(replicates), np.zeros((replicates, size))
    residual, weight, slope = np.empty(rows), np.empty(rows), np.empty((size, rows))
    for at in range(replicates):
        before = after = 0.0
        for row in range(rows):
            residual[row], weight[row] = residuals[at, row], weights[at, row]
            before += weight[row] * (abs(residual[row]) + tilt * residual[row])
        for axis in range(size):
            for row in range(rows):
                slope[axis, row] = slopes[axis, at, row]
        _descend(residual, slope, weight, tilt, steps[at], radii[at])
        for row in range(rows):
            after += weights[at, row] * (abs(residual[row]) + tilt * residual[row])
        losses[at], gains[at] = before, before - after
    return losses, steps, gains
