"""Words for dynasty fantasy football."""

LABELS = {
    "draft_year": "draft year",
    "coin_cost": "cost of tossing a coin",
    "market_cost": "cost of calls by market price",
    "margin_by_league": "margin, by league",
    "margin_by_player": "margin, by player",
    "market_wrong_side": "wrong calls by market price",
    "model_weight": "weight on the model",
    "points_per_1000": "points for 1,000 of price",
    "bias_before": "over-statement before",
    "bias_after": "over-statement after",
    "miss_before": "typical miss before",
    "miss_after": "typical miss after",
}
# Headings whose raw names mean something else in other reports.
HEADINGS = {
    "kind": "kind of trade",
    "cost": "cost of calls by playoff odds",
    "wrong_side": "wrong calls by playoff odds",
    "market": "market price gained",
    "realized": "replayed",
    "sentence": "group",
    "target": "score",
    "mean": "mean in the group",
    "low": "95% interval from",
    "high": "to",
    "overall": "mean of all",
    "example": "worst example",
}
SCORE_NAMES = {
    "miss (over)": "over-statement",
    "miss (under)": "under-statement",
    "miss (size)": "the size of the miss",
    "wrong_side": "wrong calls",
    "cost": "the cost",
    "surprise": "the surprise",
}

_PACKAGE_FACTS = {
    "price": "market price {}",
    "players": "players {}",
    "picks": "picks {}",
    "firsts": "first-round picks {}",
    "rookies": "rookies {}",
    "qbs": "quarterbacks {}",
    "rbs": "running backs {}",
    "wrs": "wide receivers {}",
    "tes": "tight ends {}",
    "projected_ppg": "projected points a game {}",
    "best_position": "position of the best player {}",
    "best_age": "age of the best player {}",
    "best_ppg": "last season's points a game of the best player {}",
    "best_ppg_3_years": "three seasons' points a game of the best player {}",
    "best_games": "last season's games of the best player {}",
    "best_projected_ppg": "projected points a game of the best player {}",
}
# What the audit knows of each side of a trade.
FACTS = {
    "kind": "kind of trade",
    "format": "league format",
    "market": "market price gained",
    "odds_now": "playoff odds this season",
    "odds_trend": "rise in playoff odds by the third season",
    "net_players": "players gained",
    "market_agrees": "market agrees",
    **{
        f"{side}_{fact}": words.format(way)
        for side, way in (("give", "sent"), ("get", "received"))
        for fact, words in _PACKAGE_FACTS.items()
    },
}

TERMS = {
    "Dynasty league": "A fantasy football league whose teams keep their players from year to year, "
    "and draft only rookies.",
    "Points of playoff odds": "Percentage points of a fantasy team's chance to make its playoffs, "
    "summed over seasons.",
    "Market price": "A player's or pick's value on DynastyProcess's board, a list made from "
    "experts' rankings, on which the best player is worth about 10,000.",
    "Call": "The decision, for one side of a trade, to take it or decline it. It is wrong if the "
    "other decision would have gained more, and its cost is the difference.",
    "Replay": "The seasons after a trade, played out with the players' real weekly scores, once "
    "with the trade and once without.",
    "Future": "One simulated course of the coming seasons, in which each player lives the career "
    "of a comparable player of the past.",
    "Stakes": "The market price of everything that changes hands in a trade.",
    "Typical miss": "The root mean square of the gap between predicted and replayed values.",
}
