"""One short line for each mechanic, shown the first time that its control is. The keys are stored."""

from engine.warp_lancer.enemies import can_bribe, enemy_card, enemy_here
from engine.warp_lancer.load_out import convertible
from engine.warp_lancer.state import Phase, View


def lessons(view: View) -> dict[str, str]:
    """Those that apply now, most pressing first."""
    phase, card = view.phase, enemy_card(view)
    enemies = view.battle.enemies if view.battle else [enemy_here(view, card)] if card else []
    applicable = {
        "goal": (phase is Phase.LAUNCH, "Your ship is ready. Press **Launch**."),
        "fight": (bool(card), "**Auto-fight** plays on until you win or something goes wrong."),
        "explore": (phase is Phase.BEACON and not card, "One die picks a row of this card."),
        "warp": (phase is Phase.BEACON, "**Warp away** swaps this card for an unseen one."),
        "shields": (
            any(enemy.line.shield for enemy in enemies),
            "A Shield soaks up lasers and stops beams. Missiles ignore it.",
        ),
        "bribe": (can_bribe(view) and not view.battle, "A **Bribe** skips the fight, and its reward."),
        "stranded": (view.stranded and bool(card), "Keep a Warp for each sector's end, or pirates come."),
        "adjust": (phase is Phase.EXPLORE, "Sensors let you pick a nearby result, for free."),
        "offer": (phase is Phase.OFFER, "**Decline** costs nothing."),
        "store": (phase is Phase.STORE, "The basket costs nothing until you pay."),
        "final": (view.final and bool(view.battle), "Both bosses shoot back, and you cannot flee."),
        "attack": (phase is Phase.ATTACK, "Each weapon fires once. Fire lasers before beams."),
        "reassign": (phase is Phase.REASSIGN, "In **Move Crystals**, tick one down and one up together."),
        "flee": (phase is Phase.RETREAT, "**Flee** always works, but skips the reward."),
        "convert": (
            phase is Phase.UPKEEP and convertible(view) > 0,
            "Make Crystals (◆) for power, or keep Shards for a store.",
        ),
        "upkeep": (
            phase is Phase.UPKEEP and bool(view.hold),
            "Loot works once it is installed and has Crystals (◆).",
        ),
        "orders": (
            phase is Phase.BEACON and view.victories > 1,
            "**Ship and orders**, in the last menu, sets when Missiles fire.",
        ),
        "sector": (phase is Phase.SECTOR, "A sector's Hazard joins every battle in it."),
    }
    return {key: line for key, (applies, line) in applicable.items() if applies and phase is not Phase.OVER}


def coach(view: View) -> str:
    """A lesson comments on every board. It keeps to the basics until the first victory, and then varies."""
    lines = list(lessons(view).values())
    if view.phase is Phase.LAUNCH:
        return f"{lines[0]} **Hint**, in the last menu, is free."
    return lines[view.victories % len(lines)] if lines else ""
