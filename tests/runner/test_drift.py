import drift
import pytest


@pytest.mark.parametrize(
    ("rebuilt", "drifts"),
    [
        ("l1,0.0839853,396,about 0.25", False),
        ("l1,0.0839901,396,about 0.26", False),
        ("l1,0.0845,396,about 0.25", True),
        ("l1,0.0839853,395,about 0.25", True),
        ("l2,0.0839853,396,about 0.25", True),
        ("l1,,396,about 0.25", True),
        ("l1,0.0839853,396,about 0.25\nl2,1,1,1", True),
    ],
)
def test_drift_is_found_past_the_tolerance(tmp_path, rebuilt, drifts):
    old, new = tmp_path / "old.csv", tmp_path / "new.csv"
    old.write_text("loss,lambda,trades,note\nl1,0.0839853,396,about 0.25\n")
    new.write_text(f"loss,lambda,trades,note\n{rebuilt}\n")
    assert bool(drift.differences(old, new)) == drifts


def test_a_figure_that_is_not_rebuilt_has_drifted(tmp_path):
    assert drift.differences(tmp_path / "old.svg", tmp_path / "new.svg")


def test_only_the_claims_that_quote_stopping_points_may_move(tmp_path):
    committed = drift.ROOT / "results/paper/claims.csv"
    lines = committed.read_text("utf-8").splitlines()
    rebuilt = tmp_path / "claims.csv"
    exempt = []
    for number, line in enumerate(lines):
        moved = [*lines[:number], f"{line} moved", *lines[number + 1 :]]
        rebuilt.write_text("\n".join(moved), "utf-8")
        if not drift.differences(committed, rebuilt):
            exempt.append(line.split('"')[1])
    assert exempt == [
        "Table 1, L1, with CI: the mean of the bootstrap fits",
        "Table 1, L2, with CI: the mean of the bootstrap fits",
        "The losses are convex, so L-BFGS-B converges",
    ]
