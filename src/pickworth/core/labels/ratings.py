"""Words for team ratings, game forecasts and draft slots."""

LABELS = {
    "in_sample": "Rated with hindsight",
    "earlier": "Rated on earlier games",
}
# The report's own headings. Other studies use several of these names for other things.
HEADINGS = {
    "mean": "Mean slot",
    "median": "Median slot",
    "low": "Range from",
    "high": "Range to",
    "p_first": "Chance of pick 1",
    "p_top_10": "Chance of the top 10",
    "johnson": "Expected Johnson points",
    "slot_miss": "Our miss (95% interval)",
    "mid_round_miss": "Guessing mid-round",
    "same_slot_miss": "Guessing the same slot again",
    "coverage": "Within the 80% range",
    "range_width": "Slots in the range",
    "picked": "Picked there",
    "model": "Method",
    "brier": "Brier score",
    "brier_gap": "Worse than our filter by (95% interval)",
    "drift": "Weekly variance of strength",
    "carry": "Strength kept over the summer",
    "spread": "Variance between teams",
    "home_drift": "Yearly variance of home advantage",
    "noise": "One game's noise, in points",
    "past_play": "Starter's yards a play over average",
    "few_plays": "Starter has few plays",
    "few_starts": "Starter has few starts",
    "new_starter": "Change of starter",
    "rest": "A week more rest",
    "basis": "Ratings",
    "upset_interval": "Upset rate (95% interval)",
    "k_interval": "k (95% interval)",
    "rating": "Weighted wins",
    "points": "Expected margin",
    "published": "Published pick",
    "ours": "Our pick",
    "WC": "Wild card",
    "DIV": "Divisional",
    "CON": "Conference final",
    "SB": "Super Bowl",
}
TERMS = {
    "draft slot": "A team's own place in the order of the first round, whoever holds the pick.",
    "Johnson points": "A pick's value on Jimmy Johnson's chart, where pick 1 is 3,000 and pick 32 "
    "is 590.",
    "Kalman filter": "A running estimate of each team's strength in points, which each result "
    "moves in proportion to how unsure the estimate was.",
    "Elo": "A rating that moves after each game by how surprising the result was; ours also "
    "weighs the margin.",
    "closing spread": "The bookmakers' last forecast of a game's margin before kick-off.",
    "weighted wins": "A rating from 0 to 1 that counts a close game as half a win and a rout as "
    "nearly a whole one, and allows for the opponents.",
}
