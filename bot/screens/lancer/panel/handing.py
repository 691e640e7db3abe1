"""The controls that change a game master's orders: playing a proposal, and handing enemies to the bot."""

from discord import ButtonStyle

from bot.screens.contract import UNKNOWN_CONTROL
from bot.screens.lancer import labels
from bot.screens.lancer.labels import LancerScene
from bot.screens.lancer.mech_sheet import HABIT_FEATURE
from bot.screens.refs import feature_ref
from bot.screens.screen import Button, Option
from bot.screens.text import listed
from bot.tables.table import Refusal
from engine.lancer.orders import MasterOrders
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Habit, Kind, Reaction

BOT = "🤖"


def orders_of(scene: LancerScene) -> MasterOrders:
    assert isinstance(scene.orders, MasterOrders)
    return scene.orders


def revised(scene: LancerScene, argument: str) -> MasterOrders:
    view, field, orders = scene.view, scene.view.field, orders_of(scene)
    if scene.seat != field.house:
        raise Refusal("That is for the game master who runs the enemy.")
    match argument.split("/"):
        case ["play", moves]:
            # An edit can change the proposal and leave the decision open, so the prompt does not guard this.
            if moves != str(scene.moves) or not orders.on_offer(view):
                raise Refusal("The fight changed just as you pressed, so nothing was played. Read it again.")
            return orders.accepting(view)
        case ["give" | "keep" as change, unit]:
            others = tuple(each for each in orders.units if each != (field.stage, unit))
            return orders.changed(units=(*others, (field.stage, unit)) if change == "give" else others)
        case ["round", stage, number]:
            if (stage, number) != (str(field.stage), str(field.round)):
                raise Refusal("That round is over, so nothing was handed to me.")
            return orders.changed(round=(field.stage, field.round))
        case ["side"] if _a_person_plays(scene):
            return orders.left_to_computer()
        case ["back"]:
            return orders.taken_back()
        case ["proposes" | "asks_about_reactions" as setting, wanted]:
            return orders.changed(**{setting: wanted == "on"})
    raise Refusal(UNKNOWN_CONTROL)


def play_button(scene: LancerScene, label: str, style: ButtonStyle = ButtonStyle.primary) -> Button:
    return Button(label, scene.order(f"play/{scene.moves}", once=True), style)


def back_button(scene: LancerScene) -> list[Button]:
    is_handed = orders_of(scene).runs_everyone(scene.view)
    return [Button("Take the enemy back", scene.order("back"), ButtonStyle.primary)] * is_handed


def for_unit(scene: LancerScene, unit: Unit) -> list[Button]:
    orders, view = orders_of(scene), scene.view
    if unit.seat != scene.seat or unit.kind is not Kind.NPC or orders.runs_everyone(view):
        return []
    if orders.runs(view, unit.id):
        return [Button("Take it back", scene.order(f"keep/{unit.id}"))]
    return [Button("Hand it to the bot", scene.order(f"give/{unit.id}"))]


def options(scene: LancerScene) -> list[Option]:
    field, orders, found = scene.view.field, orders_of(scene), []
    if field.round and not orders.runs_everyone(scene.view):
        this_round = scene.order(f"round/{field.stage}/{field.round}")
        found.append(
            Option("Hand this round to the bot", this_round, "You run the enemy again next round", BOT)
        )
    if not orders.whole_side and _a_person_plays(scene):
        side = scene.order("side")
        found.append(
            Option("Hand the whole side to the bot", side, "You keep the tools, and can take it back", BOT)
        )
    if handed := [
        unit for stage, unit in orders.units if stage == field.stage and not field.units[unit].fate
    ]:
        names = listed([labels.label(field, unit) for unit in handed])[:100]
        found.append(Option("Take every unit back", scene.order("back"), names, "🎭"))
    return found


def settings(scene: LancerScene) -> list[Option]:
    orders = orders_of(scene)
    enemies = (unit for unit in scene.view.field.units.values() if unit.kind is Kind.NPC)
    habit = Habit.ALWAYS if any(unit.overwatch is Habit.ASK for unit in enemies) else Habit.ASK
    overwatch = feature_ref(HABIT_FEATURE, Reaction.OVERWATCH, habit, table_id=scene.table_id)
    choices = [
        ("Stop proposing turns", scene.order("proposes/off"), "You get each enemy's own controls")
        if orders.proposes
        else ("Propose turns again", scene.order("proposes/on"), "One press then plays a whole turn"),
        ("Ask me before an Overwatch", overwatch, "The wait shows the players that they are in its Threat")
        if habit is Habit.ASK
        else ("Take each Overwatch for me", overwatch, "With the hardest-hitting weapon"),
        ("Answer other questions for me", scene.order("asks_about_reactions/off"), "Those in a player's turn")
        if orders.asks_about_reactions
        else (
            "Ask me other questions",
            scene.order("asks_about_reactions/on"),
            "Such as an enemy's System Trauma",
        ),
    ]
    return [Option(*choice, "⚙️") for choice in choices]


def _a_person_plays(scene: LancerScene) -> bool:
    """Against computers alone, the bot would play the whole mission at one press."""
    field = scene.view.field
    return bool(set(range(len(field.sides))) - {*scene.computers, *field.forfeited, field.house})
