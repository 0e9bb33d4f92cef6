"""A verdict in sentences, for the shell and the page alike."""

from collections.abc import Iterable

from pickworth.core.text import counted
from pickworth.draft.curves.chart import Chart
from pickworth.draft.desk.amounts import Amount, Range
from pickworth.draft.desk.assets import Side, format_side, players_in, without
from pickworth.draft.desk.display import points
from pickworth.draft.desk.judgement import Judgement
from pickworth.draft.prices.fairness import PREMIUM_ENDS


def terms(verdict: Judgement) -> str:
    sides = (verdict.give, verdict.get, verdict.passed)
    give, get, passed = (format_side(side, verdict.season) for side in sides)
    who, s = (verdict.team, "s") if verdict.team else ("You", "")
    words = f"{who} give{s} {give} and get{s} {get}"
    if verdict.team and verdict.passed:
        clauses = [f"passes on {passed}"]
        clauses += [f"gives {give}"] * bool(verdict.give) + [f"gets {get}"] * bool(verdict.get)
        words = f"{who} {', '.join(clauses[:-1])} and {clauses[-1]}"
        words = words if clauses[1:] else f"{who} only {clauses[0]}"
    return f"{verdict.season} draft. {words}."


def headline(verdict: Judgement) -> str:
    if verdict.outcome == "fair":
        return f"Fair for {verdict.team}." if verdict.team else "A fair trade."
    if verdict.player and verdict.outcome == "depends":
        return _must_be_worth(verdict, verdict.player)
    result = _capital(f"{_does(verdict, 'come')} out {verdict.outcome}")
    if verdict.player:
        return f"{result}, going by what such players have cost."
    return f"{result} by {verdict.gap.value.as_worth()}."


def sentences(verdict: Judgement) -> list[str]:
    if verdict.player:
        return [*_player(verdict, verdict.player), *_quarterback(verdict), *_evidence(verdict)]
    parts = (_market, _evener, _price, _quarterback, _evidence, _yield, _surplus)
    return [sentence for part in parts for sentence in part(verdict)]


def origins(charts: Iterable[Chart]) -> str:
    """Which charts are packaged, which published and which the user's."""
    names: dict[str, list[str]] = {}
    for chart in charts:
        names.setdefault(chart.origin or "yours", []).append(chart.name)
    return "Charts: " + "; ".join(f"{', '.join(n)} ({origin})" for origin, n in names.items()) + "."


def _does(verdict: Judgement, verb: str) -> str:
    """The verdict's subject with a verb, as in "you gain" or "CHI gains"."""
    return f"{verdict.team} {verb}s" if verdict.team else f"you {verb}"


def _gains(verdict: Judgement, gap: float) -> str:
    return _does(verdict, "gain" if gap > 0 else "lose")


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]


def _size(amount: float) -> str:
    return points(abs(amount), fine=abs(amount) < 10)


def _market(verdict: Judgement) -> list[str]:
    gap, margin = verdict.gap.value.points, verdict.gap.high.points - verdict.gap.value.points
    if not gap:
        return ["At market prices the sides are level."]
    market = f"At market prices {_gains(verdict, gap)} {_size(gap)} points"
    if verdict.one_sided:
        way, side = ("up", "better") if gap > 0 else ("down", "worse")
        move = f"{_does(verdict, 'move')} {way}, to a side that is {side} pick for pick"
        return [f"{market}: {move}." if verdict.give and verdict.get else f"{market}."]
    fair = "within" if verdict.outcome == "fair" else "beyond"
    return [f"{market}, {fair} the fair range of ±{_size(margin)}."]


def _evener(verdict: Judgement) -> list[str]:
    if not verdict.evener:
        return ["No single pick would even it."] * (verdict.gap.value.firsts > 1)
    pick, side = verdict.evener
    return [f"Adding pick {pick} to what {_does(verdict, side)} would even it."]


def _price(verdict: Judgement) -> list[str]:
    if verdict.one_sided or not verdict.price_ratio or verdict.percentile is None:
        return []
    other = "the other side pays" if verdict.team else "they pay"
    payer = _does(verdict, "pay") if verdict.moving_up else other
    share = verdict.percentile
    rank = f"dearer than {share:.0%}" if share >= 0.5 else f"cheaper than {1 - share:.0%}"
    return [
        f"To move up {payer} {verdict.price_ratio:.0%} of the value received, which makes the "
        f"move {rank} of real ones."
    ]


def _quarterback(verdict: Judgement) -> list[str]:
    if (premium := verdict.quarterback_premium) is None:
        return []
    if abs(premium) < 0.005:
        return [
            f"A quarterback adds little or nothing, as its premium ends at pick {PREMIUM_ENDS}."
        ]
    if verdict.player:
        return ["These prices include a premium for the quarterback."]
    return [f"These prices include a premium for the quarterback, of {premium:.0%} on this move."]


def _evidence(verdict: Judgement) -> list[str]:
    if not verdict.evidence:
        return []
    up_to, trades, for_quarterbacks = verdict.evidence
    if verdict.quarterback_premium is not None:
        count = counted(for_quarterbacks, "real trade")
        return [f"That premium is rough: it has {count} for a top-{up_to} pick behind it."]
    count = counted(trades, "real trade")
    return [
        f"Prices at the very top are largely extrapolated, from {count} for a top-{up_to} pick."
    ]


def _yield(verdict: Judgement) -> list[str]:
    line = verdict.outlook.get("yield")
    if not (line and line.gap.points):
        return []
    gains = line.gap.points > 0
    agrees = verdict.outcome == "fair" or gains == (verdict.outcome == "ahead")
    return [
        f"By what the picks tend to yield, {'' if agrees else 'though, '}"
        f"{_gains(verdict, line.gap.points)} {line.gap.as_worth()}."
    ]


def _surplus(verdict: Judgement) -> list[str]:
    if not verdict.rookie_pay_effect:
        return []
    gap, low, high = verdict.rookie_pay_effect
    cause = "cheaper rookie pay, not better" if gap > 0 else "dearer rookie pay, not worse"
    noise = "within" if low < 0 < high else "beyond"
    return [
        f"By surplus over pay {_gains(verdict, gap)} {_size(gap)} points. That is {cause} players, "
        f"and it is {noise} the noise ({low:+,.0f} to {high:+,.0f})."
    ]


def _player(verdict: Judgement, worth: Range) -> list[str]:
    said = [] if verdict.outcome == "depends" else [_must_be_worth(verdict, worth)]
    if (fair := _span(worth)) and worth.high.points > 0:
        said.append(f"The market would call it fair {fair}.")
    if price := verdict.player_price:
        first, second = _names(verdict)
        likely, low, high = map(_signed, price)
        if second:
            dearer = first if price.value.points > 0 else second
            said.append(
                f"Going by real trades, {dearer} would cost more, by {price.value.as_worth()}."
            )
        else:
            said.append(
                f"Going by real trades, {first} would cost {likely}; the 80% range runs from "
                f"{low} to {high}."
            )
        if verdict.no_ceiling:
            said.append("That may be far too low for a star.")
        if verdict.outcome == "depends":
            said.append("Prices of players are too rough to call a winner here.")
    return said + ["The charts count the picks alone."] * verdict.picks_both_ways


def _signed(amount: Amount) -> str:
    return amount.as_pick() if amount.points > 0 else "nothing"


def _span(amounts: Range) -> str:
    least, most = _signed(amounts.low), _signed(amounts.high)
    return f"from {least} to {most}" * (least != most)


def _must_be_worth(verdict: Judgement, player: Range) -> str:
    first, second = _names(verdict)
    subject, worth = _capital(first), player.value
    if second:
        more = f"{worth.as_pick()} more than" if worth.points > 0 else "as much as"
        return f"{subject} must be worth {more} {second}."
    if worth.points > 0:
        return f"{subject} must be worth {worth.as_pick()} to even the trade."
    spare = f", with {worth.as_worth()} to spare" if worth.points else ""
    return f"{subject} need be worth nothing: the picks alone cover the price{spare}."


def _names(verdict: Judgement) -> tuple[str, str]:
    """The players who must make up for their side's picks, then those on the other side."""
    give = _name(without(verdict.give, verdict.get), _does(verdict, "give"))
    get = _name(without(verdict.get, verdict.give), _does(verdict, "get"))
    return (give, get) if verdict.player_side == "give" else (get, give)


def _name(side: Side, clause: str) -> str:
    names = [player.name for player in players_in(side)]
    if not names or all(names):
        return " and ".join(names) + " together" * (len(names) > 1)
    return f"the player{'s' * (len(names) > 1)} {clause}"
