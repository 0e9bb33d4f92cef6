"""What the tables and figures call each model."""

OURS = "ours"
LOGISTIC = "logistic with the spread"
FOREST = "Lock-Nettleton style forest"
NO_STRENGTH = "ours without team strength"
RATED = "ours with ratings for the spread"
FLIPPED = "forest with the spread flipped"
NFLFASTR = "nflfastR"
