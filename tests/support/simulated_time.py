"""Makes a test on SimCord give the same result on a busy machine as on an idle one.

SimCord has one setting for two things: how long the bot may take to finish its work, and how far ahead a
timer may be for the test to wait for it. It also rings any timer once that much real time has passed. Here
the bot gets ample time, and a distant timer rings only when the test moves the clock.
"""

import simcord

LONGEST_STEP = 180
"""Real seconds after which the bot is taken to be stuck."""
NEAR = 8
"""A step waits for the timers that are due within this many seconds. The first retry comes after 10."""


def install():
    set_up, schedule = simcord.Env.__init__, simcord.Env._schedule_timer

    def set_up_patiently(env, *arguments, **options):
        set_up(env, *arguments, **options | {"settle_timeout": LONGEST_STEP})

    def schedule_if_near(env, timer, *rest):
        if timer.when - env._virtual_time <= NEAR:
            schedule(env, timer, *rest)

    simcord.Env.__init__, simcord.Env._schedule_timer = set_up_patiently, schedule_if_near
