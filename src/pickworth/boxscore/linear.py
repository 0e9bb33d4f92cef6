"""Paik's linear methods. Rows come in pairs, a game's two teams, and are resampled as pairs.

Each method is many weighted least-squares fits to one design, so all of them are solved at once.
"""

import numpy as np

from pickworth.core.bootstrap import cluster_weights

# Keeps a fit solvable where the weights fall on fewer rows than there are features.
JITTER = 1e-9


def with_intercept(features: np.ndarray) -> np.ndarray:
    return np.column_stack([features, np.ones(len(features))])


def weighted_fits(features: np.ndarray, points: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Return the coefficients, intercept last, for each row of `weights`."""
    design = with_intercept(features)
    rows, width = design.shape
    products = (design[:, :, None] * design[:, None, :]).reshape(rows, -1)
    squares = (weights @ products).reshape(*weights.shape[:-1], width, width)
    sums = weights @ (design * points[:, None])
    return np.linalg.solve(squares + JITTER * np.eye(width), sums[..., None])[..., 0]


def least_squares(features: np.ndarray, points: np.ndarray) -> np.ndarray:
    return weighted_fits(features, points, np.ones((1, len(points))))[0]


def game_resamples(rows: int, count: int, rng: np.random.Generator) -> np.ndarray:
    return cluster_weights(rows // 2, count, rng).repeat(2, axis=1)


def averaged_fit(features: np.ndarray, points: np.ndarray, resamples: np.ndarray) -> np.ndarray:
    """Average the resamples' fits, each weighted by one over its error on the rows it left out."""
    fits = weighted_fits(features, points, resamples)
    errors = (fits @ with_intercept(features).T - points) ** 2
    return np.average(fits, axis=0, weights=1 / errors.mean(axis=1, where=resamples == 0))


def local_forecasts(
    features: np.ndarray, points: np.ndarray, queries: np.ndarray, taus: np.ndarray
) -> np.ndarray:
    """Locally weighted regression, w = exp(-d²/τ²) on standardised features: (taus, queries)."""
    mean, scale = features.mean(axis=0), features.std(axis=0)
    features, queries = (features - mean) / scale, (queries - mean) / scale
    # A query's weights may all be scaled alike: its own length drops out, and its nearest gets 1.
    distance = (features**2).sum(axis=1) - 2 * queries @ features.T
    distance -= distance.min(axis=1, keepdims=True)
    weights = np.exp(np.maximum(-distance / taus[:, None, None] ** 2, -200))
    return (weighted_fits(features, points, weights) * with_intercept(queries)).sum(axis=-1)


def forward_selection(
    features: np.ndarray, points: np.ndarray, folds: np.ndarray
) -> tuple[list[int], np.ndarray]:
    """Add, one at a time, the feature that most lowers the cross-validated mean squared error.

    Return the features in that order, and the error after each. Adding a feature takes its part
    out of the other columns and the points, so no model is ever fitted from the start.
    """
    held_out = (folds == np.unique(folds)[:, None]).astype(float)
    training = 1 - held_out
    columns = np.column_stack([features, points])
    # (folds, rows, columns): what each fold's model so far leaves unexplained, on every row.
    left = columns - (training @ columns / training.sum(axis=1, keepdims=True))[:, None, :]
    fitted_on = left.transpose(0, 2, 1) @ (left * training[..., None])
    judged_on = left.transpose(0, 2, 1) @ (left * held_out[..., None])
    waiting, order, errors = list(range(features.shape[1])), [], []
    while waiting:
        slope = fitted_on[:, waiting, -1] / (fitted_on[:, waiting, waiting] + JITTER)
        change = slope**2 * judged_on[:, waiting, waiting] - 2 * slope * judged_on[:, waiting, -1]
        error = (judged_on[:, -1:, -1] + change).sum(axis=0) / len(points)
        order.append(best := waiting.pop(int(error.argmin())))
        errors.append(error.min())
        sweep = np.tile(np.eye(columns.shape[1]), (len(left), 1, 1))
        sweep[:, best] -= fitted_on[:, best] / (fitted_on[:, best, best, None] + JITTER)
        fitted_on, judged_on = (sweep.mT @ sums @ sweep for sums in (fitted_on, judged_on))
    return order, np.array(errors)


def nested_forecasts(features: np.ndarray, points: np.ndarray, queries: np.ndarray) -> np.ndarray:
    """Forecast from the first feature, the first two, and so on, with one QR decomposition."""
    mean = features.mean(axis=0)
    basis, triangle = np.linalg.qr(features - mean)
    projected = np.linalg.solve(triangle.T, (queries - mean).T)
    return points.mean() + (projected * (basis.T @ points)[:, None]).cumsum(axis=0)
