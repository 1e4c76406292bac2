"""4e Warfare, as the rest of Wartable is given it."""

from wartable.core.ruleset import Ruleset
from wartable.rulesets.warfare4e import actions, choices, rulings, tactics, turns, views
from wartable.rulesets.warfare4e.board import board
from wartable.rulesets.warfare4e.deploy import deploy
from wartable.rulesets.warfare4e.faults import faults
from wartable.rulesets.warfare4e.legality import check
from wartable.rulesets.warfare4e.listing import every_order
from wartable.rulesets.warfare4e.orders import AnyOrder
from wartable.rulesets.warfare4e.scenario import CompanySpec, Spec
from wartable.rulesets.warfare4e.state import Battlefield

RULESET: Ruleset[Spec, CompanySpec, Battlefield, AnyOrder] = Ruleset(
    name="warfare4e",
    title="4e Warfare",
    clock="round",
    harm="hit points",
    spec_type=Spec,
    unit_type=CompanySpec,
    state_type=Battlefield,
    order_type=AnyOrder,
    faults=faults,
    deploy=deploy,
    begin=turns.begin,
    orders=every_order,
    check=check,
    apply=actions.apply,
    character_of=actions.character_of,
    units=views.units,
    board=board,
    standings=views.standings,
    dials=rulings.dials,
    bring_in=rulings.bring_in,
    remove=rulings.remove,
    settle=rulings.settle,
    plain_attack=actions.plain_attack,
    attack_alone=actions.attack_alone,
    steady=tactics.steady,
    answer=choices.answer,
    what_ifs=choices.what_ifs,
)
