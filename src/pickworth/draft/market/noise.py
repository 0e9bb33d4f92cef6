"""How far each trade's residual tends to stray, which sets its weight in the market's fit."""

import numpy as np
from scipy.optimize import minimize

from pickworth.core.evaluation import Floats
from pickworth.draft.curves.losses import StudentT

FREEDOM = 3.0  # of Student's t


def fit_spread(residuals: Floats, features: Floats) -> Floats:
    """The likeliest b, where residuals follow Student's t with the scale exp(features · b).

    The first feature is a constant. The others have a standard normal prior, for small samples.
    """
    prior = np.array([0.0, *[1.0] * (features.shape[1] - 1)])
    residuals = np.maximum(np.abs(residuals), 1e-4)  # an exact fit would send the scale to 0

    def loss_and_gradient(b: Floats) -> tuple[float, Floats]:
        student = StudentT(np.exp(features @ b), FREEDOM)
        loss = np.sum(student.value(residuals) + features @ b) + prior @ b**2 / 2
        return loss, features.T @ (1 - residuals * student.slope(residuals)) + prior * b

    start = np.log(np.median(residuals)) * (1 - prior)
    return minimize(loss_and_gradient, start, jac=True, method="BFGS", tol=1e-6).x
