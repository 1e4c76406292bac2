"""The ruleset, as the rest of Wartable sees it."""

from wartable.core.ruleset import Ruleset
from wartable.rulesets.exalted2e import actions, overrides, tactics, views
from wartable.rulesets.exalted2e.board import board
from wartable.rulesets.exalted2e.clock import begin
from wartable.rulesets.exalted2e.deploy import deploy
from wartable.rulesets.exalted2e.faults import faults
from wartable.rulesets.exalted2e.forbidden import check
from wartable.rulesets.exalted2e.judgement import answer
from wartable.rulesets.exalted2e.listing import orders
from wartable.rulesets.exalted2e.orders import AnyOrder
from wartable.rulesets.exalted2e.scenario import Company, Scenario
from wartable.rulesets.exalted2e.state import War

RULESET: Ruleset[Scenario, Company, War, AnyOrder] = Ruleset(
    name="exalted2e",
    title="Exalted 2e mass combat",
    clock="tick",
    round_length=6,  # long enough for every unit to act
    harm="health levels",
    spec_type=Scenario,
    unit_type=Company,
    state_type=War,
    order_type=AnyOrder,
    faults=faults,
    deploy=deploy,
    begin=begin,
    orders=orders,
    check=check,
    apply=actions.apply,
    character_of=actions.character_of,
    units=views.units,
    board=board,
    standings=views.standings,
    dials=overrides.dials,
    bring_in=overrides.bring_in,
    remove=overrides.remove,
    settle=overrides.settle,
    plain_attack=actions.plain_attack,
    attack_alone=actions.attack_alone,
    steady=tactics.steady,
    answer=answer,
    what_ifs=tactics.what_ifs,
)
