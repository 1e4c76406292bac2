"""The ruleset, as the rest of Wartable sees it."""

from wartable.core.ruleset import Ruleset
from wartable.rulesets.exalted2e.prepare.deploy import deploy
from wartable.rulesets.exalted2e.prepare.faults import faults
from wartable.rulesets.exalted2e.prepare.muster import MUSTER
from wartable.rulesets.exalted2e.prepare.scenario import Company, Spec
from wartable.rulesets.exalted2e.rules import actions, clock, overrides
from wartable.rulesets.exalted2e.rules.clock import begin
from wartable.rulesets.exalted2e.rules.listing import orders
from wartable.rulesets.exalted2e.rules.orders import AnyOrder
from wartable.rulesets.exalted2e.rules.state import Battlefield
from wartable.rulesets.exalted2e.rules.why_not import check
from wartable.rulesets.exalted2e.tactics import steady as tactics
from wartable.rulesets.exalted2e.tactics.judgement import answer
from wartable.rulesets.exalted2e.view import standings as views
from wartable.rulesets.exalted2e.view.board import board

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
    muster=MUSTER,
    deploy=deploy,
    begin=begin,
    defeat=clock.defeat,
    run_on=clock.run_on,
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
