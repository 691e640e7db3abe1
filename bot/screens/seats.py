"""Who plays a game in progress: lent seats, latecomers, and what a returning player has missed."""

from discord import ButtonStyle

from bot.screens import pauses
from bot.screens.contract import GameScreens, scene_of
from bot.screens.refs import Ref, Verb, feature_ref
from bot.screens.screen import MOST_OPTIONS, Button, Link, Option, Row, Screen, Select
from bot.screens.text import clip, first_lines, plain
from bot.tables import loans, ranking
from bot.tables.requests.seats import joining_concedes
from bot.tables.table import Table
from engine.core.contract import Seat
from engine.core.frozen import replace

PAGE, LEND, BORROW, END_LOAN, JOIN, CATCH_UP = "seats", "lend", "borrow", "unlend", "late", "missed"
"""The names of their features."""
TO_THE_COMPUTER = "bot"
_ACCOUNT = 900


def page(table: Table, user_id: int, *, moderates: bool) -> Screen:
    """Private. It offers each loan that this person may make or end."""
    own, lines, buttons = table.own_seat(user_id), [], []
    for seat, player in enumerate(table.players):
        if player.borrower:
            lines.append(f"🔁 {plain(player.borrower.name)} is playing for {plain(player.name)}.")
            label = "Take my mech back" if seat == own else clip(f"Give {player.name}'s mech back", 80)
            ref = feature_ref(END_LOAN, seat, table_id=table.id)
            buttons += [Button(label, ref, ButtonStyle.primary)] * (user_id in player.people)
    seats = [
        seat
        for seat in sorted(loans.lendable(table), key=lambda seat: seat != own)
        if loans.is_offered(table) and not loans.why_not_for(table, user_id, seat, moderates=moderates)
    ]
    options = [option for seat in seats for option in _loans(table, seat, own)][:MOST_OPTIONS]
    if seats:
        lines += [
            "A friend or the bot can fly a mech until its owner takes it back. "
            "For someone who is not at the table, use `/lend` with `to`."
            if any(loans.can_go_to_the_computer(table, seat) for seat in seats)
            else "`/lend` with `to` has a friend fly a mech until its owner takes it back. "
            "The bot cannot, as nobody else is flying one.",
            price(table, seats[0], is_own=seats[0] == own),
        ]
    elif not loans.is_offered(table):
        lines.append("Nobody else may play for you in a ranked game between players.")
    rows: list[Row] = [buttons] * bool(buttons)
    rows += [Select("Lend a mech…", options)] if options else []
    if user_id in table.people:
        named = (("What I missed", CATCH_UP), ("Pause…", pauses.PAUSE), ("Clock…", pauses.CLOCK))
        rows.append([Button(label, feature_ref(name, table_id=table.id)) for label, name in named])
    elif table.house_seat is not None:
        lines.append("You can join this fight with your own mech, once a player agrees.")
        rows.append([Button("Ask to join", feature_ref(JOIN, table_id=table.id), ButtonStyle.primary)])
    return Screen("\n".join(lines) or "Nobody has lent a mech at this table.", rows=rows)


def _loans(table: Table, seat: Seat, own: Seat | None) -> list[Option]:
    player, master = table.players[seat], table.game.master(table.require_match().state)
    takers = {
        str(ally): "me" if ally == own else table.players[ally].name for ally in loans.allies(table, seat)
    }
    flier = table.own_seat(player.borrower.user_id) if player.borrower and player.borrower.user_id else None
    takers = {key: name for key, name in takers.items() if key not in (str(master), str(flier))}
    if loans.can_go_to_the_computer(table, seat) and not player.acting.computer:
        takers = {TO_THE_COMPUTER: "the bot"} | takers
    whose = "My" if seat == own else f"{player.name}'s"
    cost = f"A ranked loss for {'you' if seat == own else 'them'}" if ranking.at_stake(table, seat) else None
    return [
        Option(clip(f"{whose} mech to {name}", 100), feature_ref(LEND, seat, key, table_id=table.id), cost)
        for key, name in takers.items()
    ]


def price(table: Table, seat: Seat, *, is_own: bool) -> str:
    if not ranking.at_stake(table, seat):
        return "A loan changes nothing about this game's ranking."
    who = "you" if is_own else plain(table.players[seat].name)
    return (
        f"This game is ranked, and a loan makes it **count as a loss** for {who}, however it ends. "
        "It stays ranked for the others."
    )


def loan_question(table: Table, seat: Seat, to: str, ref: Ref, *, is_own: bool) -> Screen:
    whose = "your" if is_own else f"{plain(table.players[seat].name)}'s"
    buttons = [Button("Lend it", ref, ButtonStyle.primary), Button("Cancel", Ref(Verb.CANCEL, table.id))]
    return Screen(f"Lend {whose} mech to {to}? {price(table, seat, is_own=is_own)}", rows=[buttons])


def loan_offer(table: Table, seat: Seat, friend_id: int, asker_id: int, *, moderates: bool) -> Screen:
    """Public. Someone who is not at the table is given no decisions unless they agree."""

    def ref(answer: str) -> Ref:
        return feature_ref(BORROW, seat, friend_id, asker_id, int(moderates), answer, table_id=table.id)

    return Screen(
        f"🔁 <@{friend_id}> Will you fly {plain(table.players[seat].name)}'s mech for now? "
        "The game's result would be theirs, and would not touch your ranking.",
        rows=[[Button("Fly it", ref("yes"), ButtonStyle.primary), Button("Call it off", ref("no"))]],
        pings=[friend_id],
    )


def lent(table: Table, seat: Seat, borrower: str) -> str:
    return f"🔁 {plain(borrower)} now flies {plain(table.players[seat].name)}'s mech. `/lend` takes it back."


def lent_for_you(table: Table, seat: Seat) -> Screen:
    player = table.players[seat]
    cost = " The game counts as your loss." * player.conceded
    back = Button("Take my mech back", feature_ref(END_LOAN, seat, table_id=table.id), ButtonStyle.primary)
    return Screen(
        f"🔁 {plain(player.acting.name)} is flying your mech while you are away.{cost}", rows=[[back]]
    )


def master_is_away(table: Table) -> Screen:
    return Screen(
        "🎭 Your time ran out three times in a row, so I am running the enemy. "
        "You are still the game master, and **Take the enemy back** is on your panel.",
        rows=[[Button("My panel", Ref(Verb.SHEET, table.id), ButtonStyle.primary)]],
    )


def side_is_up(table: Table, screens: GameScreens, seat: Seat, url: str) -> Screen:
    lines = ["🔔 It is your side's turn, and you can take it.", *missed(table, screens, seat)]
    return Screen("\n".join(lines), rows=[[Link("Go to the board", url)]])


def join_request(table: Table, name: str, user_id: int) -> Screen:
    concedes = joining_concedes(table)
    terms = "The game would be unranked" if ranking.is_ranked(table) else "The game stays unranked"
    terms += ", and would **count as a loss** for whoever agrees." if concedes else "."
    agree = Button(
        "Let them in", feature_ref(JOIN, user_id, int(concedes), table_id=table.id), ButtonStyle.primary
    )
    return Screen(
        f"👋 {plain(name)} would like to join the party. Anyone at the table may agree. {terms}",
        rows=[[agree]],
    )


def join_agreed(table: Table, asked: str, sponsor_id: int) -> Screen:
    """`asked` is the argument of the request's button."""
    user_id = int(asked.partition("/")[0])
    join = Button(
        "Join the fight", feature_ref(JOIN, asked, sponsor_id, table_id=table.id), ButtonStyle.primary
    )
    return Screen(
        f"👋 {plain(table.people[sponsor_id])} agrees. <@{user_id}> can join, in the mech "
        "that they last chose in `/lancer hangar`, or a ready-made one.",
        rows=[[join]],
    )


def missed(table: Table, screens: GameScreens, seat: Seat, *, by_its_owner: bool = False) -> list[str]:
    """A short account of the game since the seat's last press, or since its owner's."""
    press = table.timing.presses.get(seat)
    unseen = press.events if press else table.game.recent_events
    unseen = table.timing.missed.get(seat, unseen) if by_its_owner else unseen
    lines = screens.boards.catch_up(replace(scene_of(table, seat), unseen=unseen))
    return [
        "**Since you last played**",
        first_lines([f"> {line}" for line in lines], "> …", _ACCOUNT),
    ] * bool(lines)
