from skirmish.orders import Attack, Guard
from skirmish.state import Skirmish
from wartable.kit import Blow, Check, Falls, Fate, Total, named

ATTACK = Check("Attack", against="Defence", outcomes=("misses", "hits"), opposed=True)
DAMAGE = Total("Damage")


def roll_attack(state: Skirmish, order: Attack | Guard, fate: Fate) -> Blow | None:
    if isinstance(order, Guard):
        return None
    unit, target = state.units[order.unit], named("target", order.target, state.units)
    advantage = ["an exposed target"] if target.stance == "exposed" else []
    disadvantage = ["a guarding target"] if target.stance == "guarding" else []
    bonus, defence = [("attack", unit.card.attack)], [("defence", target.card.defence)]
    if not fate.check(ATTACK, unit, bonus, defence, advantage, disadvantage, target):
        return Blow(hit=False, damage=0)
    charge = [("charge", 2)] if order.do == "charge" else []
    damage = fate.total(DAMAGE, unit, unit.card.damage, charge, target)
    return Blow(hit=True, damage=min(max(damage, 0), target.hits))


def apply(state: Skirmish, order: Attack | Guard, fate: Fate) -> None:
    unit = state.units[state.to_act.pop(0)]
    unit.stance = {"strike": "", "charge": "exposed", "guard": "guarding"}[order.do]
    if isinstance(order, Guard):
        fate.tell("{} stood on guard.", unit.name)
        return
    target, blow = named("target", order.target, state.units), roll_attack(state, order, fate)
    did = "charged" if order.do == "charge" else "struck"
    if not blow or not blow.hit:
        fate.tell("{} {} at {}, and missed.", unit.name, did, target.name)
        return
    target.hits -= blow.damage
    unit.dealt += blow.damage
    fate.tell("{} {} {} for {}.", unit.name, did, target.name, blow.damage)
    if not target.hits:
        fate.tell("{} fell.", target.name)
        fate.signal(Falls(target.name, "destroyed", by=unit.name))
