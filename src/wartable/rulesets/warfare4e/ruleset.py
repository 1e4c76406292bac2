"""4e Warfare, as the rest of Wartable is given it."""

from wartable.kit import Ruleset
from wartable.rulesets.warfare4e.model.orders import AnyOrder
from wartable.rulesets.warfare4e.model.scenario import CompanySpec, Spec
from wartable.rulesets.warfare4e.model.state import Battlefield
from wartable.rulesets.warfare4e.prepare import muster
from wartable.rulesets.warfare4e.prepare.campaign import CAMPAIGNING
from wartable.rulesets.warfare4e.prepare.deploy import deploy, place_faults
from wartable.rulesets.warfare4e.prepare.faults import faults
from wartable.rulesets.warfare4e.prepare.muster import MUSTER
from wartable.rulesets.warfare4e.rules import actions, listing, odds, overrides, reserves, rounds, victory
from wartable.rulesets.warfare4e.rules.reminders import ignored
from wartable.rulesets.warfare4e.tactics.choices import answer
from wartable.rulesets.warfare4e.tactics.cunning import CUNNING
from wartable.rulesets.warfare4e.tactics.steady import steady
from wartable.rulesets.warfare4e.tactics.what_ifs import what_ifs
from wartable.rulesets.warfare4e.view.board import board
from wartable.rulesets.warfare4e.view.stage import scene
from wartable.rulesets.warfare4e.view.standings import standings, units

RULESET: Ruleset[Spec, CompanySpec, Battlefield, AnyOrder] = Ruleset(
    name="warfare4e",
    title="4e Warfare",
    clock="round",
    harm="hit points",
    character_falls="Company lost",
    spec_type=Spec,
    unit_type=CompanySpec,
    state_type=Battlefield,
    order_type=AnyOrder,
    package=__package__,
    listed_at=2,
    faults=faults,
    place_faults=place_faults,
    muster=MUSTER,
    campaigning=CAMPAIGNING,
    deploy=deploy,
    begin=rounds.begin,
    defeat=victory.defeat,
    run_on=rounds.run_on,
    orders=listing.orders,
    orders_of=listing.orders_of,
    check=actions.check,
    apply=actions.apply,
    actor_of=actions.actor_of,
    units=units,
    board=board,
    scene=scene,
    standings=standings,
    dials=overrides.dials,
    bring_in=muster.bring_in,
    remove=reserves.remove,
    settle=overrides.settle,
    arrive=reserves.arrive_by_event,
    withdraw=reserves.withdraw,
    ignored=ignored,
    plain_attack=odds.plain_attack,
    attack_alone=odds.attack_alone,
    other_attacks=odds.other_attacks,
    top_speed=odds.top_speed,
    steady=steady,
    answer=answer,
    cunning=CUNNING,
    what_ifs=what_ifs,
)
