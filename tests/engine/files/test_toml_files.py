import pytest

from engine.files.toml_files import read_fields
from engine.files.uploads import BadFile


def read(text):
    return read_fields("a.toml", {"a.toml": text})


@pytest.mark.parametrize(
    "typed",
    [
        "name = “Granny’s #1”",
        "name = ”Granny’s #1”",
        "name = „Granny’s #1“",
        'name = “Granny’s #1"',
        'name\xa0=\u3000"Granny’s #1"\u200b',
        "\xa0name = “Granny’s #1”\xa0# It’s a “comment”.",
    ],
)
def test_a_phones_quotes_and_spaces_give_the_same_result_as_clean_ones(typed):
    assert read(f"{typed}\nlist = [‘a’,\xa0“b”]") == {"name": "Granny’s #1", "list": ["a", "b"]}


@pytest.mark.parametrize("quote", ['"', "'", '"""', "'''"])
def test_curly_quotes_and_odd_spaces_inside_a_string_are_kept(quote):
    assert read(f"name = {quote}“Wee”\xa0‘Jock’{quote}") == {"name": "“Wee”\xa0‘Jock’"}


@pytest.mark.parametrize(
    "value", ['"Jock”', "'Jock’", "“Jock", "“Wee “Jock” Poo”", "‘Granny’s’", '"""Jock”””']
)
def test_a_curly_quote_that_is_ambiguous_is_named_with_its_line(value):
    with pytest.raises(BadFile, match="Line 2 has a curly quote"):
        read(f'title = "It’s"\nname = {value}\npoints = 1\n')


def test_another_mistake_is_not_blamed_on_a_curly_quote_elsewhere():
    with pytest.raises(BadFile, match=r"at line 2, column 10\)\.$"):
        read('title = "It’s"\npoints = \n')


def test_the_limits_hold_for_a_file_as_it_is_read():
    with pytest.raises(BadFile, match="50,000 keys and values"):
        read("a = [“'”, " + "1," * 60_000 + "]")
