from pickworth.draft.curves.fitting import fit_trades as fit_trades
