"""The topics of `/rules`. Their charts are printed from the engine's own, so they cannot drift apart."""

from functools import cache

from bot.screens.rulebook import Topic, read_topics
from bot.screens.ultra_warrior.labels import WEAPON_EMOJI, price
from engine.ultra_warrior.charts import RANGE_BANDS, TERRAIN_CHANGE, WEAPONS, chance
from engine.ultra_warrior.scenarios import SCENARIOS, scenario


@cache
def topics() -> list[Topic]:
    charts = {"weapons": _weapons(), "fire_table": _fire_table(), "terrain_change": _terrain_change()}
    charts |= {f"scenario_{n}": f"{scenario(n).briefing}\n\n**{scenario(n).objective}**" for n in SCENARIOS}
    return read_topics("ultra_warrior", charts)


def _weapons() -> str:
    return "\n".join(
        f"{WEAPON_EMOJI[weapon]} **{line.title}**: {price(weapon)}, range {line.reach}"
        for weapon, line in WEAPONS.items()
    )


def _fire_table() -> str:
    """One row per range, which keeps it narrow enough for a phone."""
    rows = ["Range " + "".join(f"{weapon.title()[:4]:>5}" for weapon in WEAPONS)]
    for band, (low, high) in enumerate(zip((-1, *RANGE_BANDS), RANGE_BANDS, strict=False)):
        needs = (line.to_hit[band] if band < len(line.to_hit) else "-" for line in WEAPONS.values())
        rows.append(
            f"{high if high == low + 1 else f'{low + 1}-{high}':<6}" + "".join(f"{n:>5}" for n in needs)
        )
    odds = ", ".join(f"{needs} is {chance(needs):.0%}" for needs in range(12, 2, -1))
    return "```\n" + "\n".join(rows) + f"\n```\nAs chances: {odds}."


def _terrain_change() -> str:
    lines = []
    for weapon, line in WEAPONS.items():
        changes = [
            f"{was.title()} → {now.title()}" for (was, by), now in TERRAIN_CHANGE.items() if by is weapon
        ]
        if changes:
            lines.append(f"{WEAPON_EMOJI[weapon]} **{line.title}**: {', '.join(changes)}")
    return "\n".join(lines)
