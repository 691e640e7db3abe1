"""The topics of `/rules`. Their charts are printed from the game's own, so they cannot drift apart."""

from functools import lru_cache

from bot.screens.rulebook import Topic, read_topics
from bot.screens.ultra_warrior.labels import WEAPON_EMOJI, price
from engine.ultra_warrior.charts import TERRAIN_CHANGE, WEAPON_TITLES, Weapon, chance
from engine.ultra_warrior.fire_table import BUILT_IN_TABLE, FireTable
from engine.ultra_warrior.legality import without_a_suit
from engine.ultra_warrior.scenarios import SCENARIOS, scenario
from engine.ultra_warrior.victory import LAST_TURN_WITHOUT_DRAWS

_NO_DRAWS = f"Our house draws are off, so only the end of turn {LAST_TURN_WITHOUT_DRAWS} draws the game."
_HEADINGS = ("Fro", "Hea", "Ele", "Dsk", "Drt", "Dsr")
_FIRE_TABLE, _DRAWS = "Chance to hit", "Draws and resigning"


@lru_cache(maxsize=32)
def topics(own_table: FireTable | None = None, house_draws: bool = True) -> list[Topic]:
    """As a pack has them, if it has changed these rules."""
    chart = own_table or BUILT_IN_TABLE
    disruptor_reach = chart.reaches[Weapon.DISRUPTOR]
    charts = {
        "weapons": _weapons(chart),
        "fire_table": _fire_table(chart),
        "terrain_change": _terrain_change(),
        "dart_cost": f"Each costs {chart.dart.energy} energy to fire."
        if chart.dart.energy
        else "They cost no energy, and work without a suit.",
        "free": "Moving costs" if chart.dart.energy else "Moving and darts cost",
        "without_a_suit": without_a_suit(chart),
        "disruptor": f"costs {chart.disruptor.energy} energy and reaches {disruptor_reach} hexes",
    }
    charts |= {f"scenario_{n}": f"{scenario(n).briefing}\n\n**{scenario(n).objective}**" for n in SCENARIOS}
    rulings = {_FIRE_TABLE: ("These numbers are from the pack in use here.",)} if own_table else {}
    rulings |= {} if house_draws else {_DRAWS: (_NO_DRAWS,)}
    return [
        topic.model_copy(update={"house": rulings.get(topic.title, topic.house)})
        for topic in read_topics("ultra_warrior", charts)
    ]


def _weapons(chart: FireTable) -> str:
    return "\n".join(
        f"{WEAPON_EMOJI[weapon]} **{title}**: {price(chart, weapon)}, range {chart.reaches[weapon]}"
        for weapon, title in WEAPON_TITLES.items()
    )


def _fire_table(chart: FireTable) -> str:
    """One row per range, which keeps it narrow enough for a phone."""
    rows = ["Range" + "".join(f"{heading:>4}" for heading in _HEADINGS)]
    for band, (low, high) in enumerate(zip((-1, *chart.range_bands), chart.range_bands, strict=False)):
        needs = (line.to_hit[band] if band < len(line.to_hit) else "-" for line in chart.lines.values())
        rows.append(
            f"{high if high == low + 1 else f'{low + 1}-{high}':<5}" + "".join(f"{n:>4}" for n in needs)
        )
    odds = ", ".join(f"{needs} is {chance(needs):.0%}" for needs in range(12, 1, -1))
    return "```\n" + "\n".join(rows) + f"\n```\nAs chances: {odds}."


def _terrain_change() -> str:
    lines = []
    for weapon, title in WEAPON_TITLES.items():
        changes = [
            f"{was.title()} → {now.title()}" for (was, by), now in TERRAIN_CHANGE.items() if by is weapon
        ]
        if changes:
            lines.append(f"{WEAPON_EMOJI[weapon]} **{title}**: {', '.join(changes)}")
    return "\n".join(lines)
