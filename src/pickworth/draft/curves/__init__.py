"""Value curves: charts, the residual of a trade, the solver and the bootstrap."""
