"""The builder's steps about the pilot: level, licences, skills, talents, core bonuses and what they carry."""

from collections.abc import Sequence
from functools import cache

from bot.screens.lancer import labels, refits
from bot.screens.lancer.builder.menus import Entry, Menu, Offer, Page, entry, held_offers, list_offers
from bot.screens.text import counted, joined, listed
from engine.lancer.content.assembly import parts_of
from engine.lancer.content.builds import MOST_SKILL, Build, Held
from engine.lancer.content.items import Slot
from engine.lancer.content.legality import MOST_RANK, NUMERALS, OPEN_TO_ALL, Budget, budgets, ranks_with
from engine.lancer.content.parts import LEVELS, Part
from engine.lancer.content.refitting import carried
from engine.lancer.content.supplements import official
from engine.lancer.options import tier_of
from engine.lancer.vocabulary import Skill

_SKILL_GAINS = {
    Skill.HULL: ("+2 HP", "+1 repair"),
    Skill.AGILITY: ("+1 Evasion", "+1 Speed"),
    Skill.SYSTEMS: ("+1 E-Defense and Tech Attack", "+1 SP"),
    Skill.ENGINEERING: ("+1 Heat Cap", "+1 Limited use"),
}
"""For each point, and for each two."""


def _left(budget: Budget, noun: str) -> str:
    return f"**{budget.left}** of {counted(budget.most, noun)} left."


def level(build: Build) -> Page:
    def gives(number: int) -> str:
        most = {name: each.most for name, each in budgets(build.model_copy(update={"level": number})).items()}
        return joined(
            f"Tier {tier_of(number)}",
            counted(most["licences"], "licence rank"),
            counted(most["talents"], "talent rank"),
            counted(most["core_bonuses"], "core bonus", "core bonuses"),
        )

    offers = [Offer(f"Level {n}", "level", str(n), gives(n), n == build.level) for n in LEVELS]
    return Page(
        "Each level gives a licence rank, a skill point and a talent rank, and every third a core bonus. "
        "Level 0 is quickest to build and to learn.",
        menus=[Menu(f"Level: {build.level}", offers)],
    )


@cache
def _unlocked(licence: str, rank: int) -> str:
    frames = [
        f"{frame.name} frame"
        for key, frame in official().frames.items()
        if (frame.variant_of or key, frame.licence_rank) == (licence, rank)
    ]
    gear = [p.name for p in official().by_id().values() if (p.licence, p.licence_rank) == (licence, rank)]
    return ", ".join(frames + gear)


def licences(build: Build) -> Page:
    frames, budget = official().frames, budgets(build)["licences"]

    def offer(key: str) -> Offer:
        rank = build.licences.get(key, 0) + 1
        label = f"{frames[key].name} {NUMERALS[rank]} ({frames[key].source})"
        return Offer(label, "licences", f"{key}={rank}", _unlocked(key, rank))

    makers = list(dict.fromkeys(frame.source for frame in frames.values() if frame.has_a_licence))
    halves = makers[: len(makers) // 2], makers[len(makers) // 2 :]
    open_ = sorted(
        (key for key in frames if frames[key].has_a_licence and build.licences.get(key, 0) < MOST_RANK),
        key=lambda key: key not in build.licences,
    )
    menus = [
        Menu(
            f"Add from {listed(half, 'or')}…",
            [offer(key) for key in open_ if frames[key].source in half],
            True,
        )
        for half in halves
        if budget.left
    ]
    held = [(f"{frames[key].name} {NUMERALS[rank]}", key, rank) for key, rank in build.licences.items()]
    lower = [
        Offer(
            f"Give up {name}", "licences", f"{key}={rank - 1}", _unlocked(key, rank), True, [f"{key}.{rank}"]
        )
        for name, key, rank in held
    ]
    return Page(
        f"{_left(budget, 'rank')} Each gives gear, and rank II gives the frame.",
        [Entry(f"{key}.{rank}", name, _unlocked(key, rank)) for name, key, rank in held],
        [*menus, Menu("Give up a rank…", lower)],
    )


def skills(build: Build) -> Page:
    budget, now = budgets(build)["skills"], dict(zip(Skill, build.skills, strict=True))
    offers = [
        Offer(f"{skill.title()} {points}", "skill", f"{skill}={points}", f"Now {now[skill]}")
        for skill in Skill
        for points in range(min(MOST_SKILL, budget.most) + 1)
        if points != now[skill]
    ]
    return Page(
        f"{_left(budget, 'point')} To move points, tick the new number of both skills.",
        [
            Entry(skill, f"{skill.title()} {now[skill]}", f"{each} a point, {pair} for two")
            for skill, (each, pair) in _SKILL_GAINS.items()
        ],
        [Menu("Set skills…", offers, several=True)],
    )


def talents(build: Build) -> Page:
    known, budget = official().talents, budgets(build)["talents"]

    def offer(key: str, rank: int, new_rank: int) -> Offer:
        part, is_held = known[key].ranks[rank - 1], new_rank < rank
        label = labels.marked(f"{'Give up ' * is_held}{known[key].name} {NUMERALS[rank]}", part)
        return Offer(label, "talents", f"{key}={new_rank}", labels.about(part), is_held, [f"{key}.{rank}"])

    keys = sorted(known, key=lambda key: known[key].name)
    menus = []
    for half in (keys[: len(keys) // 2], keys[len(keys) // 2 :]) if budget.left else ():
        ranks = {
            key: build.talents.get(key, 0) + 1
            for key in sorted(half, key=lambda key: key not in build.talents)
        }
        offers = [offer(key, rank, rank) for key, rank in ranks.items() if rank <= len(known[key].ranks)]
        menus.append(
            Menu(
                f"Learn a talent, {known[half[0]].name[0]} to {known[half[-1]].name[0]}…",
                offers,
                several=True,
            )
        )
    return Page(
        _left(budget, "rank"),
        [entry(f"{key}.{rank}", known[key].ranks[rank - 1]) for key, rank in build.talents.items()],
        [
            *menus,
            Menu("Give up a rank…", [offer(key, rank, rank - 1) for key, rank in build.talents.items()]),
        ],
    )


def core_bonuses(build: Build) -> Page:
    known, budget = official().core_bonuses, budgets(build)["core_bonuses"]
    offers = [
        Offer(labels.marked(f"{part.name} ({part.source})", part), "cb", refits.FIT + key, labels.about(part))
        for key, part in known.items()
        if key not in build.core_bonuses
        and not part.fitting.exotic
        and (part.source == OPEN_TO_ALL or ranks_with(build, part.source))
    ]
    held = [(key, known[key]) for key in build.core_bonuses]
    lower = [
        Offer(f"Give up {p.name}", "cb", refits.TAKE_OFF + key, labels.about(p), True, [key])
        for key, p in held
    ]
    return Page(
        f"**{budget.left}** of {budget.most} left. Each takes 3 ranks with its maker, unless that is GMS.",
        [entry(key, part) for key, part in held],
        [Menu("Take a core bonus…", offers * bool(budget.left)), Menu("Give one up…", lower)],
    )


def _shelf(slot: Slot) -> dict[str, Part]:
    return {
        key: part
        for key, part in official().pilot_gear.items()
        if part.slot is slot and not part.fitting.exotic
    }


def pilot(build: Build) -> Page:
    suits, arms = carried(build, Slot.SUIT), carried(build, Slot.WEAPON)
    places: Sequence[tuple[str, Slot, Sequence[Held]]] = (
        ("Hardsuit", Slot.SUIT, suits),
        ("Weapon", Slot.WEAPON, arms),
        ("Second weapon", Slot.WEAPON, arms[1:]),
    )
    menus = []
    for number, (title, slot, held) in enumerate(places[: 3 if arms else 2]):
        now = held[0] if held else None
        offers = list(held_offers(f"pilot{number}", _shelf(slot), now, "None"))
        menus.append(Menu(f"{title}: {official().pilot_gear[now.id].name if now else 'none'}", offers))
    worn = [piece for piece in parts_of(build).pilot_gear if piece.part.slot is not Slot.GEAR]
    return Page("In case you have to get out.", [entry(piece.id, piece.part) for piece in worn], menus)


def kit(build: Build) -> Page:
    shelf, keys = _shelf(Slot.GEAR), [held.id for held in carried(build, Slot.GEAR)]
    useful_first = dict(sorted(shelf.items(), key=lambda pair: pair[1].narrative))
    return Page(
        f"Your pilot carries {len(keys)} of up to 3 pieces.",
        [entry(key, shelf[key]) for key in keys],
        [Menu("Take or leave gear…", list(list_offers("kit", useful_first, keys)), several=True)],
    )
