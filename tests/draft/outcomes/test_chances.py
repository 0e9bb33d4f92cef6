import json

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

from pickworth.draft.desk.pick import describe_pick
from pickworth.draft.outcomes import players
from pickworth.draft.outcomes.chances import fit_chances
from pickworth.draft.outcomes.settings import OutcomesSettings
from pickworth.draft.outcomes.smoothing import PICKS

LOGIT = 1 - 0.4 * np.log(PICKS) - 0.01 * PICKS


@pytest.fixture(scope="module")
def chances():
    rng, picks = np.random.default_rng(0), np.tile(PICKS, 60)
    positions = np.where(rng.random(len(picks)) < 0.6 / picks**0.3, "QB", "WR")
    stars = rng.random(len(picks)) < expit(LOGIT[picks - 1] + (positions == "QB"))
    drafted = pd.DataFrame({"pick": picks, "position": positions, "star": stars * 1.0})
    lucky = pd.DataFrame({"pick": [200, 210], "position": "ST", "star": 1.0})
    return fit_chances(pd.concat([drafted, lucky]), "star", 200)


def test_a_large_group_keeps_its_difference(chances):
    for position, shift in {"WR": 0, "QB": 1}.items():
        curve = chances.by_position[position]
        errors = abs(curve.values - expit(LOGIT + shift))
        assert errors.mean() < 0.01
        assert (errors < 3 * curve.replicates.std(axis=0)).all()


def test_two_lucky_picks_prove_little(chances):
    few, many = (chances.by_position[name].table().iloc[199] for name in ("ST", "WR"))
    assert many["value"] < few["value"] < 0.15
    assert few["high"] / few["low"] > 2 * many["high"] / many["low"]


def test_the_whole_lies_between_its_parts(chances):
    whole, others = chances.among(["QB", "ST", "WR"]).values, chances.among(["ST", "WR"]).values
    assert ((others < whole) & (whole < chances.by_position["QB"].values)).all()


def test_every_position_has_its_stars(source):
    drafted = players.read_contracts(source("brill-wyner/data_2ndContract.csv"), OutcomesSettings())
    stars = set(players.used(drafted).query("star == 1")["player"])
    assert {"Christian McCaffrey", "George Kittle", "Patrick Mahomes", "Quenton Nelson"} <= stars
    assert not {"Jacoby Brissett", "Mitchell Trubisky"} & stars


def test_every_pick_is_sane_with_no_download(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for pick in range(1, 263, 9):
        frame = describe_pick(pick).to_frame().set_index("position")
        assert (frame["bust"] + frame["star"] < 1).all()
        for outcome in ("bust", "star"):
            parts = frame[outcome].drop("all")
            assert parts.min() <= frame.loc["all", outcome] <= parts.max()
    assert "ST" in describe_pick(200).by_position and "ST" not in describe_pick(1).by_position


def test_the_command(run_cli):
    outlook = describe_pick(32)
    assert json.loads(run_cli("pick", 32, "--json").stdout) == outlook.as_dict()
    assert f"a star {outlook.star.value:.0%} of the time" in run_cli("pick", 32).stdout
    assert "<td>Quarterback</td>" in outlook._repr_html_()
    assert run_cli("pick", 300).returncode == 2
