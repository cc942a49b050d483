"""A file as people save it gives the clean file's values, or a message that names the cause."""

import datetime
import decimal
import gzip
import re
import zipfile

import numpy as np
import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from mixwell.cli.reading import Request, read

NAN = float("nan")
PEAKS = [12.5, 1530.0, 0.75, 98.25, 410.0, 7.125]
SITES = ["007", "007", "Zürich", "Zürich", "São Paulo", "007"]
ROWS = [f"{s},{1990 + i},{x:g}" for i, (s, x) in enumerate(zip(SITES, PEAKS, strict=True))]
CLEAN = "\n".join(["site,year,peak", *ROWS, ""])
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")
COLUMN = "".join(f"{x:g}\n" for x in PEAKS)


@pytest.fixture
def reading(tmp_path):
    def sample(content, **options):
        path = tmp_path / "data.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read(Request(str(path), **options))

    return sample


def names(sample, column="site"):
    groups = sample.groups[column]
    return groups.names.take(groups.codes).to_pylist()


def same(sample, expected):
    np.testing.assert_array_equal(sample.values, expected)


def below_header(line):
    return CLEAN.replace("peak\n", f"peak\n{line}\n")


def inside(line):
    return CLEAN.replace("0.75\n", f"0.75\n{line}\n")


TABLES = {
    "clean": CLEAN,
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "doubled returns": CLEAN.replace("\n", "\r\r\n"),
    "mixed line ends": CLEAN.replace("\n", "\r\n", 3),
    "no last line end": CLEAN.rstrip(),
    "end-of-file mark": CLEAN + "\x1a",
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": EUROPEAN,
    "tabs and decimal commas": EUROPEAN.replace(";", "\t"),
    "quoted decimal commas": re.sub(r"(\d+)\.(\d+)", r'"\1,\2"', CLEAN),
    "thousands points": EUROPEAN.replace("1530", "1.530,00"),
    "thousands commas": CLEAN.replace("1530", '"1,530.00"'),
    "thousands spaces": EUROPEAN.replace("1530", "1\u202f530"),
    "thousands apostrophes": CLEAN.replace("1530", "1'530"),
    "exponents and signs": CLEAN.replace("1530", "1.53E+03").replace(",410", ",+410."),
    "full-width digits": CLEAN.replace("410", "\uff14\uff11\uff10"),
    "all quoted": re.sub(r"[^,\n]+", r'"\g<0>"', CLEAN),
    "spaces": CLEAN.replace(",", " , "),
    "spaces before quotes": re.sub(r",([^,\n]+)", r', "\1"', CLEAN),
    "aligned": re.sub(r"(.+),(.+),(.+)", r'  "\1"   \2    \3 ', CLEAN),
    "aligned with decimal commas": re.sub(r"(.+);(.+);(.+)", r'"\1"  \2  \3', EUROPEAN),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "Latin-1": CLEAN.encode("latin-1"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "UTF-16 without a mark": CLEAN.encode("utf-16-le"),
    "UTF-16, big end first": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "separate accents": CLEAN.replace("ü", "u\u0308", 1),
    "compressed": gzip.compress(CLEAN.encode()),
    "title": "Annual peaks, 1990 to 1995\n\n" + CLEAN,
    "title that names the column": "Peak\n" + CLEAN,
    "padded title": "Annual peaks;;\n;;\n" + EUROPEAN,
    "details": "Latitude:;-15,7\nVariable:;peak\nArea:;120;\n" + EUROPEAN,
    "two header rows": "Where,When,Flow\n" + CLEAN,
    "comments": '# A "note, with commas\n#\n' + inside("# 007,1989,5"),
    "many comments": "# station\n" * 2000 + CLEAN,
    "header as a comment": "# " + CLEAN,
    "code fence": f"```csv\n{CLEAN}```\n",
    "separator line": "sep=;\n" + EUROPEAN,
    "units": below_header(",,m3/s"),
    "bracketed units": below_header("[-],[a],[cfs]"),
    "rule": below_header("----,----,----"),
    "empty rows": "\n" + below_header("").replace("0.75\n", "0.75\n\n,,\n  \n") + ",,\n,,\n\n",
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "trailing separators on rows": CLEAN.replace("\n", ",\n").replace("peak,", "peak"),
    "numbered rows": ",site,year,peak\n" + "".join(f"{i},{r}\n" for i, r in enumerate(ROWS)),
    "capitals": CLEAN.replace("site,year,peak", "SITE, Year ,Peak"),
    "unit in the name": CLEAN.replace("peak", "Peak (m³/s)"),
    "wrapped name": CLEAN.replace("peak", '"Peak\n(cfs)"'),
    "remarks on some rows": CLEAN.replace("peak", "peak,note").replace("0.75", '0.75,"a; b"'),
    "remark over lines": CLEAN.replace("\n", ",x\n").replace("0.75,x", '0.75,"ice\njam"'),
    "inch mark": CLEAN.replace("\n", ",x\n").replace("0.75,x", '0.75,5" of snow'),
    "footer": CLEAN + "\nSource: the river authority\n",
    "total": CLEAN + f"Total,,{sum(PEAKS)}\n",
}


@pytest.mark.parametrize("column", [None, "peak"])
@pytest.mark.parametrize("content", TABLES.values(), ids=TABLES)
def test_tables(reading, content, column):
    sample = reading(content, column=column, by=["site"])
    same(sample, PEAKS)
    assert names(sample, *sample.groups) == SITES
    same(reading(content, column="peak"), PEAKS)


COLUMNS = {
    "no header": COLUMN,
    "header": "peak\n" + COLUMN,
    "header with a space": "Peak flow\n" + COLUMN,
    "header with a comma": "Peak flow, cfs\n" + COLUMN,
    "title": "Floods of the river\npeak\n" + COLUMN,
    "title and a gap": "Floods, 1990\n\nPeak flow\n" + COLUMN,
    "units": "peak\nm3/s\n" + COLUMN,
    "comment": "# Annual peaks\n" + COLUMN.replace("410", "# estimated\n410"),
    "byte-order mark": COLUMN.encode("utf-8-sig"),
    "UTF-16": COLUMN.encode("utf-16"),
    "indented": "".join(f"{x:10.3f}\n" for x in PEAKS),
    "decimal commas": "peak\n" + COLUMN.replace(".", ","),
    "decimal commas and no header": COLUMN.replace(".", ","),
    "decimal commas throughout": "peak\n" + "".join(f"{x:.4f}\n" for x in PEAKS).replace(".", ","),
    "quoted decimal commas": re.sub(r"(\d+)\.(\d+)", r'"\1,\2"', COLUMN),
    "thousands": "peak\n" + COLUMN.replace("1530", "1,530.0"),
    "thousands spaces": "peak\n" + COLUMN.replace("1530", "1 530"),
    "trailing separators": ("peak\n" + COLUMN).replace("\n", ";\n"),
}


@pytest.mark.parametrize("content", COLUMNS.values(), ids=COLUMNS)
def test_single_columns(reading, content):
    same(reading(content), PEAKS)


@pytest.mark.parametrize(
    ("content", "options", "expected"),
    [
        ("year,x\n1,2\n2,\n3,NA\n,\n4,nan\n5\n6,7\n", {}, [2, NAN, NAN, NAN, NAN, 7]),
        ("a,b,x\n1,2,3\n,2,\n,,\n1,2,4\n", {"column": "x"}, [3, NAN, 4]),
        ("x\n1\n\n2\n\n\n", {}, [1, NAN, 2]),
        ("x\n-\n1\n-\n2\n", {"missing": ["-"]}, [NAN, 1, NAN, 2]),
        ("x\n1\n-9999.0\n2\n", {"missing": ["-9999"]}, [1, NAN, 2]),
        ("x\n1\n-9999\n2\n", {"missing": ["none"]}, [1, -9999, 2]),
        ("x\n1\n999\n600\n", {}, [1, 999, 600]),
        ("x\n5*\n$1.5\n2 mm\n", {"strip": "*$m"}, [5, 1.5, 2]),
        ("x\n\u22121.5\n2\n", {}, [-1.5, 2]),
        ("a;x\nb;,8\nb;-,5\n", {}, [0.8, -0.5]),
        ("a;x\nb;1,234\nb;5,678\n", {}, [1.234, 5.678]),
        ("x\n1.234\n5.670\n", {}, [1.234, 5.67]),
        ("a;x\nb;1.234\nb;950\n", {"decimal": ","}, [1234, 950]),
        ("a;x\nb;1.234\nb;950\n", {"decimal": "."}, [1.234, 950]),
        ('a,x\nb,"1,234"\nb,"1,000,000"\n', {}, [1234, 1e6]),
        ("4,5\n3,25\n", {"decimal": ","}, [4.5, 3.25]),
        ("1901,30\n1902,32\n", {"column": "2"}, [30, 32]),
        (
            "Peaks\n1901,30\n1902,32\n1903,2\n",
            {"column": "2", "skip_lines": [range(1, 2)]},
            [30, 32, 2],
        ),
        ("a,2\na,3\n", {"column": "2"}, [2, 3]),
        ("site,2019,2020\na,1,2\nb,3,4\n", {"column": "2020"}, [2, 4]),
        (",0\n0,1.5\n1,2.5\n", {}, [1.5, 2.5]),
        ('"x" "site"\n"1" 5.1 "a"\n"2" 4.9 "b"\n', {"column": "x"}, [5.1, 4.9]),
        ('"x"\n"1" 5.1\n"2" 4.9\n', {"column": "x"}, [5.1, 4.9]),
        ("name,x,tags\nAl,1.5,a;b\nBo,2,c;d\nCy,3,e;f;g\n", {}, [1.5, 2, 3]),
        ("name;x\nLee, Al;1,5\nRay, Bo;2\nFox, Cy;3,5\n", {}, [1.5, 2, 3.5]),
        ("tags,x\na;b,1.5\nc;d,2\ne;f,3\n", {}, [1.5, 2, 3]),
        ("year,x\n1,2\n2,3\n3,5\nTotal,10\nMean,\n", {}, [2, 3, 5]),
        ("site,x\nAvon,2\n101,3\n102,4\n103,5\nTay,1\n", {"column": "x"}, [2, 3, 4, 5, 1]),
        ("site,x\na,1\nb,2\nNew York\n", {}, [1, 2, NAN]),
        ("| a | x |\n|---|--:|\n| b | 1 |\n| c | 2 |\n", {}, [1, 2]),
        ("date,x\n12 Mar 1901,30\n1 Jul 1902,32\n", {}, [30, 32]),
        ("Sepal Length,Débit\n1,2\n3,4\n", {"column": "sepal_length"}, [1, 3]),
        ("Sepal Length,Débit\n1,2\n3,4\n", {"column": "DEBIT"}, [2, 4]),
        ("x,X\n1,2\n3,4\n", {"column": "X"}, [2, 4]),
        ("x\n1\nbad\nworse\n2\n", {"skip_lines": [range(3, 5)]}, [1, 2]),
        ("год;сток\n1;2\n2;3\n".encode("cp1251"), {"encoding": "cp1251", "column": "сток"}, [2, 3]),
    ],
)
def test_values(reading, content, options, expected):
    same(reading(content, **options), expected)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (inside("a,1,abc"), r"line 5, column 'peak': 'abc' is not a number"),
        (below_header("007,1989,broken"), r"line 2, column 'peak': 'broken'"),
        ("# note\n\nTitle\n\n" + inside("\na,1,n/a"), r"line 10, .* --missing=n/a"),
        (inside('"a\nb",1,2\na,1,?').replace("\n", "\r\n"), r"line 7, column 'peak'"),
        (inside("a,1,#DIV/0!"), r"line 5, .*#DIV/0!"),
        (inside("a,1,<0.5"), r"line 5, .* --left-censored"),
        (inside("a,1,12*"), r"line 5, .* --strip '\*'"),
        (inside("a,1,inf"), r"line 5, .* not a finite number"),
        (inside("a,1,1e999"), r"line 5, .* not a finite number"),
        (inside("a,1,0x10"), r"line 5, .* not a number"),
        (inside("a,1,1_000"), r"line 5, .* not a number"),
        (inside("a,1,1.2.3"), r"line 5, .* not a number"),
        (inside("a,1,10²"), r"line 5, .* not a number"),
        (inside("a,1,12 34"), r"line 5, .* not a number"),
        (inside('a,1,"2,5"'), r"line 5, .* the decimal mark is '\.'"),
        (inside('a,1,"1,250"'), r"line 5, .* could be 1\.25 or 1250"),
        (inside("a,1,-9999"), r"line 5, .* --missing=-9999"),
        (inside("a,1,30,800"), r"line 5 .* 4 cells where the table has 3"),
        (inside("a;1;30"), r"line 5 .* 1 cell where"),
        (inside("site,year,peak"), r"line 5, .* the header is repeated"),
        (inside('"a,1,2'), r"line 5 has a quotation mark"),
        ('peak,note\n1,a\n2,"b\n3,c\n4,d\n', r"line 3 has a quotation mark"),
        ('peak,note\n1,a\n2,"\n3,"\n4,d\n', r"line 3 has a quotation mark"),
        ("year,peak,stage\n1,2,3\n2,3,4\n3,5\n4,5,6\n", r"line 4 .* 2 cells"),
        ("year,peak\n1,30,800\n2,32,000\n", r"line 2 has 3 cells"),
        ("year peak stage\n1 2 3\n2   4\n3 4 5\n4 5 6\n", r"line 3 .* 2 cells"),
        ("peak site\n1 5.1 a\n2 4.9 b\n", r"line 2 .*3 cells"),
        ("a;peak\nb;1.234\nb;5.678\n", r"line 2, .* could be 1\.234 or 1234; give --decimal \."),
        ('a,peak\nb,"1,234"\nb,950\n', r"line 2, .* could be 1\.234 or 1234; give --decimal ,"),
        ("peak\n950\n1.200\n", r"line 3, .* could be 1\.2 or 1200"),
        ("peak\n1,200\n950\n", r"line 2, .* could be 1\.2 or 1200"),
        ("Peak, m\n4,03\n3,5\n", r"one number or two"),
        (CLEAN + "Mean,,343.1\n", r"line 8, .* summary .* --skip-lines 8"),
        ("year,peak\n1,2\n2,3\n3,7\nSpanne,5\n", r"line 5, .* summary"),
        ("peak\n" + "11\n12\n" * 6 + "138\n", r"line 14, .* the sum of the others"),
        ("peak,peak\n1,2\n", r"several columns are called 'peak'"),
        ("a,b\n1,2\n", r"no column 'peak'.*\n +1  'a'\n +2  'b'"),
        ("", "empty"),
        ("#", "empty"),
        ("Latitude:", "no values"),
        ("site,peak\n", "no values in column 'peak'"),
        ("site,peak\na,\nb,\n", "no values in column 'peak'"),
        ("<!DOCTYPE html>\n<p>Not found</p>", "web page"),
        (bytes(range(256)) * 9, "not a text"),
        (b"PK\x03\x04 cut short", "not a workbook"),
        (b"\xd0\xcf\x11\xe0 cut short", "not a workbook"),
        (b"PAR1\x15 cut short", "damaged"),
        (gzip.compress(CLEAN.encode())[:-9], "damaged"),
        ("peak\n" + "1" * 13_000_000, "longer than"),
    ],
    ids=lambda x: repr(x[-30:]),
)
def test_faults_are_named(reading, content, message):
    with pytest.raises(ValueError, match=message):
        reading(content, column="peak")


@pytest.mark.parametrize("first", ["abc", "n/a", "#DIV/0!", "about 3", "<0.5", "3*", "1e999"])
@pytest.mark.parametrize("header", ["peak\n", "site,peak\n"])
def test_a_faulty_first_value_is_no_header(reading, header, first):
    rows = [first, "2", "3", "4"]
    with pytest.raises(ValueError, match="line 2, column 'peak'"):
        reading(header + "".join(f"{'a,' * (',' in header)}{row}\n" for row in rows))


@pytest.mark.parametrize(
    "content",
    [
        "a,b\n1,2\n3,4\n",
        "4,5\n3,25\n",
        "site,2019\na,3.5\nb,1\n",
        "year,x\n1,\n2,\n",
        "Peaks\n1901,30\n1902,32\n",
    ],
)
def test_a_column_in_doubt_is_not_guessed(reading, content):
    with pytest.raises(ValueError, match=r"--column|no values|2 cells"):
        reading(content)


def test_numbers_are_correctly_rounded(reading):
    values = np.random.default_rng(1).standard_normal(2000) * 10.0 ** np.arange(-300, 300, 0.3)
    texts = [*map(repr, values.tolist()), "9007199254740993", "2.2250738585072011e-308", "5e-324"]
    expected = [float(text) for text in texts]
    same(reading("x\n" + "\n".join(texts)), expected)
    same(reading("a;x\n" + "\n".join("a;" + text.replace(".", ",") for text in texts)), expected)


def test_what_lies_deep_in_a_large_file(reading):
    """Past the lines that decide the layout, and past the parser's first block."""
    start = "site,x,note\n" + "a,1.5,some words\n" * 300_000
    sample = reading((start + "Genève,2,\n\nb,3\n  \nb,,\nb,4,\n").encode("latin-1"), by=["site"])
    assert names(sample)[-4:] == ["Genève", "b", "b", "b"]
    np.testing.assert_array_equal(sample.values[-5:], [1.5, 2, 3, NAN, 4])
    with pytest.raises(ValueError, match="line 300003, column 'x'"):
        reading(start + "b,3\nb,x,\nb,1,\n")


@pytest.mark.parametrize(
    ("separator", "usual", "late", "outcome"),
    [
        (";", "1,5", "1.234,5", 1234.5),
        (";", "1,5", "2.5", "decimal mark is ','"),
        (";", "1.5", "2,5", "decimal mark is '.'"),
        (";", "15", "2,5", 2.5),
        (";", "15", "1.200", "could be 1.2 or 1200"),
        ("\t", "15", "2.5", 2.5),
        (",", "15", " NA ", NAN),
        (",", "15", "0x10", "not a number"),
        (",", "15", "-9.999e3", "'-9.999e3' lies far"),
    ],
)
def test_the_first_rows_do_not_decide_a_late_cell(reading, separator, usual, late, outcome):
    content = "".join(f"a{separator}{cell}\n" for cell in ["x", *[usual] * 2000, late, usual])
    if isinstance(outcome, str):
        with pytest.raises(ValueError, match=f"line 2002, .*{outcome}"):
            reading(content, column="x")
    else:
        np.testing.assert_equal(reading(content, column="x").values[-2], outcome)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_empty_rows_are_told_from_empty_cells(reading, end):
    lines = ["a,x,b", "p,1,q", '"",,""', 'p,2,"two', 'lines"', "", ",,q", " , ,\u00a0", "p,3,q"]
    same(reading(end.join(lines), column="x"), [1, 2, NAN, 3])


def test_groups_in_runs(reading):
    sites = np.repeat(["b", "NA", " b", "a", "NA"], [9, 30, 1, 20, 7]).tolist()
    rows = [f"{site},{i}\n" + "\n" * (i == 20) for i, site in enumerate(sites)]
    sample = reading("site,x\n" + "".join(rows), by=["site"])
    assert names(sample) == [site.strip() for site in sites]
    assert sample.groups["site"].names.to_pylist() == ["b", "NA", "a"]


def test_a_wide_table_below_padded_titles(reading):
    values = np.random.default_rng(3).normal(size=(100, 1500)).round(3)
    rows = [[f"c{j}" for j in range(1500)], *values.tolist()]
    content = ("Title" + "," * 1499 + "\n") * 30 + "\n".join(",".join(map(str, r)) for r in rows)
    same(reading(content, column="c700"), values[:, 700])


def test_what_is_not_data_is_reported(reading):
    sample = reading(
        "Title\n" + below_header(",,cfs").replace("0.75\n", "0.75\n# a,1,2\n") + "By: us",
        column="peak",
    )
    assert sample.notes == [
        "Passed over 1 line above the table.",
        "Took line 3 for units.",
        "Passed over 1 line below the table.",
        "Left out 1 line skipped or marked as a comment.",
    ]


def test_changes_in_combination(reading):
    """Random values, saved in a random mixture of ways."""
    random = np.random.default_rng(2)

    def any_of(*choices):
        return choices[random.integers(len(choices))]

    for _ in range(60):
        values = random.normal(50, 40, any_of(4, 9, 50)).round(any_of(0, 1, 2))
        separator, mark = any_of(",.", ";,", ";.", "\t.", "\t,", "|.")
        quote, order = any_of("{}", '"{}"', " {} "), random.permutation(3)
        rows = [("site", "year", "peak")] + [any_of(("", "", "m3/s"), ("", "", ""))] * any_of(0, 1)
        rows += [
            (any_of(*SITES), 1900 + i, f"{x:g}".replace(".", mark)) for i, x in enumerate(values)
        ]
        lines = [separator.join(quote.format(row[i]) for i in order) for row in rows]
        lines.insert(random.integers(2, len(lines)), any_of("", " ", separator * 2))
        top = any_of(
            [],
            ["Annual peaks, by site"],
            ["Floods" + separator * 2, ""],
            ["# x"],
            ["Area:" + separator + "12"],
        )
        content = any_of("\n", "\r\n", "\r").join(
            top + lines + any_of([], [""], ["", "Source: us"])
        )
        data = content.encode(any_of("utf-8", "utf-8-sig", "utf-16", "latin-1"))
        assert (
            reading(data, column=any_of(None, "Peak"), by=["site"]).values.tolist()
            == values.tolist()
        ), data


def test_groups(reading):
    sample = reading('a,b,x\n007,1.50,1\n7,NA,2\n="007",1.5,3\n', by=["a,b"])
    assert names(sample, "a") == ["007", "7", "007"]
    assert names(sample, "b") == ["1.50", "NA", "1.5"]
    content = "site,x\nAvon,1\navon,2\n"
    with pytest.raises(ValueError, match=r"line 3, .* another spelling of 'Avon'"):
        reading(content, by=["site"])
    assert names(reading(content, by=["site"], exact_groups=True)) == ["Avon", "avon"]
    with pytest.raises(ValueError, match="line 3, column 'site': the row has no group"):
        reading("site,x\nAvon,1\n,2\n", by=["site"])


def test_weights_and_censoring(reading):
    options = {"weights": "n", "right_censored": "lost"}
    sample = reading("x,n,lost\n1,2,TRUE\n2,3,\n3,1,no\n4,1,1\n", **options)
    assert sample.details["weights"].tolist() == [2, 3, 1, 1]
    assert sample.details["right_censored"].tolist() == [1, 0, 0, 1]
    with pytest.raises(ValueError, match="line 3, column 'lost': '2' is neither"):
        reading("x,n,lost\n1,2,1\n2,3,2\n", **options)
    with pytest.raises(ValueError, match="line 3, column 'n': the weight is empty"):
        reading("x,n,lost\n1,2,1\n2,,0\n", **options)


def test_a_weather_station_listing(reading):
    content = (
        "Hill Top (a station)\nLocation 5078E 1767N, Lat 51.479 Lon -0.449, 25m amsl\n"
        "Estimates are marked with a *, and missing data by  ---.\n"
        "   yyyy  mm   rain     sun\n                mm   hours\n"
        "   1948   1   85.0     ---\n   1948   2   26.0*   40.5\n"
        "   1948   3   14.0    62.0#\n   1948   4    2.0   148.0#  Provisional\nSite closed"
    )
    with pytest.raises(ValueError, match=r"line 6, column 'sun'.* --missing=---"):
        reading(content, column="sun")
    same(reading(content, column="sun", missing=["---"], strip="#"), [NAN, 40.5, 62, 148])
    same(reading(content, column="rain", strip="*"), [85, 26, 14, 2])


def usgs(*rows):
    header = "#\n# Peaks\n#\nagency_cd\tsite_no\tpeak_dt\tpeak_va\tpeak_cd\tgage_ht\n"
    lines = [f"USGS\t{site}\t1913-00-00\t{peak}\t{code}\t\n" for site, peak, code in rows]
    return header + "5s\t15s\t10d\t8s\t33s\t8s\n" + "".join(lines)


def test_usgs_peaks(reading):
    peaks = [(900, "2,7"), (10, ""), (5, "4,Bd"), ("", ""), (80, "8"), (30, "5"), (70, "O")]
    content = usgs(*(("01", *peak) for peak in peaks))
    sample = reading(content)
    same(sample, [10, 5, NAN, 80, 30])
    assert sample.details["left_censored"].tolist() == [0, 1, 0, 0, 0]
    assert sample.details["right_censored"].tolist() == [0, 0, 0, 1, 0]
    assert "2 historic or opportunistic peaks" in sample.notes[0]
    sample = reading(content, column="PEAK_VA", all_peaks=True)
    same(sample, [900, 10, 5, NAN, 80, 30, 70])
    assert not sample.details


def test_usgs_stations_are_not_pooled(reading):
    content = usgs(("01", 1, ""), ("02", 2, ""))
    with pytest.raises(ValueError, match="2 stations; fit each with --by site_no"):
        reading(content)
    assert names(reading(content, by=["site_no"]), "site_no") == ["01", "02"]


def workbook(path, padded=False, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for cell in sheet["A"] if padded else []:
            cell.number_format = "0000"
    book.save(path)
    return str(path)


@pytest.mark.parametrize("padded", [False, True])
def test_workbooks(tmp_path, padded):
    day = datetime.date(2020, 1, 1)
    rows = [
        [],
        ["Annual peaks"],
        [],
        ["Site", "Date", "Peak\n(cfs)"],
        [7, day, 0.1],
        ["008", day, "2.5"],
    ]
    rows += [[], [7, day, None], [7, day, 1e-7]]
    file = workbook(tmp_path / "a.xlsx", padded, About=[["Some words"]], Peaks=rows, Empty=[])
    sample = read(Request(file, by=["site"]))
    same(sample, [0.1, 2.5, NAN, 1e-7])
    seven = "0007" if padded else "7"
    assert names(sample, "Site") == [seven, "008", seven, seven]


@pytest.mark.parametrize("cell", ["#DIV/0!", "high", True, datetime.date(2020, 1, 2)])
def test_faulty_cells_in_workbooks(tmp_path, cell):
    file = workbook(
        tmp_path / "a.xlsx", Peaks=[[], [None, "x"], [None, 1], [None, cell], [None, 2]]
    )
    with pytest.raises(ValueError, match=r"sheet 'Peaks': row 4, column 'x': .* not a number"):
        read(Request(file))


def test_an_error_in_an_open_document_sheet_is_no_empty_cell(tmp_path):
    text = '<table:table-cell office:value-type="string" {}><text:p>{}</text:p></table:table-cell>'
    number = '<table:table-cell office:value-type="float" office:value="{}"/>'
    error = text.format('office:string-value="" calcext:value-type="error"', "#DIV/0!")
    cells = [text.format("", "x"), number.format(1), error, number.format(2)]
    rows = "".join(f"<table:table-row>{cell}</table:table-row>" for cell in cells)
    with zipfile.ZipFile(file := str(tmp_path / "a.ods"), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="A">{rows}</table:table>')
    with pytest.raises(ValueError, match=r"row 3, column 'x': '#DIV/0!' is not a number"):
        read(Request(file))
    same(read(Request(file, missing=["#DIV/0!"])), [1, NAN, 2])


def test_sheets(tmp_path):
    file = workbook(tmp_path / "a.xlsx", A=[["x"], [1], [2]], B=[["y"], [3], [4]])
    with pytest.raises(ValueError, match="--sheet: 'A', 'B'"):
        read(Request(file))
    for choice in ({"sheet": "b"}, {"sheet": "2"}, {"column": "y"}):
        same(read(Request(file, **choice)), [3, 4])
    with zipfile.ZipFile(tmp_path / "b.zip", "w") as archive:
        archive.writestr("a.csv", CLEAN)
    with pytest.raises(ValueError, match="not a workbook"):
        read(Request(str(tmp_path / "b.zip")))


def test_parquet(tmp_path):
    file = str(tmp_path / "a.parquet")
    columns = {
        "site": pa.array(["007", "b", "007"]).dictionary_encode(),
        "number": [7, 8, 7],
        "view": pa.array(["a", "a", "b"], pa.string_view()),
        "double": [0.1, None, NAN],
        "single": pa.array([0.5, 1.5, 2.5], pa.float32()),
        "decimal": [decimal.Decimal(x) for x in ("0.10", "1.13", "2.00")],
        "text": ["0.1", "", "2"],
        "day": [datetime.date(2020, 1, 1)] * 3,
        "list": [[1], [2], [3]],
    }
    pq.write_table(pa.table(columns), file, row_group_size=2)
    sample = read(Request(file, "Double", by=["site", "number", "view"]))
    assert names(sample, "view") == ["a", "a", "b"]
    same(sample, [0.1, NAN, NAN])
    assert names(sample) == ["007", "b", "007"] and names(sample, "number") == ["7", "8", "7"]
    same(read(Request(file, "single")), [0.5, 1.5, 2.5])
    same(read(Request(file, "decimal")), [0.1, 1.13, 2])
    same(read(Request(file, "text")), [0.1, NAN, 2])
    for column, message in (("day", "row 1, .* a date"), ("list", "holds list")):
        with pytest.raises(ValueError, match=message):
            read(Request(file, column))


def test_parquet_written_piece_by_piece(tmp_path):
    """Each piece has its own categories, in an order of its own and with one unused."""
    file, sites = str(tmp_path / "a.parquet"), [f"s{i // 6}" for i in range(1200)]
    schema = pa.schema({"site": pa.dictionary(pa.int8(), pa.string()), "x": "f8", "lost": "str"})
    with pq.ParquetWriter(file, schema) as writer:
        for piece in sites[:600], sites[600:]:
            known = ["S0", *sorted(set(piece))]
            coded = pa.DictionaryArray.from_arrays(np.int8([*map(known.index, piece)]), known)
            writer.write_table(pa.table([coded, [1.5] * 600, ["yes", "no"] * 300], schema=schema))
    sample = read(Request(file, by=["site"], right_censored="lost"))
    assert names(sample) == sites and len(sample.groups["site"].names) == 200
    assert sample.details["right_censored"].tolist() == [1, 0] * 600


@pytest.mark.parametrize("column", [None, "2"])
def test_a_first_value_is_never_lost_as_a_name(reading, column):
    rows = "A7,12.5\n8,1530\n9,0.75\n10,98.25\n"
    with pytest.raises(ValueError, match=r"header or data.*--column 12\.5|choose the column"):
        reading(rows, column=column)
    with pytest.raises(ValueError, match="header or data"):
        reading(rows, column=column, by=["1"])
    same(reading(rows, column="12.5"), PEAKS[1:4])
