"""When a table's time runs out, and pausing that. It depends on the table and the time alone."""

from collections.abc import Mapping

from bot.tables import lobby, notifying, turns
from bot.tables.table import Refusal, Status, Table
from bot.tables.timing import Awaited, Clock, Pause, PauseCause, Recess
from engine.core.contract import Seat
from engine.core.frozen import cached, replace

HOUR, DAY = 3600.0, 86400.0
ALLOWANCE = {Clock.LIVE: 90.0, Clock.SLOW: DAY}
"""For each decision."""
REMINDER = {Clock.LIVE: 30.0, Clock.SLOW: 4 * HOUR, Clock.NONE: DAY}
"""How long before the time runs out."""
MISSES_TO_FORFEIT = 3
IDLE_LIFE = 14 * DAY
LONGEST_RECESS = 30 * DAY
RESUME_NOTICE = DAY
"""How long the others have to come back, once one player asks to resume a pause that they all agreed to."""
_SKEW = 60.0
"""How far the clocks of two machines that share a database may be apart."""


def running(table: Table) -> Clock:
    """Somebody who plays alone keeps nobody waiting."""
    return table.timing.clock if len(table.people) > 1 else Clock.NONE


@cached
def deadlines(table: Table) -> Mapping[Seat, float]:
    waits = {} if table.timing.pause or table.timing.recess else table.timing.awaited
    return {seat: wait.since + limit for seat, wait in waits.items() if (limit := _limit(table, wait))}


def expiry(table: Table) -> float | None:
    """When a table that has no clock running ends, if nobody touches it."""
    if table.status in (Status.LOBBY, Status.OFFERED):
        return table.timing.active_at + lobby.life(table).seconds
    if table.status is not Status.PLAYING:
        return None
    # Of all that can pause a game, only a deleted channel never comes back.
    cause = table.pause_cause
    is_idle = cause is PauseCause.CHANNEL_DELETED if cause else running(table) is Clock.NONE
    idle_from = table.timing.recess.until if table.timing.recess else table.timing.active_at
    return table.venue.ends_at or (idle_from + IDLE_LIFE if is_idle else None)


@cached
def reminders(table: Table) -> Mapping[Seat, float]:
    """Silence is a fair answer where the game is only being patient, so that gets no reminder."""
    ends = deadlines(table)
    return {
        seat: end - REMINDER[running(table)]
        for seat, wait in table.timing.awaited.items()
        if not (wait.patience or table.timing.recess) and (end := ends.get(seat) or expiry(table))
    }


def next_deadline(table: Table) -> float | None:
    recess = table.timing.recess if table.status is Status.PLAYING else None
    times = (*deadlines(table).values(), expiry(table), recess.until if recess else None)
    return min(filter(None, times), default=None)


def is_due(table: Table, now: float) -> bool:
    deadline = next_deadline(table)
    return deadline is not None and deadline <= now


def venue_has_closed(table: Table, now: float) -> bool:
    """Its seed is then public, so no move may count."""
    return table.venue.ends_at is not None and is_due(table, now)


def timed_out(table: Table) -> frozenset[Seat]:
    """The seats that the clock made forfeit."""
    return frozenset(seat for seat, missed in table.timing.misses.items() if missed >= MISSES_TO_FORFEIT)


def needs_winding(table: Table, now: float) -> bool:
    """Its times lie in the future, because the host's clock has been put back."""
    return table.status is not Status.OVER and table.timing.active_at > now + _SKEW


def wind(table: Table, now: float) -> Table:
    """After any change. A prompt that was already open keeps its time, as does one that an undo reopens."""
    match, awaited, table = table.match, {}, notifying.keep_up(table)
    if match and match.undone and table.timing.answered:
        table = _after_undo(table, now)
    if match and table.status is Status.PLAYING:
        for seat, prompt in match.waiting_on.items():
            wait = table.timing.awaited.get(seat)
            if wait is None or wait.prompt != prompt or wait.since > now + _SKEW:
                wait = Awaited(
                    prompt, now, table.game.patience(match.view(seat)), notifying.grace(table, seat, now)
                )
            others = turns.sharers(table, seat)
            awaited[seat] = wait if others == wait.others else replace(wait, others=others)
    return table.with_timing(awaited=awaited, active_at=now)


def excuse(table: Table, downtime: float, back_at: float) -> Table:
    """Move every time on by as long as the bot has been down since the table was saved."""
    if downtime <= table.timing.downtime:
        return table
    return _postponed(table, downtime - table.timing.downtime, back_at).with_timing(downtime=downtime)


def can_pause(table: Table) -> bool:
    return table.status is Status.PLAYING and table.venue.can_be_lost


def pause(table: Table, cause: PauseCause, now: float) -> Table:
    return table.with_timing(pause=Pause(cause, table.timing.pause.since if table.timing.pause else now))


def resume(table: Table, now: float) -> Table:
    """The trouble may have begun before it was noticed, so everyone has at least a reminder's time left."""
    if table.timing.pause is None:
        return table
    return _restarted(table, table.timing.pause.since, now).with_timing(pause=None)


def begin_recess(table: Table, seat: Seat, now: float) -> Table:
    until = min(now + LONGEST_RECESS, table.deadline or now + LONGEST_RECESS)
    return replace(table, offer=None).with_timing(recess=Recess(seat, now, until))


def end_recess(table: Table, now: float) -> Table:
    recess = table.timing.recess
    return _restarted(table, recess.since, now).with_timing(recess=None) if recess else table


def change(table: Table, clock: Clock, seat: Seat, now: float) -> Table:
    """An open decision gets the whole of the new time, so that a shorter clock runs out on nobody."""
    timing = table.timing
    return replace(table, offer=None).with_timing(
        clock=clock,
        clock_changed=(seat, table.require_match().moves),
        awaited={of: replace(wait, since=now) for of, wait in timing.awaited.items()},
        answered=timing.answered and replace(timing.answered, since=now),
    )


def _restarted(table: Table, stopped_at: float, now: float) -> Table:
    table = _postponed(table, max(0, now - stopped_at), now)

    def with_notice(wait: Awaited) -> Awaited:
        may_be_used = max(0, (_limit(table, wait) or 0) - REMINDER[running(table)])
        return replace(wait, since=max(wait.since, now - may_be_used))

    return table.with_timing(awaited={seat: with_notice(wait) for seat, wait in table.timing.awaited.items()})


def _limit(table: Table, wait: Awaited) -> float | None:
    """Away from a live clock, a decision that several people share waits until one of them has seen it."""
    if wait.patience and wait.others and running(table) is not Clock.LIVE:
        return max(wait.patience, DAY)
    return wait.patience or ALLOWANCE.get(running(table))


def _postponed(table: Table, seconds: float, back_at: float) -> Table:
    """A wait that began during the lost time starts when that ended, at `back_at`, and no later."""

    def moved(time: float) -> float:
        return min(time + seconds, max(time, back_at))

    def later(wait: Awaited) -> Awaited:
        return replace(wait, since=moved(wait.since))

    return table.with_timing(
        awaited={seat: later(wait) for seat, wait in table.timing.awaited.items()},
        answered=table.timing.answered and later(table.timing.answered),
        active_at=moved(table.timing.active_at),
        pause=table.timing.pause and replace(table.timing.pause, since=moved(table.timing.pause.since)),
        recess=table.timing.recess and replace(table.timing.recess, since=moved(table.timing.recess.since)),
    )


def _after_undo(table: Table, now: float) -> Table:
    """A refusal is kinder than a miss that falls as the action comes back."""
    seat = table.require_match().last_seat
    if any(deadline <= now for awaited, deadline in deadlines(table).items() if awaited == seat):
        raise Refusal("The time for that decision has run out since, so your action stands.")
    return table.with_timing(answered=None)
