"""Offers of a draw or an abort."""

from discord import ButtonStyle

from bot.screens.refs import Ref, Verb
from bot.screens.screen import Button, Screen
from bot.screens.text import listed, plain
from bot.tables import agreements
from bot.tables.table import Offer, Proposal, Table

_OFFERS = {Proposal.DRAW: "offers a draw", Proposal.ABORT: "offers to call the game off"}
_TERMS = {
    Proposal.DRAW: "It would count as a draw, and move no rating.",
    Proposal.ABORT: "There would be no result.",
}
_ACCEPT = {Proposal.DRAW: "Accept the draw", Proposal.ABORT: "Call it off"}


def in_words(table: Table) -> str:
    """For the board and the sheets."""
    offer = table.offer
    if not (offer and agreements.still_to_agree(table)):
        return ""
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
        f"🤝 That is now up to {waiting}. The clock keeps running, and the offer ends if they play on.",
        rows=[[Button("Withdraw it", _ref(Verb.DECLINE, table, table.offer))]],
    )


def _who_offers(table: Table, offer: Offer) -> str:
    return f"🤝 {plain(table.players[offer.agreed[0]].name)} {_OFFERS[offer.proposal]}"


def _ref(verb: Verb, table: Table, offer: Offer) -> Ref:
    return Ref(verb, table.id, str(offer.number), offer.proposal)
