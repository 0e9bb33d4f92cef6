"""The headings of tables of picks, as people write them."""

SEASON = ("season", "year", "draft", "draft_year")
ROUND = ("round", "rnd", "rd")
OVERALL = ("overall", "overall_pick", "pick_overall", "ovr")
PICK = ("pick", "pk", "pick_number", "pick_no", "draft_pick", "number", "selection", "slot", "no")
