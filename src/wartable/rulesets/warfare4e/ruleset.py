"""4e Warfare, as the rest of Wartable is given it."""

from wartable.core.ruleset import Ruleset
from wartable.rulesets.warfare4e.prepare.deploy import deploy
from wartable.rulesets.warfare4e.prepare.faults import faults
from wartable.rulesets.warfare4e.prepare.muster import MUSTER
from wartable.rulesets.warfare4e.prepare.scenario import CompanySpec, Spec
from wartable.rulesets.warfare4e.rules import actions, turns
from wartable.rulesets.warfare4e.rules import overrides as rulings
from wartable.rulesets.warfare4e.rules.listing import every_order
from wartable.rulesets.warfare4e.rules.orders import AnyOrder
from wartable.rulesets.warfare4e.rules.state import Battlefield
from wartable.rulesets.warfare4e.rules.why_not import check
from wartable.rulesets.warfare4e.tactics import choices
from wartable.rulesets.warfare4e.tactics import steady as tactics
from wartable.rulesets.warfare4e.view import standings as views
from wartable.rulesets.warfare4e.view.board import board

RULESET: Ruleset[Spec, CompanySpec, Battlefield, AnyOrder] = Ruleset(
    name="warfare4e",
    title="4e Warfare",
    clock="round",
    harm="hit points",
    spec_type=Spec,
    unit_type=CompanySpec,
    state_type=Battlefield,
    order_type=AnyOrder,
    package=__package__,
    listed_at=2,
    faults=faults,
    muster=MUSTER,
    deploy=deploy,
    begin=turns.begin,
    defeat=turns.defeat,
    run_on=turns.run_on,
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
