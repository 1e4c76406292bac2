"""The one table of numbers that could not be confirmed against the book. A scenario overrides any under `numbers`."""

from typing import Annotated

from pydantic import Field

from wartable.kit import AsTyped, Model

MOST_TRAIT = 30
MOST_RANGE = 10_000
MOST_STUNT_DICE = 3

Small = Annotated[int, Field(ge=0, le=MOST_TRAIT), AsTyped]
Positive = Annotated[int, Field(ge=1, le=MOST_TRAIT), AsTyped]
Shift = Annotated[int, Field(ge=-10, le=10), AsTyped]
Range = Annotated[int, Field(ge=1, le=MOST_RANGE), AsTyped]
Pace = Annotated[int, Field(ge=1, le=1000), AsTyped]


class Numbers(Model):
    magnitude_growth: Annotated[int, Field(ge=2, le=10), AsTyped] = Field(
        2, description="Past 10,000 members, each dot holds this many times the last."
    )
    health: Positive = Field(7, description="A character's health levels.")
    unit_track: Small = Field(0, description="Health levels in each dot of a unit; 0 for as many as its commander has.")

    past_range: Small = Field(1, description="Successes that a missile loses past its range.")
    past_twice_range: Small = Field(2, description="Successes that it loses past twice its range.")
    reach: Positive = Field(3, description="A missile reaches this many times its range.")
    snipe_divisor: Positive = Field(2, description="A snipe loses Drill or Magnitude, divided by this.")

    move: Small = Field(2, description="A unit's Move.")
    charge_move: Small = Field(6, description="Added to Move in a charge.")
    alone_move: Pace = Field(100, description="Yards a tick for each point of Move, alone.")
    unordered_move: Pace = Field(30, description="The same, unordered.")
    skirmish_move: Pace = Field(100, description="The same, in skirmish formation.")
    relaxed_move: Pace = Field(70, description="The same, in relaxed formation.")
    close_move: Pace = Field(40, description="The same, in close formation.")

    skirmish_drill: Small = Field(1, description="Least Drill for skirmish formation.")
    relaxed_drill: Small = Field(1, description="Least Drill for relaxed formation.")
    close_drill: Small = Field(2, description="Least Drill for close formation.")
    skirmish_cover: Small = Field(3, description="DV against missiles in skirmish formation.")
    relaxed_cover: Small = Field(2, description="DV against missiles in relaxed formation.")
    close_rating_times: Positive = Field(2, description="Close formation multiplies the close rating by this.")
    against_skirmish: Positive = Field(2, description="Multiplies Magnitude in close combat against skirmishers.")
    close_against_skirmish: Positive = Field(3, description="The same, for an attacker in close formation.")
    missiles_against_close: Positive = Field(2, description="Multiplies Magnitude in shooting at close formation.")

    disengage_difficulty: Small = Field(3, description="Added to the enemy's Drill, to disengage.")
    split_speed: Positive = Field(3, description="Speed of Split.")
    split_dv: Small = Field(1, description="DV penalty of Split.")
    merge_speed: Positive = Field(3, description="Speed of Merge.")
    merge_dv: Small = Field(1, description="DV penalty of Merge.")
    rally_speed: Positive = Field(4, description="Speed of Rally.")
    rally_dv: Small = Field(1, description="DV penalty of Rally.")

    fatigue_engaged: Shift = Field(2, description="Exhaustion difficulty while engaged.")
    fatigue_charging: Shift = Field(1, description="Exhaustion difficulty in a charge.")
    fatigue_good_morale: Shift = Field(-1, description="Exhaustion difficulty at Morale 3 or 4.")
    fatigue_high_morale: Shift = Field(-2, description="Exhaustion difficulty at Morale 5 or more.")
    exhausted_dice: Small = Field(2, description="Dice lost at Endurance 0.")

    rout_difficulty: Small = Field(1, description="A rout check's difficulty before modifiers.")
    unordered_rout: Shift = Field(2, description="Rout difficulty when unordered.")
    skirmish_rout: Shift = Field(2, description="Rout difficulty in skirmish formation.")
    relaxed_rout: Shift = Field(0, description="Rout difficulty in relaxed formation.")
    close_rout: Shift = Field(-2, description="Rout difficulty in close formation.")
    rout_damage: Shift = Field(0, description="Rout difficulty on losing a dot to damage.")
    rout_missiles: Shift = Field(0, description="Rout difficulty at an enemy's first missiles.")
    rout_spell: Shift = Field(1, description="Rout difficulty for each circle of a spell.")
    rout_engaged: Shift = Field(0, description="Rout difficulty on becoming engaged.")
    rout_larger: Shift = Field(1, description="The same, with an enemy of more Magnitude.")
    rout_far_larger: Shift = Field(2, description="The same, with an enemy of 3 more Magnitude.")
    rout_disengaging: Shift = Field(2, description="Rout difficulty on disengaging.")
    rout_duel_refused: Shift = Field(0, description="Rout difficulty when a hero refuses a duel.")

    motes_a_die: Small = Field(1, description="What each added die costs, if the Charm gives no cost.")
    motes_a_success: Small = Field(2, description="What each added success costs, likewise.")
    motes_reroll: Small = Field(4, description="What a reroll costs, likewise.")
    motes_perfect: Small = Field(4, description="What a perfect defence costs, likewise.")
