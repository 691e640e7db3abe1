"""Offers of a draw or an abort."""

from discord import ButtonStyle

from bot.screens.refs import Ref, Verb
from bot.screens.screen import Button, Screen
from bot.screens.text import listed, plain
from bot.tables import agreements
from bot.tables.table import Offer, Proposal, Table
from engine.core.contract import Seat

_OFFERED = {Proposal.DRAW: "a draw", Proposal.ABORT: "to call the game off"}
_TERMS = {
    Proposal.DRAW: "It would count as a draw, and move no rating.",
    Proposal.ABORT: "There would be no result.",
}
_ACCEPT = {Proposal.DRAW: "Accept the draw", Proposal.ABORT: "Call it off"}


def in_words(table: Table, seat: Seat | None = None) -> str:
    """For the board, or for a seat's sheet."""
    offer = table.offer
    if not (offer and agreements.still_to_agree(table)):
        return ""
    if seat in offer.agreed:
        return f"🤝 You have offered {_OFFERED[offer.proposal]}."
    return f"{_who_offers(table, offer)}. `/{offer.proposal}` accepts."


def question(table: Table, offer: Offer) -> Screen:
    buttons = [
        Button(_ACCEPT[offer.proposal], _ref(Verb.ACCEPT, table, offer), ButtonStyle.primary),
        Button("Play on", _ref(Verb.DECLINE, table, offer)),
    ]
    return Screen(f"{_who_offers(table, offer)}. {_TERMS[offer.proposal]}", rows=[buttons])


def receipt(table: Table) -> Screen:
    """For whoever has just made or accepted an offer."""
    if table.offer is None:
        is_drawn = table.closure and table.closure.drawn
        return Screen("🤝 The game is a draw." if is_drawn else "The game is called off, with no result.")
    waiting = listed([plain(table.players[seat].name) for seat in agreements.still_to_agree(table)])
    return Screen(
        f"🤝 You have offered {_OFFERED[table.offer.proposal]} at table {table.id}, and it is up to "
        f"{waiting}. The clock keeps running, and the offer ends at the next move, even your own.",
        rows=[[Button("Withdraw it", _ref(Verb.DECLINE, table, table.offer))]],
    )


def _who_offers(table: Table, offer: Offer) -> str:
    return f"🤝 {plain(table.players[offer.agreed[0]].name)} offers {_OFFERED[offer.proposal]}"


def _ref(verb: Verb, table: Table, offer: Offer) -> Ref:
    return Ref(verb, table.id, str(offer.number), offer.proposal)
