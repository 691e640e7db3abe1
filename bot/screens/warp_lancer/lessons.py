"""One line for each mechanic, to be shown the first time that it comes up. The keys are stored."""

from engine.warp_lancer.encounters import Line
from engine.warp_lancer.enemies import can_bribe, enemy_card, enemy_here
from engine.warp_lancer.load_out import convertible
from engine.warp_lancer.state import Phase, View


def lessons(view: View) -> dict[str, str]:
    """Those that apply now, most pressing first."""
    phase, card = view.phase, enemy_card(view)
    enemies = view.battle.enemies if view.battle else [enemy_here(view, card)] if card else []
    lines: list[Line] = [enemy.line for enemy in enemies]
    troubled = any(line.conditions or line.hazards for line in lines) or bool(lines and view.sector.hazard)
    exploring = phase is Phase.BEACON and not card
    applicable = {
        "goal": (
            phase is Phase.LAUNCH,
            "You lose at 0 Hull or 0 Crew. If in doubt, press **Hint**.",
        ),
        "crystals": (
            phase is Phase.LAUNCH,
            "Crystals (◆) power your systems and weapons. They are set up well already.",
        ),
        "fight": (
            bool(card),
            "**Auto-fight** plays rounds until the battle ends or something changes. **Fire all** plays one.",
        ),
        "explore": (
            exploring,
            "Here you roll the Explore Die. Powered Sensors let you take a nearby result instead.",
        ),
        "warp": (
            phase is Phase.BEACON,
            "A Warp swaps this Beacon for an unseen one. Keep one: leaving a sector costs a Warp too.",
        ),
        "shields": (
            any(line.shield for line in lines),
            "A Shield soaks up laser hits, stops beams, and returns every turn. Missiles ignore it.",
        ),
        "troubles": (
            troubled,
            "Conditions and Hazards (⚠️) roll a die every turn of a battle, and end with it.",
        ),
        "bribe": (can_bribe(view) and not view.battle, "A bribe skips the fight, and its reward."),
        "stranded": (
            view.stranded and bool(card),
            "With no Warp at a sector's end, you must get past the Pirate Fighter.",
        ),
        "adjust": (phase is Phase.EXPLORE, "Pick the result that you like best. It costs nothing."),
        "offer": (phase is Phase.OFFER, "A trade is optional, and can never cost your last Hull or Crew."),
        "store": (
            phase is Phase.STORE,
            "Tick all that you want in the basket, then pay. After **Pay and stay**, `/undo` takes it back.",
        ),
        "final": (view.final, "Each weapon picks one boss. Both shoot back, and you cannot flee."),
        "attack": (
            phase is Phase.ATTACK,
            "Each weapon fires once, lasers before beams. After firing you may move Crystals.",
        ),
        "reassign": (
            phase is Phase.REASSIGN,
            "Tick what to turn down and what to turn up together, in the Crystals menu.",
        ),
        "flee": (
            phase is Phase.RETREAT,
            "Auto-fight stops for low Hull, lost Crew or a new Condition, so that you can flee.",
        ),
        "upkeep": (
            phase is Phase.UPKEEP,
            "At Upkeep you install Loot and set your power. **Refit** does it all for you.",
        ),
        "convert": (
            phase is Phase.UPKEEP and convertible(view) > 0,
            "Shards are money for stores, or become Crystals for more power.",
        ),
        "orders": (
            phase is Phase.BEACON and view.victories > 1,
            "**Ship and orders** sets when to fire missiles, and saves power layouts.",
        ),
        "sector": (
            phase is Phase.SECTOR,
            "Enemies grow tougher with each sector, and a sector's Hazard joins every battle in it.",
        ),
    }
    return {key: line for key, (applies, line) in applicable.items() if applies and phase is not Phase.OVER}
