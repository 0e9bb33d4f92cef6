import numpy as np
import openpyxl
import pandas as pd
import pytest

from pickworth.core.errors import UserError
from pickworth.core.tables import Problems, read_table

CLEAN = "Name,Game Day,Points\nJosé,2024-01-15,1234.5\nAl,2024-02-03,-0.25\nBo,2024-11-20,\n"
EUROPEAN = "Name;Game Day;Points\nJosé;15.01.2024;1.234,5\nAl;03.02.2024;-0,25\nBo;20.11.2024;\n"
FORMS = {
    "bom": (CLEAN, "utf-8-sig"),
    "windows": (CLEAN.replace("\n", "\r\n"), "cp1252"),
    "old mac": (CLEAN.replace("\n", "\r"), "utf-8"),
    "utf-16 tabs": (CLEAN.replace(",", "\t"), "utf-16"),
    "european": (EUROPEAN, "cp1252"),
    "sep line": ("sep=;\n" + EUROPEAN, "utf-8"),
    "title": ("Scores, by player\n\n" + CLEAN, "utf-8"),
    "padded title": ("Scores,,\n,,\n" + CLEAN + ",,\n\n", "utf-8"),
    "spaces": (CLEAN.replace(",", " ,\xa0").replace("Name", "NAME"), "utf-8"),
    "short row": (CLEAN.removesuffix(",\n"), "utf-8"),
    "repeated header": (CLEAN.replace("Al,", "Name,Game Day,Points\nAl,"), "utf-8"),
    "thousands": (CLEAN.replace("1234.5", '"1,234.50"').replace("-0.25", "(0.25)"), "utf-8"),
}


def check(frame):
    assert list(frame) == ["name", "game_day", "points"]
    assert frame["name"].tolist() == ["José", "Al", "Bo"]
    assert frame["game_day"].dt.strftime("%m%d").tolist() == ["0115", "0203", "1120"]
    np.testing.assert_array_equal(frame["points"], [1234.5, -0.25, np.nan])


@pytest.mark.parametrize("form", FORMS)
def test_text_as_people_save_it(saved, form):
    text, encoding = FORMS[form]
    check(read_table(saved(text, encoding=encoding)).frame())


def test_workbook_and_parquet(saved, tmp_path):
    frame = pd.read_csv(saved(CLEAN), parse_dates=["Game Day"])
    frame.to_parquet(tmp_path / "table.parquet")
    frame.to_excel(tmp_path / "table.xlsx", index=False, startrow=2, startcol=1)
    check(read_table(tmp_path / "table.parquet").frame())
    workbook = read_table(tmp_path / "table.xlsx")
    check(workbook.frame())
    assert workbook.rows == [4, 5, 6]


def test_rows_are_numbered_as_a_spreadsheet_shows_them(saved):
    table = read_table(saved('Title\n\na,b,c\n1,"two\nlines",3\n\n4\n5,6,7\n'))
    assert dict(zip(table.rows, table.text("A"), strict=True)) == {4: "1", 6: "4", 7: "5"}


def test_the_sheet_with_the_expected_columns_is_read_and_two_are_refused(tmp_path):
    book, path = openpyxl.Workbook(), tmp_path / "book.xlsx"
    for row in range(9):
        book.active.append(["note", row])
    for title in ("2024", "2025"):
        sheet = book.create_sheet(title)
        sheet.append(["pick", "value"])
        sheet.append([1, 3000])
        book.save(path)
        if title == "2024":
            assert read_table(path, ["pick"]).text("value") == ["3000"]
    with pytest.raises(UserError, match=r"several sheets \(2024, 2025\)"):
        read_table(path, ["pick"])


def test_what_could_be_misread_stays_text(saved):
    frame = read_table(saved("id,day\n007,01/02/2024\n010,03/04/2024\n")).frame()
    assert frame.iloc[0].tolist() == ["007", "01/02/2024"]


def test_thousands_or_decimals_are_settled_by_the_file_or_refused(saved):
    assert read_table(saved("a;b\n3.000;0,5\n950;1\n")).numbers("a").tolist() == [3000, 950]
    assert read_table(saved("a;b\n3,125;0,5\n2;1\n")).numbers("a").tolist() == [3.125, 2]
    assert read_table(saved('a,b\n"3,000",1\n950,1\n')).numbers("a").tolist() == [3000, 950]
    with pytest.raises(UserError, match=r"row 2: '3\.000'.*thousands separator"):
        read_table(saved("a;b\n3.000;1\n950;1\n")).numbers("a")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        (b"\x89PNG\0\0\0", "not a table"),
        (b"PK\x03\x04 cut", "damaged"),
        (b"PAR1 cut", "damaged"),
        (b"\xd0\xcf\x11\xe0", "Save it as xlsx"),
        ("a,b\n1,2\n3,4,5\n6,7\n", "row 3: It has 3 cells"),
        ('a,b\n1,2\n3,"4\n6,7\n', "row 3: A quotation mark"),
        ("a,b\nx,2\ny,4\nTotal,6\n", "row 4: This is a total"),
        ("a,b\n1,2\nx,3\n", "row 3: a 'x' is not a number"),
        ("A,A\n1,2\n", "2 columns named"),
        ("c,d\n1,2\n", "no column 'a'"),
    ],
)
def test_refusals(saved, content, message):
    with pytest.raises(UserError, match=message):
        table = read_table(saved(content))
        table.numbers(table.require("a"))


def test_limits(saved, tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(251 * 10**6)
    with pytest.raises(UserError, match="limit of 250 MB"):
        read_table(tmp_path / "huge.csv")
    with pytest.raises(UserError, match="limit of 3 rows"):
        read_table(saved("a,b\n" + "1,2\n" * 4), max_rows=3)
    with pytest.raises(UserError, match="limit of 2,000 columns"):
        read_table(saved("a," * 3000 + "\n" + "1," * 3000))


def test_a_cell_cannot_act_on_the_terminal():
    problems = Problems("file")
    problems.add(2, "\x1b[2J\nx")
    with pytest.raises(UserError) as error:
        problems.check()
    assert str(error.value) == r"file, row 2: \x1b[2J\nx"


def long_file(last_row):
    rows = (f'{n},{n / 8:.3f},0{n},"T{n % 7}, x",2024-01-{n % 28 + 1:02},' for n in range(8000))
    return "Results\nn,value,code,team,day,late\n" + "\n".join([*rows, last_row])


@pytest.mark.parametrize(
    "last_row",
    [
        "1,NA,01, NA ,,3",
        "1,2,01, T1 ,2024-02-01,x",
        "1.5,5%,01,T1,,",
        "1,2",
        "\n1,2,3,4,,",
        "NA,,,,,",
    ],
)
def test_a_long_file_reads_the_same_with_its_numbers_parsed_at_once(saved, last_row):
    path = saved(long_file(last_row))
    quick, careful = read_table(path), read_table(path, as_text=True)
    pd.testing.assert_frame_equal(quick.frame(), careful.frame())
    np.testing.assert_array_equal(quick.numbers("value"), careful.numbers("value"))
    assert quick.text("value")[:2] == ["0.000", "0.125"]
    assert quick.text("team") == careful.text("team")


@pytest.mark.parametrize(
    ("last_row", "message"),
    [
        ("1,oops,01,T1,,", "row 8003: value 'oops' is not a number"),
        ("1,2,01,T1,,,7", "row 8003: It has 7 cells"),
        ('1,2,01,T1,,"open\n1,2,01,T1,,', "row 8003: A quotation mark"),
        ("Total,2,,,,", "row 8003: This is a total"),
    ],
)
def test_a_long_file_gets_the_same_messages(saved, last_row, message):
    with pytest.raises(UserError, match=message):
        read_table(saved(long_file(last_row))).numbers("value")


@pytest.mark.parametrize(
    "day",
    ["2024-10-22T19:30Z", '"Tue, Oct 22, 2024"', "10/22/2024 7:30 PM", "20241022", "45587.8"],
)
def test_a_day_however_it_is_written(day):
    assert read_table(f"day,n\n{day},1\n".encode()).days("day")[0] == np.datetime64("2024-10-22")


def test_a_publishers_overlong_row_can_be_listed_and_not_raised():
    overlong = []
    table = read_table(b"a,b\n1,x\n2,Smith, Jr.\n3,y\n", overlong=overlong)
    assert table.text("a") == ["1", "2", "3"]
    assert [(row, cause[:14]) for row, cause in overlong] == [(3, "It has 3 cells")]
