"""Words for trades, packages and who holds which pick."""

LABELS = {
    "team_up": "team moving up",
    "team_down": "team moving down",
    "up_gets": "team moving up got",
    "down_gets": "team moving down got",
    "best_pick": "best pick",
    "career_gain": "career value gained",
}
TERMS = {
    "market points": "A pick's price on the chart fitted to real trades, where pick 1 is 3,000.",
    "prices of its day": "The market chart and its range of fair prices, fitted only to the "
    "seasons before the trade.",
    "ledger": "A table of trades with one row for each: the season, the teams and what each got.",
    "reconciled trades": "Every source's trades, merged so that each counts once.",
}
