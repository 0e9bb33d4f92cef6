"""The public files as their publishers serve them today, not as the studies recorded them."""

from dataclasses import replace

import pandas as pd
import pytest

from pickworth.core.errors import UserError
from pickworth.core.sources import source as catalogued
from pickworth.dynasty.advice import Adviser, open_league
from pickworth.dynasty.data import read_football
from pickworth.dynasty.history import read_weeks
from pickworth.dynasty.players import read_directory
from pickworth.dynasty.scoring import COLUMNS, PPR
from pickworth.dynasty.settings import source_names, weekly_name

LOVE = "00-0099001"


@pytest.fixture
def last_season(source):
    return pd.read_parquet(source(weekly_name(2025)))


@pytest.fixture
def live(source, last_season, tmp_path, monkeypatch):
    """Read a mirror that also has some weeks of 2026, in which a rookie takes a star's place."""

    def read(weeks):
        for name in source_names(2025):
            (tmp_path / "mirror" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "mirror" / name).symlink_to(source(name))
        stats = last_season[last_season.week <= weeks].assign(season=2026, new_column=1)
        star = stats.player_display_name == "Bijan Robinson"
        stats.loc[star, ["player_id", "player_display_name"]] = LOVE, "Jeremiyah Love"
        stats.loc[stats.index[0], "week"] = 40
        stats.to_parquet(tmp_path / "mirror" / weekly_name(2026))
        monkeypatch.setenv("PICKWORTH_MIRROR", str(tmp_path / "mirror"))
        monkeypatch.setattr("pickworth.dynasty.data.latest_season", lambda: 2027)
        return read_football()

    return read


def views(league, football):
    projection = Adviser(league, football).careers.projection
    names = ("Jeremiyah Love", "Bijan Robinson")
    return [projection.weekly[football.directory.named(name)[0], -1] for name in names]


def test_a_season_in_progress_moves_the_projections(live, saved, football, capsys):
    autumn = live(weeks=8)
    assert "not a week of 2026 (row 1)" in capsys.readouterr().err
    assert autumn.history(PPR).open_season == 2026
    (love, bijan), (love_now, bijan_now) = (
        views(open_league(saved(), each)[0], each) for each in (football, autumn)
    )
    assert love_now > 1.3 * love
    assert bijan_now == pytest.approx(bijan / 3)


def test_a_new_season_needs_no_setting(live, tmp_path):
    winter = live(weeks=17)
    (tmp_path / "league.csv").write_text("team,player\nAnn,Jeremiyah Love\nBo,Drake Maye\n")
    league, _ = open_league("league.csv", winter)
    assert (league.season, league.draft_pending) == (2027, True)
    love, bijan = views(league, winter)
    assert love > 14 > bijan
    assert "could be had" not in " ".join(Adviser(league, winter).advise(count=2).notes)


def test_a_missing_statistic_is_never_zero(last_season, source, tmp_path):
    lost = last_season.drop(columns="passing_interceptions")
    for stats in (lost, lost.assign(passing_interceptions=None)):
        stats.to_parquet(tmp_path / "stats.parquet")
        with pytest.raises(UserError, match="no values of passing_interceptions"):
            read_weeks([source(weekly_name(2024)), tmp_path / "stats.parquet"])


def test_the_catalogue_asks_for_every_statistic():
    assert set(COLUMNS) <= set(catalogued(weekly_name(2025)).columns)


def test_ids_are_joined_on_name_and_draft_year(source, football, tmp_path):
    old, new = (pd.read_csv(source(name), dtype=str) for name in source_names(2025)[2:4])
    new = new[new.sleeper_id.notna() & ~new.sleeper_id.isin(old.sleeper_id)]
    placeholders = [None if n % 2 else f"LOV{n:06}" for n in range(len(new))]
    newer = pd.concat([new.assign(draft_year="2026", gsis_id=placeholders), old])
    newer.sample(frac=1, random_state=0).to_csv(tmp_path / "ids.csv", index=False)
    players, picks = map(source, source_names(2025)[:2])
    directory = read_directory(players, picks, [tmp_path / "ids.csv"])

    def rookies(directory):
        found = {key: directory.players[n] for key, n in directory.by_sleeper_id.items()}
        return {key: each for key, each in found.items() if each.entry == 2026}

    assert rookies(directory).items() >= rookies(football.directory).items()
    assert len(rookies(football.directory)) >= 74
    for each in (directory, football.directory):
        assert len(each.by_sleeper_id) - len(set(each.by_sleeper_id.values())) < 5


def test_rookies_in_the_table_of_players_are_not_doubled(source, football, tmp_path):
    players, picks = map(source, source_names(2025)[:2])
    love = {"gsis_id": LOVE, "display_name": "Jeremiyah Love", "position": "RB"}
    table = pd.concat([pd.read_parquet(players), pd.DataFrame([love | {"rookie_season": 2026}])])
    table.to_parquet(tmp_path / "players.parquet")
    directory = read_directory(tmp_path / "players.parquet", picks)
    (found,) = (directory.players[each] for each in directory.named("Jeremiyah Love"))
    assert (found.gsis_id, found.pick) == (LOVE, 3)
    assert directory.named("Fernando Mendoza")


def test_a_board_with_a_bad_row_and_more_columns(football, tmp_path, capsys):
    board = pd.read_csv(football.latest_board, dtype=str).assign(extra=1)
    board.loc[0, "value_1qb"] = "n/a?"
    board.iloc[:, ::-1].to_csv(tmp_path / "board.csv", index=False)
    history = football.history(PPR)
    faulty = replace(football, latest_board=tmp_path / "board.csv").board(history, False)
    assert len(faulty.players) == len(football.board(history, False).players) - 1
    assert "impossible value_1qb (board.csv row 2)" in capsys.readouterr().err


def test_malformed_draft_picks_are_listed_and_skipped(source, tmp_path, capsys):
    players, picks = map(source, source_names(2025)[:2])
    text = picks.read_text("utf-8")
    last = text.splitlines()[-1]
    (tmp_path / "picks.csv").write_text(f"{text}{last},1,2\nx{last}\n", "utf-8")
    assert read_directory(players, tmp_path / "picks.csv").players == (
        read_directory(players, picks).players
    )
    assert "Left out 2 rows" in capsys.readouterr().err
