"""Which package gets paid: the choice model, fitted and scored on real trades."""
