import io
from functools import cache

from PIL import Image

from bot.pictures import cache as parts
from bot.screens.lancer.map import map_picture, warm_up
from engine.core.hexes import Hex
from engine.core.simulation import play_out
from engine.lancer.game import LANCER
from engine.lancer.options import Options


@cache
def moments():
    found, events = [], ()
    for match, move in play_out(LANCER, Options(mission="skirmish"), ["easy", "easy"], "map"):
        events = (*events, *move.events)
        if match.view(None).field.turn:
            found.append((match.view(None), events, move))
    return found


def test_the_strip_and_the_tokens_show_the_units_own_numbers():
    for view, events, _ in moments():
        drawing, unit = map_picture(view, events).drawing, view.field.units[view.field.turn.unit]
        if view.field.prompt and view.field.prompt.seat != view.field.house:
            unit = view.unit(view.field.prompt.unit)
        if not view.field.result:
            strip = drawing.strip
            assert (strip.hp[0], strip.heat[0], strip.structure[0]) == (unit.hp, unit.heat, unit.structure)
        assert {
            token.letter: (token.spaces, token.health[0]) for token in drawing.tokens if token.letter
        } == {each.id: (each.spaces, each.hp) for each in view.field.present() if each.is_character}


def test_a_move_leaves_a_trail_and_an_attack_a_shot():
    seen = set()
    for view, events, move in moments():
        drawing = map_picture(view, events).drawing
        match [event for event in move.events if event.type in ("moved", "attacked", "did")]:
            case [event] if event.type == "moved":
                assert (event.origin, event.hex) in [trail.hexes[-2:] for trail in drawing.trails]
                seen.add(event.type)
            case [event] if event.type == "attacked":
                assert (drawing.shot.target, drawing.shot.hit) == (event.hex, event.hit)
                seen.add(event.type)
    assert seen == {"moved", "attacked"}


def test_destinations_are_numbered_in_the_picture_and_in_its_alt_text():
    view, events, _ = moments()[0]
    one, other = (map_picture(view, events, destinations=[Hex(4, 4), Hex(5, 8)][::way]) for way in (1, -1))
    assert one.drawing.png() != other.drawing.png()
    assert "Destination 1 is 0404. Destination 2 is 0508." in one.alt_text
    assert Image.open(io.BytesIO(one.drawing.png())).size == (800, 608)


def test_warming_up_leaves_less_for_the_first_map_to_draw():
    def newly_drawn():
        before = len(parts.SPRITES)
        map_picture(*moments()[0][:2]).drawing.png()
        return len(parts.SPRITES) - before

    parts.clear()
    cold = newly_drawn()
    parts.clear()
    warm_up()
    assert newly_drawn() < cold / 2
