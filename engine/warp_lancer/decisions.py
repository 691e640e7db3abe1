"""Hands each action to its rule."""

from engine.core.contract import IllegalAction, Resign
from engine.warp_lancer import actions as do
from engine.warp_lancer import battle, stores, upkeep, voyage
from engine.warp_lancer.events import OrdersChanged
from engine.warp_lancer.legality import refusal
from engine.warp_lancer.play import Play, RunOver
from engine.warp_lancer.state import Ending, Phase


def decide(play: Play, action: do.Action) -> None:
    """Carry the action out, and run on until the player must decide again or the run is over."""
    run = play.run
    if reason := refusal(run, action):
        raise IllegalAction(reason)
    run.acts += 1
    try:
        _carry_out(play, action)
        while run.battle and not run.battle.targets():
            battle.win_battle(play)
            voyage.begin_upkeep(play)
    except RunOver as over:
        play.end(over.ending)


def _carry_out(play: Play, action: do.Action) -> None:
    run = play.run
    match action:
        case do.Fire():
            battle.fire(play, action.weapon, action.target, action.dice)
        case do.CeaseFire():
            run.phase = Phase.REASSIGN
        case do.Power():
            upkeep.assign(play, {action.card: action.crystals})
        case do.EndTurn():
            battle.end_turn(play)
        case do.Stay():
            battle.your_turn(play)
        case do.Flee():
            battle.flee(play)
            voyage.discard_beacon(play)
            voyage.travel_on(play)
        case do.Proceed() if run.store:
            stores.leave_store(play)
            voyage.begin_upkeep(play)
        case do.Proceed():
            upkeep.end_upkeep(play, saving=bool(action.saving))
            voyage.travel_on(play)
        case do.Engage():
            voyage.pass_distant(play)
            voyage.engage(play)
        case do.Bribe():
            voyage.pass_distant(play)
            voyage.bribe(play)
        case do.Warp():
            voyage.warp(play)
        case do.Jump():
            voyage.jump(play, action.sector)
        case do.Adjust():
            voyage.settle_explore(play, action.result)
        case do.Accept() if run.store:
            stores.take_bonus(play)
        case do.Accept() | do.Decline():
            voyage.answer_offer(play, isinstance(action, do.Accept))
        case do.PickLoot():
            stores.pick_loot(play, action.card, action.count)
        case do.PickSupply():
            stores.pick_supply(play, action.supply, action.lots)
        case do.Checkout():
            stores.checkout(play)
        case do.Sell():
            stores.sell(play, action.card)
        case do.SellMissiles():
            stores.sell_missiles(play, action.pairs)
        case do.Convert():
            upkeep.convert(play, action.crystals)
        case do.Install():
            upkeep.install(play, action.card, action.replacing)
        case do.Uninstall():
            upkeep.uninstall(play, action.card)
        case do.UseLayout():
            upkeep.use_layout(play, action.layout)
        case do.SaveLayout():
            upkeep.save_layout(play, action.layout)
        case do.ForgetBattleLayout():
            upkeep.forget_battle_layout(play)
        case do.SetOrders():
            run.orders = run.orders.model_copy(update=action.model_dump(exclude={"type"}, exclude_none=True))
            play.tell(OrdersChanged(orders=run.orders))
        case Resign():
            raise RunOver(Ending.RESIGNED)
