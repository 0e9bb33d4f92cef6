"""Whatever a reader is given, it returns or raises a UserError, in bounded time and memory."""

import io
import os
import random
import subprocess
import sys
import tempfile
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest

SCRAPS = [
    *"0123456789,;\t\n\r\"' .-#+:/()?R%",
    *["2025", "R2", "2nd", "No. ", "via ", "CLE", "Jan", "cond ", "round ", "1e999", "nan", "NA"],
    *["²", "٣", "\0", "\ufeff", "–", "é", "9" * 30, "1/2/2024", "\x1b", "2.1", "first", "and "],
]
SEEDS = [
    "season,team_up,team_down,up_gets,down_gets\n"
    "2024,MIN,NYJ,10 203,11 2025-R2\n2024,KC,NE,1.05,9\n",
    "year;teamup;upick1;teamdown;dpick1;up_pick1_next_year;down_pick1_next_year;up_pick1_number\n"
    "2010;Jets;1-11;Bills;2-37;0;1;11\n",
    "trade_id,season,trade_date,gave,received,pick_season,pick_round,pick_number,conditional\n"
    "1,2024,2024-04-25,KC,NE,2024,1,5,0\n1,2024,4/25/2024,NE,KC,,,,\n",
    "Round,Pick,Value,Day\n1,1,3000,1/2/2024\n1,2,2600.5,13/2/2024\n2,1,580,\n",
]


def fuzz(folder, rounds, seed=0):
    import openpyxl

    from pickworth.core.errors import UserError
    from pickworth.core.tables import read_table
    from pickworth.draft.curves.chart_files import read_charts
    from pickworth.draft.trades.export import quality_table
    from pickworth.draft.trades.notation import parse_picks
    from pickworth.draft.trades.readers import read_trades
    from pickworth.draft.trades.reconcile import reconcile

    draw = random.Random(seed)

    def damaged(text):
        for _ in range(draw.randint(1, 4)):
            at = draw.randrange(len(text))
            text = text[:at] + draw.choice(SCRAPS) + text[at + draw.randint(0, 4) :]
        return text

    def workbook():
        book, packed, repacked = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
        for line in SEEDS[0].splitlines():
            book.active.append(line.split(","))
        book.save(packed)
        with zipfile.ZipFile(packed) as old, zipfile.ZipFile(repacked, "w") as new:
            for part in old.namelist():
                text = old.read(part).decode()
                new.writestr(part, damaged(text) if part.endswith("sheet1.xml") else text)
        return repacked.getvalue()

    def reconciled(path):
        trades = read_trades(path)
        quality_table(reconcile({"a": trades, "b": trades[::-1]}, {}, doubtful_teams={"b"}))

    texts = ["".join(draw.choices(SCRAPS, k=draw.randint(1, 8))) for _ in range(rounds * 30)]
    for text in [*texts, *(scrap * (499 // len(scrap)) + "x" for scrap in SCRAPS)]:
        with suppress(UserError):
            assert all(1 <= (pick.number or 1) <= 262 for pick in parse_picks(text, 2024)), text
    files = [damaged(draw.choice(SEEDS)).encode() for _ in range(rounds)]
    files += [workbook() for _ in range(rounds // 30)]
    files += [draw.randbytes(draw.randint(1, 200)) for _ in range(rounds // 10)]
    files += [(SEEDS[0] + mark * 300_000).encode() for mark in ',"\n 1']
    for content in files:
        path = folder / "fuzzed.csv"
        path.write_bytes(content)
        for read in (reconciled, read_charts, lambda path: read_table(path).frame()):
            try:
                read(path)
            except UserError:
                pass
            except Exception as error:
                error.add_note(repr(content[:400]))
                raise


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
def test_damaged_input():
    one_thread = os.environ | {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
    run = subprocess.run([sys.executable, __file__], capture_output=True, text=True, env=one_thread)
    assert run.returncode == 0, run.stderr


if __name__ == "__main__":
    import resource

    resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
    resource.setrlimit(resource.RLIMIT_DATA, (3 << 30, 3 << 30))
    with tempfile.TemporaryDirectory() as scratch:
        fuzz(Path(scratch), *map(int, sys.argv[1:] or [300]))
