"""Words for error discovery."""

LABELS = {
    "few-player": "due to a few players",
    "sliceline": "SliceLine",
    "slicefinder": "SliceFinder",
    "kmeans": "k-means",
    "tree": "Decision tree",
}
# What is searched for. These stay out of LABELS, where "cost" and "miss" mean other things.
SCORES = {
    "miss (over)": "the miss (too high)",
    "miss (under)": "the miss (too low)",
    "miss (size)": "the size of the miss",
    "wrong_side": "the rate of wrong calls",
    "cost": "the cost of a call",
    "surprise": "the surprise",
}
# The facts on which our own models are searched, as a pattern's sentence names them.
TRADE_FACTS = {
    "kind": "the price",
    "best_pick": "the best pick",
    "best_pick_paid": "the best pick paid",
    "places_moved": "the length of the move",
    "picks_received": "the number of picks received",
    "picks_paid": "the number of picks paid",
    "price_ratio": "the ratio of Johnson points paid to received",
    "stakes": "the expected value of all the picks",
    "predicted": "the predicted gain",
}
PLAY_FACTS = {
    "week": "the week",
    "kind": "the kind of play",
    "quarter": "the quarter",
    "clock": "the quarter's clock in seconds",
    "lead": "the lead",
    "score": "the team's score",
    "opponent_score": "the opponent's score",
    "down": "the down",
    "distance": "the distance to a first down",
    "yards_to_goal": "the distance to the goal",
    "receives_second_half": '"receives after half-time"',
    "home": '"at home"',
    "favoured_by": "the spread in the team's favour",
    "wp": "the forecast chance",
}
HEADINGS = {
    "predicted": "Predicted gain",
    "realized": "Real gain",
    "clock": "Seconds left in the quarter",
    "wp": "Forecast chance",
    "target": "Searched for",
    "few_player": "Due to a few players",
}
TERMS = {
    "pattern": "A rule that picks out some rows, such as the plays of the first quarter, proposed "
    "because the model's errors were high there.",
    "fold": "A part of the data, such as a season. A pattern is found in one fold and tested in "
    "the others.",
    "confirmed": "The pattern holds in the other folds, and across many players, after allowing "
    "for the number of patterns tried.",
    "due to a few players": "The pattern repeats, but a handful of players (or teams, or whoever "
    "is involved in the rows) could account for it.",
    "surprise": "What a wrong call cost, against the usual cost of an equally confident call; 1 is "
    "normal.",
}
