"""The audit of the test bed, and the findings of "Dynasty Trade Models and Discovering Error"."""

import numpy as np
import pandas as pd

from pickworth.audit.confirm import CONFIRMED, FEW_PLAYER
from pickworth.audit.findings import Audit
from pickworth.audit.search import audit, retest
from pickworth.audit.settings import SearchSettings
from pickworth.core.labels import label
from pickworth.core.labels.dynasty import FACTS, SCORE_NAMES
from pickworth.core.reporting.claims import Claim, holds_if
from pickworth.dynasty.grading import CLEARLY, against_market, root_mean_square, stakes_quarter

SCORES = ["miss", "wrong_side", "cost", "surprise"]
MARKET, DEPTH, ROOKIES = "taken against the market", "more players received", "a rookie received"
BIG, ELITE = "highest quarter of stakes", "elite non-quarterback sent"
_ELITE_PPG = 16
_SHOWN = ["draft_year", "gets", "gives", "predicted", "market", "realized"]
_EXAMPLES = 2


def search(sides: pd.DataFrame, settings: SearchSettings, seed: int) -> Audit:
    """Run the four methods on what was known when each trade was made."""
    facts = sides.filter(regex="^(give_|get_|odds_|(kind|format|stakes|market)$)").assign(
        net_players=sides.get_players - sides.give_players,
        call=np.where(sides.predicted > 0, "take", "decline"),
        market_agrees=np.where((sides.predicted > 0) == (sides.market > 0), "yes", "no"),
    )
    facts = facts.rename(columns=FACTS)
    return audit(
        facts, sides[SCORES], sides.draft_year, sides.league, sides.players, settings, seed
    )


def named_groups(sides: pd.DataFrame) -> dict[str, pd.Series]:
    """The groups that the essay singles out."""
    return {
        MARKET: against_market(sides),
        DEPTH: (sides.get_players > sides.give_players) & (sides.give_players > 0),
        ROOKIES: sides.get_rookies > 0,
        BIG: stakes_quarter(sides) == 4,
        ELITE: (sides.give_best_ppg > _ELITE_PPG) & (sides.give_best_position != "QB"),
    }


def retest_groups(sides: pd.DataFrame, level: float) -> pd.DataFrame:
    groups = named_groups(sides)
    return retest(groups, sides[SCORES], sides.draft_year, sides.league, sides.players, level)


def examples(sides: pd.DataFrame, groups: dict[str, pd.Series]) -> pd.DataFrame:
    """Each group's costliest trades that the model took, from different years, none twice."""
    worst = sides[sides.predicted > 0].sort_values("cost", ascending=False, kind="stable")
    tables = {}
    for name, inside in groups.items():
        chosen = worst[inside[worst.index]].drop_duplicates("draft_year").head(_EXAMPLES)
        tables[name], worst = chosen[_SHOWN], worst.drop(chosen.index)
    return pd.concat(tables, names=["group", None]).reset_index("group")


def finding_table(result: Audit, sides: pd.DataFrame) -> pd.DataFrame:
    table = result.finding_table()
    for column in ("features", "methods", "targets"):
        table[column] = table[column].map(", ".join)
    # Cost breaks the ties of a score that is only ever 0 or 1.
    worst = [
        np.lexsort((sides.cost, finding.leader.target.values, finding.rows))[-1]
        for finding in result.findings
    ]
    return table.drop(columns="examples").assign(example=[_told(sides.iloc[row]) for row in worst])


def _told(side: pd.Series) -> str:
    return (
        f"{side.draft_year}: gets {side.gets}; gives {side.gives}. "
        f"Model {side.predicted:+z.1f}, replayed {side.realized:+.1f}"
    )


def claims(
    sides: pd.DataFrame, retested: pd.DataFrame, stakes: pd.DataFrame, patterns: pd.DataFrame
) -> list[Claim]:
    """A figure holds within a quarter of the published one, and a pattern if it is confirmed."""
    return [
        *_overall_claims(sides),
        *_group_claims(sides, retested.set_index(["group", "target"]).verdict, stakes),
        *_method_claims(patterns),
    ]


def _near(ours: float, published: float) -> bool:
    return abs(ours / published - 1) <= 0.25


def _overall_claims(sides: pd.DataFrame) -> list[Claim]:
    miss, noise = root_mean_square(sides.miss), root_mean_square(sides.replay_noise)
    wrong, cost = sides.wrong_side.mean(), sides.cost.mean()
    picks, lopsided = (sides[sides.kind == kind] for kind in ("picks only", "lopsided"))
    unsettled = (picks.realized.abs() < 2 * picks.replay_noise).mean()
    harmless = sides.miss.abs()[sides.wrong_side == 0].sum() / sides.miss.abs().sum()
    return [
        Claim(
            "A typical miss dwarfs the replay's noise",
            "26 points against 4",
            f"{miss:.1f} against {noise:.1f}",
            holds_if(_near(miss, 26) and _near(noise, 4), miss > 3 * noise),
            f"Root mean squares; the mean absolute miss is {sides.miss.abs().mean():.1f}.",
        ),
        Claim(
            "Share of calls on the wrong side",
            "15.1%",
            f"{wrong:.1%}",
            holds_if(_near(wrong, 0.151)),
            f"Any loss counts here. {sides.clearly_wrong.mean():.1%} lose more than {CLEARLY:g} "
            "points; the essay does not say where it draws the line.",
        ),
        Claim(
            "Picks-only deals are the safest",
            "8.3% wrong, at under half the average cost",
            f"{picks.wrong_side.mean():.1%} wrong, at {picks.cost.mean() / cost:.2f} of it",
            holds_if(_near(picks.wrong_side.mean(), 0.083), picks.cost.mean() < cost / 2),
            f"{picks.clearly_wrong.mean():.1%} lose more than {CLEARLY:g} points. For "
            f"{unsettled:.0%} the outcome is within two standard errors of zero.",
        ),
        Claim(
            "Lopsided trades cost less than average",
            "less",
            f"{lopsided.cost.mean():.1f} against {cost:.1f}",
            holds_if(_by_year(lopsided, sides, "cost").lt(1).all(), lopsided.cost.mean() < cost),
            f"As a multiple of the average, by year: {_listed(_by_year(lopsided, sides, 'cost'))}.",
        ),
        Claim(
            "Most of the error is on calls that were right",
            "57%",
            f"{harmless:.0%}",
            holds_if(_near(harmless, 0.57), harmless > 0.5),
            "The share of the summed absolute miss.",
        ),
    ]


def _by_year(group: pd.DataFrame, sides: pd.DataFrame, score: str) -> pd.Series:
    return group.groupby("draft_year")[score].mean() / sides.groupby("draft_year")[score].mean()


def _listed(values: pd.Series, spec: str = ".2f") -> str:
    return ", ".join(format(value, spec) for value in values)


def _group_claims(sides: pd.DataFrame, verdicts: pd.Series, stakes: pd.DataFrame) -> list[Claim]:
    groups = {name: sides[inside] for name, inside in named_groups(sides).items()}

    def judged(
        claim: str,
        published: str,
        ours: str,
        test: tuple[str, str],
        why: str,
        as_large: bool = True,
    ) -> Claim:
        verdict = verdicts[test]
        ruling = holds_if(verdict == CONFIRMED and as_large, verdict in (CONFIRMED, FEW_PLAYER))
        return Claim(
            claim, published, ours, ruling, f"On {SCORE_NAMES[test[1]]}: {label(verdict)}. {why}"
        )

    def over_stated(group: pd.DataFrame) -> str:
        by_season = group.filter(regex=r"^predicted_\d").mean().to_numpy() - (
            group.filter(regex=r"^realized_\d").mean().to_numpy()
        )
        by_year = group.groupby("draft_year").miss.mean()
        return f"By season: {_listed(by_season, '+.1f')}. By year: {_listed(by_year, '+.1f')}."

    market, rookies, elite = groups[MARKET], groups[ROOKIES], groups[ELITE]
    dearer = market.cost.mean() / sides.cost.mean()
    small, big = stakes.iloc[0], stakes.iloc[-1]
    return [
        judged(
            "Taking a trade against the market goes wrong more",
            "31% clearly bad against 15%, at over twice the cost",
            f"{market.clearly_wrong.mean():.0%} against {sides.clearly_wrong.mean():.0%}, "
            f"at {dearer:.2f} times the cost",
            (MARKET, "wrong_side"),
            f"On the cost: {label(verdicts[MARKET, 'cost'])}. "
            f"Over-stated by {market.miss.mean():.1f} points: "
            f"{label(verdicts[MARKET, 'miss (over)'])}.",
            dearer > 2,
        ),
        judged(
            "Getting more players than one sends is over-credited",
            "in every year, mostly in the first season",
            f"over-stated by {groups[DEPTH].miss.mean():.1f} points",
            (DEPTH, "miss (over)"),
            over_stated(groups[DEPTH]),
        ),
        judged(
            "Receiving a rookie costs more than average",
            "in every year",
            f"{rookies.cost.mean():.1f} against {sides.cost.mean():.1f}",
            (ROOKIES, "cost"),
            f"As a multiple of the average, by year: {_listed(_by_year(rookies, sides, 'cost'))}.",
        ),
        judged(
            "Big trades miss by more",
            "the clearest pattern",
            f"{big.miss:.0f} points against {small.miss:.0f}",
            (BIG, "miss (size)"),
            "The highest quarter of stakes against the lowest.",
        ),
        judged(
            "The same call means less in a big trade",
            "the wrong side about twice as often",
            f"{big.like_for_like:.0%} against {small.like_for_like:.0%}",
            (BIG, "surprise"),
            f"With the size of the call held fixed. Clearly wrong: "
            f"{big.clearly_like_for_like:.0%} against {small.clearly_like_for_like:.0%}.",
            _near(big.like_for_like / small.like_for_like, 2),
        ),
        judged(
            "Elite non-quarterbacks are under-valued, which rarely flips a call",
            "in seasons two and three; 15.8% wrong against 15.1%",
            f"sending one is over-stated by {elite.miss.mean():.1f} points; "
            f"{elite.wrong_side.mean():.1%} wrong against {sides.wrong_side.mean():.1%}",
            (ELITE, "miss (over)"),
            f"Elite is over {_ELITE_PPG} points a game last season. {over_stated(elite)}",
        ),
    ]


def _method_claims(patterns: pd.DataFrame) -> list[Claim]:
    slices = patterns[patterns.method == "slicefinder"]
    bias, size = (
        slices.verdict[slices.target.isin(targets)] == CONFIRMED
        for targets in (["miss (over)", "miss (under)"], ["miss (size)"])
    )
    return [
        Claim(
            "SliceFinder confirms the size of the miss, but no bias",
            "30 of 30 on size, none on bias",
            f"{size.sum()} of {len(size)} on size, {bias.sum()} of {len(bias)} on bias",
            holds_if(size.mean() >= 0.75 and not bias.any(), size.mean() > bias.mean()),
            "Slices confirmed in the other years, by league and by player.",
        )
    ]
