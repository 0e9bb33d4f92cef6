"""The built-in losses. To add one, write a `Loss` with a `name` in the file of that name."""

from pickworth.draft.curves.loss import Loss
from pickworth.draft.curves.losses.lp import Lp
from pickworth.draft.curves.losses.student import StudentT
from pickworth.draft.curves.names import built_loss

__all__ = ["Lp", "StudentT", "loss_named"]


def loss_named(name: str) -> Loss:
    """The loss of a name such as l1, huber or quantile:0.75."""
    loss: Loss = built_loss(name)
    return loss
