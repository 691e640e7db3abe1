"""What the buttons that take several steps would do, said before they are pressed."""

from collections import Counter
from typing import NamedTuple

from bot.screens.text import listed, plain
from bot.screens.warp_lancer import labels
from engine.warp_lancer import events as ev
from engine.warp_lancer.cards import Role, Track
from engine.warp_lancer.load_out import can_flee, online
from engine.warp_lancer.rehearsal import rehearse
from engine.warp_lancer.state import View

TRADE = "Trade for me"


class Trade(NamedTuple):
    label: str
    """For its button, with whatever it gives up that is not Shards or a card."""
    line: str


def refit(view: View) -> str:
    """Empty if there is nothing to refit."""
    after, events = rehearse(view, "refit")
    installed = [plain(event.card) for event in events if event.type == "installed"]
    stowed = [plain(view.cards.loot[key].name) for key in view.installed if key not in after.installed]
    steps = [f"installs {listed(installed)}"] * bool(installed) + [f"stows {listed(stowed)}"] * bool(stowed)
    if made := after.crystals - view.crystals:
        steps.append(f"turns {view.shards - after.shards} Shards into {labels.amount(Track.CRYSTALS, made)}")
    if cut := power_cuts(view, after):
        steps.append(cut)
    if not events:
        return ""
    return f"**Refit** {listed(steps) or 'only places spare Crystals'}{no_fleeing(view, after)}."


def power_cuts(view: View, after: View) -> str:
    """Which of the cards that stay installed would lose Crystals."""
    cut: dict[str, list[str]] = {"off": [], "down": []}
    for key, held in after.power.items():
        if held < view.power.get(key, 0):
            cut["down" if held else "off"].append(plain(view.cards.loot[key].name))
    return ", and ".join(f"turns {how} {listed(names)}" for how, names in cut.items() if names)


def no_fleeing(view: View, after: View) -> str:
    return ", so you **cannot flee**" if can_flee(view) and not online(after, Role.ENGINE) else ""


def trade(view: View) -> Trade:
    _, events = rehearse(view, "suggest-purchases")
    given_up, sold, bought, price = Counter[Track](), [], [], 0
    for event in events:
        if event.type == "sold":
            sold.append(plain(event.card) if event.card else labels.amount(Track.MISSILES, event.missiles))
            given_up[Track.MISSILES] += event.missiles
        elif event.type == "paid":
            given_up.update({track: n for track, n in event.goods.items() if track is not Track.SHARDS})
        elif event.type == "bought":
            bought += [*map(plain, event.loot), *labels.each_of(event.goods)]
            price += event.price
    steps = [f"sells {listed(sold)}"] * bool(sold)
    bonus = view.shop.bonus if any(isinstance(event, ev.BonusTaken) for event in events) else None
    steps += ["takes the bonus"] * bool(bonus)
    if bonus and bonus.loot:  # What it buys depends on a card that is still face down.
        steps.append("may then spend your Shards")
    elif bought:
        steps.append(f"buys {listed(bought)} for {price}")
    losses = ", ".join(f"−{loss}" for loss in labels.each_of(given_up))
    return Trade(f"Trade ({losses})" if losses else TRADE, f"**Trade** {listed(steps)}." if steps else "")
