"""The Split action: a hero breaks away, alone or with up to half of the members."""

from wartable.core.fate import Fate
from wartable.rulesets.exalted2e.rules.breaking_up import step_out
from wartable.rulesets.exalted2e.rules.command import command_roll
from wartable.rulesets.exalted2e.rules.names import member_named
from wartable.rulesets.exalted2e.rules.orders import Split
from wartable.rulesets.exalted2e.rules.rout import hesitate
from wartable.rulesets.exalted2e.rules.slots import resize, tell_of_drill, tell_of_size
from wartable.rulesets.exalted2e.rules.state import Battlefield, Turn, Unit
from wartable.rulesets.exalted2e.rules.turns import take_action, why_not_act
from wartable.rulesets.exalted2e.rules.wearing import traits


def why_not_split(state: Battlefield, turn: Turn, unit: Unit, order: Split) -> str | None:
    person = member_named(state, unit, order.character)
    if person.name == unit.commander:
        return "A commander stays with the unit. A hero leads the part that splits off."
    if person.role == "sorcerer":
        return "A sorcerer cannot split the unit. They can leave it alone, and merge later."
    if person.role == "relay":
        return "Only a hero can split a unit."
    if reason := why_not_act(state, turn, unit, order):
        return reason
    if not 1 <= order.members <= unit.members // 2:
        return "A hero takes up to half of the members, and counts as one."
    if not 0 <= order.relays <= min(traits(state, unit).relays, order.members - 1):
        return "The relays that a hero takes must be the unit's, and count among the members."
    if unit.members - order.members < len(unit.specials) - order.relays:
        return "Too few members would stay behind."
    return None


def split(state: Battlefield, turn: Turn, unit: Unit, order: Split, fate: Fate) -> None:
    take_action(state, turn, unit, order, "Split", state.numbers.split_speed, state.numbers.split_dv)
    hero, members = member_named(state, unit, order.character), order.members
    if not command_roll(state, unit, fate):
        fate.tell("{} fails to break away, and {} hesitates.", hero.name, unit.name)
        hesitate(unit)
        return
    unit.let_go(hero)
    hero.champion = True
    company = step_out(state, unit, hero, fate, members)
    company.dv_penalty, company.action = unit.dv_penalty, unit.action
    if members == 1:
        fate.tell("{} breaks away from {}, alone.", hero.name, unit.name)
    else:
        fate.tell("{} breaks away from {}, at the head of {}.", hero.name, unit.name, company.name)
        drill = traits(state, unit).drill
        for relay in state.specials(unit, "relay")[::-1][: order.relays]:
            unit.let_go(relay)
            company.take_in(relay)
        tell_of_drill(state, unit, drill, fate)
        tell_of_size(state, company, members, fate)
        company.formation, company.endurance, company.wounds = unit.formation, unit.endurance, unit.wounds
        resize(state, company, members, fate, new=True)
    unit.mustered -= members
    tell_of_size(state, unit, unit.members - members, fate)
    resize(state, unit, unit.members - members, fate)
