"""The table of contents."""

from wartable.kit import Ruleset
from wartable.rulesets.foray5e.model.orders import AnyOrder
from wartable.rulesets.foray5e.model.scenario import Spec, UnitCardSpec
from wartable.rulesets.foray5e.model.state import Battlefield
from wartable.rulesets.foray5e.prepare import muster
from wartable.rulesets.foray5e.prepare.campaign import CAMPAIGNING
from wartable.rulesets.foray5e.prepare.deploy import deploy
from wartable.rulesets.foray5e.prepare.faults import faults
from wartable.rulesets.foray5e.prepare.muster import MUSTER
from wartable.rulesets.foray5e.rules import actions, listing, odds, overrides, reserves, rounds, victory
from wartable.rulesets.foray5e.rules.foray.actions import out_of_turn
from wartable.rulesets.foray5e.rules.foray.opening import habits_in
from wartable.rulesets.foray5e.tactics import at_once
from wartable.rulesets.foray5e.tactics.cunning import CUNNING
from wartable.rulesets.foray5e.tactics.ignored import ignored
from wartable.rulesets.foray5e.tactics.steady import steady, steady_among
from wartable.rulesets.foray5e.tactics.what_ifs import what_ifs
from wartable.rulesets.foray5e.view import standings
from wartable.rulesets.foray5e.view.board import board
from wartable.rulesets.foray5e.view.stage import scene

RULESET: Ruleset[Spec, UnitCardSpec, Battlefield, AnyOrder] = Ruleset(
    name="foray5e",
    title="5e warfare with Heroic Forays",
    clock="round",
    harm="casualties",
    spec_type=Spec,
    unit_type=UnitCardSpec,
    state_type=Battlefield,
    order_type=AnyOrder,
    package=__package__,
    listed_at=1,
    faults=faults,
    muster=MUSTER,
    campaigning=CAMPAIGNING,
    deploy=deploy,
    begin=rounds.begin,
    defeat=victory.defeat,
    run_on=at_once.run_on,
    orders=listing.orders,
    orders_of=listing.orders_of,
    check=actions.check,
    apply=actions.apply,
    actor_of=actions.actor_of,
    out_of_turn=out_of_turn,
    habits_in=habits_in,
    units=standings.units,
    board=board,
    scene=scene,
    standings=standings.standings,
    strengths=standings.strengths,
    dials=overrides.dials,
    bring_in=muster.bring_in,
    bring_in_hero=muster.bring_in_hero,
    remove=overrides.remove,
    settle=overrides.settle,
    arrive=reserves.arrive,
    withdraw=reserves.withdraw,
    bit_parts=standings.commanders,
    plain_attack=odds.plain_attack,
    attack_alone=odds.attack_alone,
    other_attacks=odds.other_attacks,
    steady=steady,
    steady_among=steady_among,
    cunning=CUNNING,
    what_ifs=what_ifs,
    ignored=ignored,
)
