import struct

import pytest

from engine.files.uploads import MOST_VALUES, BadFile, decode, read_json
from engine.files.zips import MOST_UNPACKED, unzip
from tests.support.compcon import zipped


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be")],
)
def test_text_reads_the_same_in_utf_8_and_utf_16(mark, encoding):
    assert decode("a", f"{mark}name\r\nCafé’s 宮本\r".encode(encoding)) == "name\nCafé’s 宮本\n"


@pytest.mark.parametrize(
    ("name", "encoding"), [("Café", "cp1252"), ("Café", "mac-roman"), ("Огр", "cp1251"), ("鬼", "shift-jis")]
)
def test_an_old_code_page_is_refused_and_never_guessed(name, encoding):
    with pytest.raises(BadFile, match=r"a\.csv: save this file as UTF-8"):
        decode("a.csv", f"kind,name\nexit,{name}\n".encode(encoding))


def test_json_may_be_64_levels_deep_and_no_more():
    assert read_json("a", b"[" * 64 + b"]" * 64)
    with pytest.raises(BadFile, match="64 levels"):
        read_json("a", b"[" * 65 + b"]" * 65)


@pytest.mark.parametrize(
    ("unit", "count", "said"), [(b"{},", MOST_VALUES // 2, "2,000,000 values"), (b"9", 5000, "too long")]
)
def test_json_that_is_costly_to_parse_is_refused(unit, count, said):
    with pytest.raises(BadFile, match=said):
        read_json("a", b"[" + unit * count + b"0]")


def test_a_zip_loses_its_enclosing_folder_and_its_litter():
    files = {"Top\\a.txt": b"a", "Top/in/b.txt": b"b", "Top/.DS_Store": b"", "__MACOSX/Top/._a.txt": b""}
    assert unzip("a.zip", zipped(files)) == {"a.txt": b"a", "in/b.txt": b"b"}


def test_a_bomb_is_refused_whether_or_not_it_admits_its_size():
    bomb = zipped({"a": bytes(MOST_UNPACKED + 1)})
    with pytest.raises(BadFile, match="50 MB"):
        unzip("a.zip", bomb)
    with pytest.raises(BadFile, match="damaged"):
        unzip("a.zip", bomb.replace(struct.pack("<I", MOST_UNPACKED + 1), struct.pack("<I", 9)))


def test_a_fault_is_one_printable_line():
    assert str(BadFile("a\n.json", "is\0 wrong.", entry="b", field="c")) == "a .json, b, c: is wrong."
