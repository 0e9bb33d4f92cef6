"""Words for veterans and what picks become."""

POSITION_NAMES = {
    "QB": "quarterback",
    "RB": "running back",
    "WR": "wide receiver",
    "TE": "tight end",
    "OL": "offensive lineman",
    "OT": "offensive tackle",
    "IOL": "guard or centre",
    "DL": "defensive lineman",
    "EDGE": "edge rusher",
    "IDL": "defensive tackle",
    "LB": "linebacker",
    "DB": "defensive back",
    "CB": "cornerback",
    "S": "safety",
    "ST": "specialist",
}

LABELS: dict[str, str] = {
    "real_pick": "real price",
    "predicted_pick": "predicted price",
    "median_real_pick": "median real price",
    "median_predicted_pick": "median predicted price",
    "constant_miss": "a constant's miss",
    "within_a_round": "within 32 picks",
    "every_trade": "all trades",
    "star_producers": "stars, by production",
    "fetched_a_first": "those who fetched a first-round price",
    "traded_quarterbacks": "quarterbacks",
    "per_game": "production in the games he played",
    "beyond_a_starter": "production beyond an ordinary starter's",
    "quarterback_production": "a quarterback's production",
    "starting_quarterback": "a quarterback's production beyond an ordinary starter's",
    "receiver_production": "a wide receiver's production, squared",
    "running_back_production": "less a running back's production",
    "recent_draft_slot": "an early draft slot, fading with the years",
    "starter_draft_slot": "an early draft slot, for a starter",
    "past_his_prime": "less production past his prime",
    "roster_cuts": "less for a trade in August or September",
}
TERMS: dict[str, str] = {
    "production": "A player's recent statistics against others at his position, where 1 is the "
    "average of the best quarter of starters.",
    "price as a pick": "The single pick that is worth as much as all that a team paid, less any "
    "picks that it got back.",
    "career value": "Pro Football Reference's weighted approximate value: one number for how much "
    "a player contributed over his career, with his best seasons counting most.",
    "replacement player": "The best rookie left when the draft ends, whom any team can sign "
    "without a pick.",
    "second contract": "The contract that follows a player's rookie deal. Its yearly pay, as a "
    "share of the salary cap, shows what teams think of him.",
    "surplus": "The yearly pay of a player's second contract, less that of his rookie deal: what "
    "the team got beyond what it paid for.",
    "bust": "A drafted player who got no second contract, or one near the minimum salary.",
    "star": "A drafted player whose second contract was among the best at his position.",
    "loser's curse": "Massey and Thaler's finding that the first pick brought less surplus than a "
    "late first-round pick.",
}
