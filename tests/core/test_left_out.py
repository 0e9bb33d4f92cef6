import json

import numpy as np

from pickworth.core.left_out import LeftOutRows


def test_a_few_rows_are_named_and_many_are_counted(capsys):
    left_out = LeftOutRows([(6, "wildly lopsided")])
    assert left_out.summary("trade") == "Left out 1 trade: wildly lopsided (row 6)."
    left_out.add("includes a player", np.arange(10, 1510))
    left_out.tell("trade", "mine.csv")
    out, err = capsys.readouterr()
    assert not out
    assert " ".join(err.split()) == (
        "Left out 1,501 trades of mine.csv: includes a player (1,500); wildly lopsided (row 6). "
        "--json lists them."
    )
    assert json.loads(json.dumps(left_out.by_reason()))["includes a player"][-1] == 1509
    assert left_out.records()[0] == {"row": 6, "reason": "wildly lopsided"}
    assert left_out.to_frame().shape == (1501, 2)


def test_the_summary_stays_short_and_harmless_whatever_is_left_out(capsys):
    LeftOutRows().tell()
    assert capsys.readouterr().err == ""
    many = LeftOutRows((f"\x1b[2Jplayer {n}", f"reason {n}") for n in range(500)).summary()
    assert len(many) < 300
    assert many.isprintable()
    assert "other reasons (494)" in many
