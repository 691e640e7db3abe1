"""Files as people really have them, and what is said about those that are wrong."""

import csv
import io
import re

import pytest

from bot.games import GAMES, PACK_FORMATS
from engine.core.content import read_text
from engine.core.simulation import play_out
from engine.files.packs import read_pack
from engine.files.uploads import MOST_UPLOADED, BadFile
from engine.ultra_warrior.scenarios import SCENARIOS, scenario
from engine.vorpal.cards import Fight, built_in_deck
from engine.vorpal.packs import DECKS
from engine.warp_lancer.card_set import FILES, standard_cards
from tests.support.compcon import lcp_file
from tests.support.packs import BUILT_IN, CHASE, DECK, SET, SHEET, changed, read, zipped

MILLION_VALUES = b"0," * 1_000_000 + b"0"


def refused(name, content):
    with pytest.raises(BadFile) as caught:
        read(name, content)
    return str(caught.value)


@pytest.mark.parametrize(
    ("game", "file", "chosen"),
    [
        ("vorpal", BUILT_IN["Vorpal deck"], {}),
        ("vorpal", ("deck.csv", DECKS.spreadsheet(built_in_deck())), {}),
        ("warp-lancer", BUILT_IN["Warp-Lancer set"], {}),
        *(("ultra-warrior", BUILT_IN[f"Ultra-Warrior scenario {n}"], {"scenario": n}) for n in SCENARIOS),
    ],
    ids=lambda value: value[0] if isinstance(value, tuple) else "",
)
def test_an_exported_built_in_set_imported_again_plays_the_same_game_from_the_same_seed(game, file, chosen):
    rules = GAMES[game].rules
    own, brought = rules.options_type(**chosen), PACK_FORMATS[game].options(read(*file), {})
    levels = ["normal"] * rules.seating(own).most
    first, second = (list(play_out(rules, options, levels, "same")) for options in (own, brought))
    assert [move for _, move in first] == [move for _, move in second]
    assert rules.content(first[-1][0].state) == rules.content(second[-1][0].state)
    assert (rules.is_custom(own), rules.is_custom(brought)) == (False, True)
    assert own.pack is None


def test_a_spreadsheets_cells_become_the_cards_fields():
    ogre, ladle, door = read("My_deck.csv", SHEET).cards
    assert (ogre.name, ogre.flavour, ogre.fight, ogre.points) == (
        "Café Ogre",
        "Slow, but sure.",
        Fight(2, 1),
        1000,
    )
    assert [ability.effect for ability in ogre.abilities] == ["heavy-hits", "strikes-first"]
    assert (ogre.abilities[0].damage, ladle.perks[0].bonus, ladle.slot, door.kind) == (2, 1, "weapon", "exit")
    assert read("My_deck.csv", SHEET).title == "My deck"


def delimited(delimiter):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(csv.reader(io.StringIO(SHEET)))
    return text.getvalue()


SHEETS = {
    "bom": SHEET.encode("utf-8-sig"),
    "crlf": SHEET.replace("\n", "\r\n"),
    "utf-16": delimited("\t").encode("utf-16"),
    "full-width": changed(SHEET, 'sure.",3,2d6+1', 'sure.",３,２ｄ６＋１').replace(
        "monster", "ｍｏｎｓｔｅｒ"
    ),
    "exponents": changed(changed(SHEET, "1000", "1.000E+03"), ",3,", ",3E+00,"),
    "spaces around quotes": changed(SHEET, '"Slow, but sure."', ' "Slow, but sure." '),
    "a line break in a cell": changed(SHEET, "Slow, but", "Slow,\nbut"),
    "semicolons": "sep=;\n" + delimited(";"),
    "title": "My deck; second draft,,\n\n" + SHEET,
    "empty rows": SHEET.replace("\n", "\n,,,,,,,,\n\n"),
    "case": changed(changed(SHEET, "kind,name", "KIND, Name "), "monster", "Monster").replace(
        "heavy-h", "Heavy H"
    ),
    "dice": changed(SHEET, "2d6+1", "2D6 + 1"),
    "numbers": changed(changed(SHEET, "1992", '"1,992"'), ",3,", ",3.0,"),
    "spellings": changed(changed(SHEET, "defense", "Defence"), "damage=2", "2"),
    "notes": SHEET.replace("\n", ",notes\n"),
}


@pytest.mark.parametrize("form", SHEETS)
def test_a_spreadsheet_reads_the_same_however_it_was_saved(form):
    assert read("deck.csv", SHEETS[form]) == read("deck.csv", SHEET)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", SHEET.encode("cp1252")),
        ("a.toml", ("# Café\n" + CHASE).encode("cp1252", errors="ignore")),
        ("a.zip", zipped({"deck.csv": SHEET.encode("cp1252")})),
        ("a.lcp", lcp_file(systems='[{"name": "Огонь"}]'.encode("cp1251"))),
    ],
    ids=["csv", "toml", "zip", "lcp"],
)
def test_a_pack_in_an_old_code_page_is_refused_with_the_cure(name, content):
    assert "save this file as UTF-8" in refused(name, content)


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize(
    "rows",
    [
        'rest,Inn,"Warm\nrest,Hut,Cold\n',
        'rest,Inn,"Warm\nrest,Hut,"Cold"\n',
        'rest,Inn,"Warm\nrest,Hut,Its door is 6"\nrest,Cave,Wet\n',
        'rest,"Inn,"Warm"\n',
        'rest,"Old" Inn,Warm\n',
        'rest,Inn,"Warm',
    ],
)
def test_a_quote_left_open_is_refused_at_its_row_and_swallows_nothing(rows, delimiter):
    sheet = f'kind,name,flavour\nexit,"A ""Door""",6" wide\n{rows}'.replace(",", delimiter)
    assert "a.csv, row 3: a cell starts with a quote and does not end with one" in refused("a.csv", sheet)


COUNTED = "kind,name,count\nexit,Door,\nrest,Inn,3.0\nrest,Hut,0\n"


@pytest.mark.parametrize("heading", ["count", "Copies", "Quantity", "QTY"])
def test_a_count_is_the_number_of_a_cards_copies(heading):
    deck = read("a.csv", changed(COUNTED, "count", heading))
    assert [card.name for card in deck.cards] == ["Door", "Inn", "Inn", "Inn"]
    listed = 'cards = [{kind = "exit", name = "Door"}, {kind = "rest", name = "Inn", count = 3}]'
    assert read("a.toml", listed) == read("b.csv", DECKS.spreadsheet(deck)) == deck


@pytest.mark.parametrize(
    ("count", "said"), [("some", 'row 3 "Inn", count: this should be a whole'), ("120", "counting copies")]
)
def test_a_count_that_cannot_be_dealt_is_refused(count, said):
    assert said in refused("a.csv", changed(COUNTED, "3.0", count))


def test_a_deck_with_copies_is_played_to_an_end():
    rules, deck = GAMES["vorpal"].rules, read("a.toml", DECK.replace("[[cards]]\n", "[[cards]]\ncount = 2\n"))
    assert len(deck.cards) == 110
    for seed in "abc":
        *_, (match, _) = play_out(rules, DECKS.options(deck, {}), ["normal"], seed)
        assert match.outcome


def test_columns_that_are_not_used_are_named_in_one_short_warning():
    def warnings(*headings):
        sheet = ",".join(["kind,name,count,blank", *headings]) + "\nexit,Door,1," + ",x" * len(headings)
        return [
            said for said in read_pack(PACK_FORMATS, "a.csv", sheet.encode()).warnings if "column" in said
        ]

    assert warnings() == []
    assert warnings("Artist", "number") == ['These columns are not used: "artist", "number".']
    assert warnings(*map(str, range(60)))[0].endswith('"8", "9", and 50 more.')


@pytest.mark.parametrize("text", [DECK, SET, CHASE], ids=["deck", "set", "scenario"])
def test_toml_reads_the_same_however_it_was_saved_or_named(text):
    def shout(found):
        return found[0].upper()

    shouted = re.sub(
        r'(?m)^\w+ =|^\[.*\]$|^(kind|type|role|slot) = ".*"|\dd6|effect = "[a-z-]+"', shout, text
    )
    clean = read("a.toml", text)
    for content in (text.encode("utf-8-sig"), text.replace("\n", "\r\n").encode("utf-16"), shouted):
        assert read("a.toml", content) == clean
    assert read("A.TOML", text) == clean
    assert read("a.zip", zipped({"Mine/a.toml": text, "__MACOSX/Mine/._a.toml": b"\0\5"})) == clean


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("message.txt", DECK, "rename this file to end in .toml, .csv"),
        ("deck", SHEET, "rename this file to end in .toml, .csv"),
        ("a.bin", lcp_file(), "rename this file to end in .toml, .csv"),
        ("a.csv", DECK, "needs a row of headings"),
        ("a.toml", SHEET, "not valid TOML"),
        ("a.zip", SHEET, "not a zip"),
    ],
    ids=lambda value: value if len(value) < 12 else "",
)
def test_a_files_extension_alone_says_what_it_is(name, content, said):
    assert said in refused(name, content)


def test_the_built_in_data_files_are_packs_as_they_lie():
    cards = {
        f"warp_lancer/{name}.toml": read_text("warp_lancer", f"{name}.toml") for name in (*FILES, "rules")
    }
    assert read("set.zip", zipped(cards)).card_set() == standard_cards()
    fields, ground = (
        read_text("ultra_warrior", "scenarios", "1.toml"),
        read_text("ultra_warrior", "maps", "4.toml"),
    )
    assert read("1.toml", fields) == scenario(1)
    assert read("1.zip", zipped({"1.toml": fields, "map.toml": ground.lower()})).ground == scenario(5).ground


def test_a_warrior_may_be_referred_to_in_any_letter_case():
    assert read("a.toml", changed(CHASE, '["Aramas", "Golbar"]', '["ARAMAS", "golbar"]')) == scenario(3)


@pytest.mark.parametrize("name", ["=1+1", "+cmd|' /C calc'!A0", "-2", "@SUM(A1)", "'=quoted", "'Tis"])
def test_text_stays_text_in_an_exported_spreadsheet_and_comes_back_as_it_was(name):
    deck = read("deck.toml", changed(DECK, "Midge of the Void", name))
    sheet = DECKS.spreadsheet(deck)
    assert not any(
        cell[:1] in tuple("=+-@") for row in csv.reader(io.StringIO(sheet.decode())) for cell in row
    )
    assert read("other.csv", sheet) == deck
    assert deck.cards[0].name == name


@pytest.mark.parametrize(
    ("text", "old", "new", "expected"),
    [
        (DECK, "health = 1", "health = 9", 'cards[1] "Midge of the Void", health: this should be less'),
        (DECK, "health = 1", "helth = 1", 'cards[1] "Midge of the Void", helth: there is no such field'),
        (DECK, 'name = "Goblin Roadie"', "", "cards[2].name: this is missing"),
        (DECK, "health = 2 }", "health = 0 }", '"Feral Space Haggis", abilities[1].health: this should'),
        (DECK, '"monster"', '"beast"', "'kind' should be one of 'monster'"),
        (DECK, "health = 1", "health = ", "this is not valid TOML: Invalid value (at line 11"),
        (DECK, 'Void"', "Void”", "Line 8 has a curly quote"),
        (DECK, "health = 1", "health = 1\ncount = -1", "cards[1], count: this should be greater"),
        (
            DECK,
            "health = 1",
            "health = 1\ncount = 70",
            "at most 120 cards, counting copies, and this has 124",
        ),
        (SET, "cost = 8", "cost = 0", 'loot.engine "Engine", cost: this should be greater'),
        (SET, 'name = "Sensors"', 'name = "engine"', "loot.sensors, name: loot.engine is also called"),
        (SET, '["2a", "2b"]', '["2a", "2a"]', "sector 1 has the same link twice"),
        (SET, "weapon-control = 1,", "ghost = 1,", "there is no Loot card ghost"),
        (CHASE, '"2728"', '"2929"', 'forces[1] "Lance", start: 2929 is off the map'),
        (CHASE, '"2728"', '"2717"', 'forces[2] "Aramas", start: another warrior starts in 2717'),
        (CHASE, 'name = "Lance"', 'name = "R2D2"', '"R2D2", name: a name starts with a letter'),
        (CHASE, 'name = "Lance"', 'name = "Tower"', "name: another warrior or the tower has this name"),
        (CHASE, 'name = "Lance"', 'name = "Ланселот Озёрный I"', "name: this should have at most 16 char"),
        (CHASE, 'name = "Lance"', 'name = "Lanse"', 'seatings[1]: there is no warrior called "Lance"'),
        (CHASE, '["Lance"], ', "", "seatings[1]: it takes two sides"),
        (CHASE, '"], ["Aramas", ', '", "Aramas"], [', "seatings[1]: each seat commands"),
        (CHASE, 'replaces = "Aramas"', 'replaces = "Lance"', "replaces: name a warrior of the same side"),
        (CHASE, "turns = 7", "", "turns: a goal needs a number of turns"),
        (CHASE, "turns = 7", 'turns = 7\nenergizer = "1314"', "energizer: a scenario has a goal or"),
        (CHASE, 'rows = [\n    "', 'rows = [\n    "X', "ground.rows: row 1 must be 28 of these"),
        (CHASE, "turns = 7", "turns = 7\nterrain = 1", "ground: give either this table or another map"),
        (read_text("ultra_warrior", "scenarios", "1.toml"), "= 1\n", '= "../rules"\n', "terrain: give a"),
    ],
    ids=lambda value: value if len(value) < 30 else "",
)
def test_an_error_in_toml_names_the_file_the_entry_and_the_field(text, old, new, expected):
    said = refused("mine.toml", changed(text, old, new))
    assert said.startswith("mine.toml")
    assert expected in said


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("2d6+1", "2d8", 'row 2 "Café Ogre", fight: a Fight score is'),
        ("1000", "1.000", 'row 2 "Café Ogre", points: this should be a whole number'),
        ("1992", "1.99E+03", 'row 3 "Ladle", points: this should be a whole number'),
        ("strikes-first", "flies", 'row 2 "Café Ogre", effects: there is no effect "flies"'),
        ("dice=0 bonus=1", "1", 'row 3 "Ladle", effects: write this as "fight dice=... bonus=..."'),
        ("exit,Back Door,,", "exit,Back Door,,4", 'row 4 "Back Door", health: there is no such field'),
        ("effects", "powers", 'row 2 "Café Ogre", powers: there is no such field'),
        ("flavour", "flavuor", 'row 2 "Café Ogre", flavuor: there is no such field'),
        ("slot", "fight", "row 3, fight: two columns have this heading"),
        ("exit,", "rest,", "a deck needs a Dungeon Exit"),
        ("kind,", "sort,", "a spreadsheet needs a row of headings, with at least kind and name"),
    ],
)
def test_an_error_in_a_spreadsheet_names_the_row_and_the_column(old, new, expected):
    assert expected in refused("mine.csv", changed(SHEET, old, new))


@pytest.mark.parametrize(
    ("name", "content", "limit"),
    [
        ("a.toml", b" " * (MOST_UPLOADED + 1), "8 MB"),
        ("a.zip", lambda: zipped({"a.toml": b" " * (51 << 20)}), "50 MB"),
        ("a.toml", "cards = " + "[" * 100_000, "64 levels"),
        ("a.toml", "cards = " + "{a=" * 70 + "1" + "}" * 70, "64 levels"),
        ("a.toml", "cards = " + "{a=" * 9000, "64 levels"),
        ("a.toml", "a." * 2_000_000 + "a = 1", "64 levels"),
        ("a.toml", "cards = [" + "1," * 2_000_000 + "]", "50,000 keys and values"),
        ("a.toml", "cards = " + "9" * 5000, "too long"),
        ("a.toml", '"' + '\\"' * 200_000, "not valid TOML"),
        ("a.csv", SHEET + "exit,x\n" * 1_000_000, "120 rows"),
        ("a.csv", SHEET + 'exit,"' + "x" * 200_000, "closing quote"),
        ("a.csv", SHEET + "exit" + ",x" * 64, "64 columns"),
        ("a.zip", lambda: zipped({"a.csv": SHEET, "b.csv": SHEET}), "only one spreadsheet"),
        (
            "a.lcp",
            lambda: lcp_file(frames=b"[%s]" % MILLION_VALUES, tags=b"[%s]" % MILLION_VALUES),
            "2,000,000 values",
        ),
        ("a.json", "{}", "A pilot goes to /lancer import"),
        ("a.xlsx", b"PK", "save the spreadsheet as CSV"),
        ("a.toml", "hello = 1", "no pack that I know"),
        ("a.toml", "", "empty"),
    ],
    ids=lambda value: value if isinstance(value, str) and 0 < len(value) < 30 else "",
)
def test_a_file_past_a_limit_is_refused_by_naming_it(name, content, limit):
    assert limit in refused(name, content() if callable(content) else content)
