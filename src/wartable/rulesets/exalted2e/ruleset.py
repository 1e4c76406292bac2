"""The ruleset, as the rest of Wartable sees it."""

from wartable.kit import Ruleset, strengths_of
from wartable.rulesets.exalted2e.model.orders import AnyOrder, SetAnswer
from wartable.rulesets.exalted2e.model.scenario import Company, Spec
from wartable.rulesets.exalted2e.model.state import Battlefield
from wartable.rulesets.exalted2e.prepare import muster
from wartable.rulesets.exalted2e.prepare.campaign import CAMPAIGNING
from wartable.rulesets.exalted2e.prepare.deploy import deploy
from wartable.rulesets.exalted2e.prepare.faults import faults, places_beyond
from wartable.rulesets.exalted2e.prepare.muster import MUSTER
from wartable.rulesets.exalted2e.rules import actions, listing, odds, overrides
from wartable.rulesets.exalted2e.rules.charms import stunts, using
from wartable.rulesets.exalted2e.rules.time import join_war, ticks, victory
from wartable.rulesets.exalted2e.tactics.cunning import CUNNING
from wartable.rulesets.exalted2e.tactics.steady import answer, steady
from wartable.rulesets.exalted2e.tactics.what_ifs import what_ifs
from wartable.rulesets.exalted2e.view.board import board
from wartable.rulesets.exalted2e.view.stage import scene
from wartable.rulesets.exalted2e.view.standings import standings, unit_standings, units

RULESET: Ruleset[Spec, Company, Battlefield, AnyOrder] = Ruleset(
    name="exalted2e",
    title="Exalted 2e mass combat",
    clock="tick",
    round_length=6,  # long enough for every unit to act
    harm="health levels",
    spec_type=Spec,
    unit_type=Company,
    state_type=Battlefield,
    order_type=AnyOrder,
    package=__package__,
    listed_at=3,
    faults=faults,
    place_faults=lambda state, places: places_beyond(state.edges, places),
    muster=MUSTER,
    campaigning=CAMPAIGNING,
    deploy=deploy,
    begin=ticks.begin,
    defeat=victory.defeat,
    run_on=ticks.run_on,
    orders=listing.orders,
    check=actions.check,
    apply=actions.apply,
    actor_of=actions.actor_of,
    out_of_turn=lambda state: (SetAnswer,),
    units=units,
    board=board,
    scene=scene,
    standings=standings,
    strengths=lambda state: strengths_of(unit_standings(state)),
    dials=overrides.dials,
    bring_in=muster.bring_in,
    remove=overrides.remove,
    settle=overrides.settle,
    arrive=join_war.arrive,
    withdraw=join_war.withdraw,
    ignored=using.ignored,
    award=stunts.STUNT,
    assumptions=stunts.assumptions,
    plain_attack=odds.plain_attack,
    attack_alone=odds.attack_alone,
    top_speed=odds.top_speed,
    steady=steady,
    steady_among=lambda state, names: steady(state),  # the clock picks the unit, and never the side
    answer=answer,
    what_ifs=what_ifs,
    cunning=CUNNING,
)
