import dataclasses

import pytest

from engine.core.frozen import cached, replace


@dataclasses.dataclass(frozen=True)
class Ship:
    hull: int
    name: str = "Kestrel"


def test_a_copy_is_what_the_standard_library_would_make():
    ship = Ship(3)
    assert replace(ship, hull=2) == dataclasses.replace(ship, hull=2)
    assert ship == Ship(3)


def test_a_value_with_slots_is_copied_too():
    @dataclasses.dataclass(slots=True)
    class Mech:
        hp: int
        heat: int

    mech = Mech(10, 0)
    assert (replace(mech, heat=2), mech) == (Mech(10, 2), Mech(10, 0))
    with pytest.raises(AttributeError, match="haet"):
        replace(mech, haet=2)


def test_a_change_to_no_field_is_refused():
    with pytest.raises(TypeError, match="Ship has no field hul"):
        replace(Ship(3), hul=2)


def test_a_cached_result_is_worked_out_once_and_is_not_passed_on_to_a_copy():
    asked = []

    @cached
    def is_wrecked(ship):
        asked.append(ship.hull)
        return ship.hull == 0

    ship = Ship(3)
    assert [is_wrecked(ship), is_wrecked(ship), is_wrecked(replace(ship, hull=0))] == [False, False, True]
    assert asked == [3, 0]
    assert ship == Ship(3)
