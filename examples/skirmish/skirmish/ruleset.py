from skirmish import combat, rounds, view
from skirmish.orders import Attack, Guard, check, orders, within_reach
from skirmish.scenario import Card, Scenario
from skirmish.state import Skirmish, deploy
from wartable.kit import Fate, Forbidden, Muster, Ruleset


def steady(state: Skirmish) -> Attack | Guard:
    """Goes for the weakest enemy, with a charge while it is unhurt itself."""
    unit = state.acting
    weakest = min(within_reach(state, unit), key=lambda enemy: enemy.hits, default=None)
    if weakest is None:
        return Guard()
    bold = unit.hits == unit.card.hits and not unit.card.archers
    return Attack(do="charge" if bold else "strike", unit=unit.name, target=weakest.name)


def plain_attack(state: Skirmish, attacker: str, target: str, kind: str | None) -> Attack:
    if kind == ("charge" if state.units[attacker].card.archers else "ranged"):
        raise Forbidden(f"{attacker} has no {kind} attack.")
    return Attack(do="charge" if kind == "charge" else "strike", unit=attacker, target=target)


def remove(state: Skirmish, name: str, fate: Fate) -> None:
    state.units[name].hits, state.units[name].left = 0, True


def cost(scenario: Scenario, card: Card) -> int:
    return max(1, card.hits + card.attack + card.defence + round(2 * card.damage.average) + 4 * card.archers)


RULESET: Ruleset[Scenario, Card, Skirmish, Attack | Guard] = Ruleset(
    name="skirmish",
    title="Skirmish",
    spec_type=Scenario,
    unit_type=Card,
    state_type=Skirmish,
    order_type=Attack | Guard,
    deploy=deploy,
    orders=orders,
    check=check,
    apply=combat.apply,
    standings=view.standings,
    # The rest is optional.
    package="skirmish",
    defeat=rounds.defeat,
    run_on=rounds.run_on,
    units=view.units,
    dials=view.dials,
    remove=remove,
    arrive=rounds.arrive,
    withdraw=rounds.withdraw,
    attack_alone=combat.roll_attack,
    plain_attack=plain_attack,
    steady=steady,
    muster=Muster(cost=cost),
)
