"""Who is here, who is set and who shoots, with no socket and no clock."""

import pytest

from craps_tui.network.room import HOST, LONGEST_NAME, SEAT_COUNT, Room

ANN, BOB = 1, 2


def room_of(*guests, pace=15):
    room = Room((None,) * SEAT_COUNT, pace).with_player(HOST, "Hal", "", 0)
    for at, name in enumerate(guests, 1):
        room = room.with_player(at, name, f"secret {at}", 0)
    return room


def test_the_dice_go_as_soon_as_everyone_is_set():
    room = room_of("Ann").with_ready_status(HOST, True, 1)
    assert (room.waiting_for, room.is_time_to_roll(1)) == ([ANN], False)
    assert room.with_ready_status(ANN, True, 2).is_time_to_roll(2)


def test_they_go_without_the_others_the_pace_after_the_shooter_is_set():
    room = room_of("Ann").with_ready_status(HOST, True, 4)
    assert (room.is_time_to_roll(18.9), room.is_time_to_roll(19)) == (False, True)


def test_saying_so_again_does_not_restart_the_count_and_taking_it_back_stops_it():
    room = room_of("Ann").with_ready_status(HOST, True, 4)
    assert room.with_ready_status(HOST, True, 10).auto_roll_time == 19
    assert room.with_ready_status(HOST, False, 10).auto_roll_time is None


@pytest.mark.parametrize("who", [HOST, ANN])
def test_with_no_pace_the_table_waits_for_ever(who):
    room = room_of("Ann", pace=0).with_ready_status(who, True, 0)
    assert (room.auto_roll_time, room.shooter_change_time, room.is_time_to_roll(10**9)) == (None, None, False)


def test_the_dice_move_on_twice_the_pace_after_someone_began_to_wait():
    room = room_of("Ann", "Bob")
    assert room.shooter_change_time is None
    room = room.with_ready_status(BOB, True, 100).with_ready_status(ANN, True, 110)
    assert (room.shooter_change_time, room.auto_roll_time) == (130, None)


def test_a_new_shooter_gets_the_whole_of_either_wait():
    room = room_of("Ann", "Bob").with_ready_status(BOB, True, 0).with_next_shooter(30)
    assert (room.shooter, room.shooter_change_time) == (ANN, 60)
    assert room.with_next_shooter(60).auto_roll_time == 75


def test_a_roll_leaves_no_one_set_and_the_dice_where_they_were():
    room = room_of("Ann").with_ready_status(HOST, True, 0).with_ready_status(ANN, True, 0).after_roll(False, 1)
    assert (room.waiting_for, room.shooter) == ([HOST, ANN], HOST)


def test_the_dice_go_round_at_each_seven_out_past_those_who_are_away():
    room = room_of("Ann", "Bob", "Cy").without(BOB, 0, keeps_seat=True)
    assert [(room := room.after_roll(True, 0)).shooter for _ in range(4)] == [1, 3, 0, 1]


def test_a_shooter_who_drops_loses_the_dice_and_is_not_waited_for():
    room = room_of("Ann", "Bob").with_next_shooter(0).without(ANN, 1, keeps_seat=True)
    assert (room.shooter, room.waiting_for) == (BOB, [HOST, BOB])


def test_one_who_comes_back_is_no_longer_set():
    room = room_of("Ann").with_ready_status(ANN, True, 0).with_player(ANN, "Ann", "secret 1", 1)
    assert (room.waiting_for, room.seats[ANN].name) == ([HOST, ANN], "Ann")


def test_a_place_is_kept_for_its_secret_until_it_is_freed():
    room = room_of("Ann", "Bob", "Cy").without(BOB, 0, keeps_seat=True)
    assert [room.seat_for_token(secret) for secret in ("secret 2", "a fifth", "")] == [BOB, None, None]
    assert room.without(BOB, 0, keeps_seat=False).seat_for_token("a fifth") == BOB


def test_two_names_alike_are_told_apart_and_no_one_is_you():
    assert [each.name for each in room_of("hal", "HAL", "You").seats] == ["Hal", "hal 2", "HAL 3", "You 2"]


def test_a_name_that_is_told_apart_still_fits():
    name = "n" * LONGEST_NAME
    assert room_of(name, name).seats[BOB].name == "n" * (LONGEST_NAME - 2) + " 2"
