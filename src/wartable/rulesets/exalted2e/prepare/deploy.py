"""From the scenario to the field."""

from functools import cache
from itertools import count

from wartable.kit import ON_CUE, fold, packaged_table
from wartable.rulesets.exalted2e.model.charms import (
    ALWAYS_LASTING,
    ON_A_ROLL,
    ONLY_FOR_THE_UNIT,
    SCENE,
    Charm,
    CharmSpec,
    Grimoire,
    SpellSpec,
)
from wartable.rulesets.exalted2e.model.numbers import Numbers
from wartable.rulesets.exalted2e.model.scenario import Character, Company, Edges, Soldier, Spec, Weapon
from wartable.rulesets.exalted2e.model.state import Arms, Battlefield, Person, Role, Troops, Unit
from wartable.rulesets.exalted2e.rules.character_stats import rating
from wartable.rulesets.exalted2e.rules.units.formations import can_hold
from wartable.rulesets.exalted2e.rules.units.magnitude import magnitude_of
from wartable.rulesets.exalted2e.rules.units.relays import add_ordinary_relays, effective_drill

# Where each unit starts: where the scenario says, or else in its side's line.


Spot = tuple[int, int]
BETWEEN_THE_LINES = 1000
ALONG_THE_LINE = 150


class Lines:
    """The places that both sides have taken, as they draw up."""

    def __init__(self, edges: Edges | None) -> None:
        self.edges = edges
        self._first: dict[int, Spot] = {}  # each side's, from which its line runs
        self._tried = [0, 0]  # the places in each side's line that are known not to be free
        self._taken: set[Spot] = set()

    def take(self, side: int, at: Spot) -> Spot:
        self._first.setdefault(side, at)
        self._taken.add(_square_of(at))
        return at

    def _middle(self, side: int) -> Spot:
        edges = self.edges
        if side in self._first:
            return self._first[side]
        if edges:
            return edges.left + (edges.right - edges.left) * (3 if side else 1) // 4, (edges.top + edges.bottom) // 2
        if enemy := self._first.get(1 - side):
            return enemy[0] + (BETWEEN_THE_LINES if side else -BETWEEN_THE_LINES), enemy[1]
        return side * BETWEEN_THE_LINES, 0

    def take_next(self, side: int) -> Spot:
        """A free place in a side's line, from the middle outwards, with a rank behind once the first is full."""
        (x, y), edges, back = self._middle(side), self.edges, 1 if side else -1
        for number in count(self._tried[side]):
            self._tried[side] = number if side in self._first else 0
            rank, file = divmod(number, 15)
            at = x + back * rank * ALONG_THE_LINE, y + (file + 1) // 2 * ALONG_THE_LINE * (1 if file % 2 else -1)
            if edges and not edges.hold(at[0], y):
                break
            if (not edges or edges.hold(*at)) and _square_of(at) not in self._taken:
                return self.take(side, at)
        return self.take(side, (x, y))


def _square_of(at: Spot) -> Spot:
    return at[0] // ALONG_THE_LINE, at[1] // ALONG_THE_LINE


def _placing_order(unit: Company) -> tuple[bool, bool, bool]:
    """The best hidden are placed last, so that no gap in a line gives one away."""
    return unit.arrives == ON_CUE, bool(unit.arrives), unit.at is None


def starting_spots(spec: Spec) -> dict[str, Spot]:
    lines = Lines(spec.edges)
    found = {}
    units = [(number, unit) for number, side in enumerate(spec.sides) for unit in side.units]
    for side, unit in sorted(units, key=lambda pair: _placing_order(pair[1])):
        found[unit.name] = lines.take(side, unit.at) if unit.at else lines.take_next(side)
    return found


ROLES: dict[str | int, Role] = {"commander": "hero", "heroes": "hero", "sorcerers": "sorcerer", "relays": "relay"}


@cache
def shipped() -> Grimoire:
    return packaged_table("wartable.rulesets.exalted2e.model", "charms.yaml", Grimoire)


def known(spec: Spec, key: str) -> dict[str, CharmSpec]:
    """The "charms" or the "spells", by folded name. The scenario's own replace the shipped ones."""
    return {fold(charm.name): charm for charm in (*getattr(shipped(), key), *getattr(spec, key))}


def _usual_motes(charm: CharmSpec, numbers: Numbers) -> int:
    if charm.kind.startswith("perfect"):
        return numbers.motes_perfect
    if charm.kind == "reroll":
        return numbers.motes_reroll
    each = {"add dice": numbers.motes_a_die, "add successes": numbers.motes_a_success}.get(charm.kind, 0)
    return each if charm.any_size else each * charm.amount


def _ticks(charm: CharmSpec) -> int:
    if isinstance(charm.lasts, int):
        return charm.lasts
    return SCENE if charm.lasts or charm.kind in ALWAYS_LASTING else 0


def charm_of(charm: CharmSpec, numbers: Numbers) -> Charm:
    return Charm(
        name=charm.name,
        kind=charm.kind,
        motes=_usual_motes(charm, numbers) if charm.motes is None else charm.motes,
        willpower=charm.willpower,
        aids_unit=charm.reach == "unit" or charm.kind in ONLY_FOR_THE_UNIT,
        amount=charm.amount,
        dice=charm.dice,
        damage=charm.damage,
        range=charm.range,
        circle=charm.circle if isinstance(charm, SpellSpec) else 0,
        when=tuple(dict.fromkeys(charm.when)) or (("attack",) if charm.kind in ON_A_ROLL else ()),
        any_size=charm.any_size,
        lasts=_ticks(charm),
        successes=charm.successes,
        area=charm.area,
        text=charm.text.strip(),
    )


def _person(spec: Spec, card: Character, side: int, role: Role, unit: str) -> Person:
    charms = [known(spec, key)[fold(name)] for key in ("charms", "spells") for name in getattr(card, key)]
    return Person(
        name=card.name,
        side=side,
        card=card,
        role=role,
        unit=unit,
        health=card.health or spec.numbers.health,
        charms=tuple(dict.fromkeys(charm_of(charm, spec.numbers) for charm in charms)),
        wounds=card.wounds,
        motes=card.motes,
        willpower=card.willpower,
    )


def _third(amount: int) -> int:
    return -(-amount // 3)


def troops_of(company: Company, numbers: Numbers) -> Troops:
    """What is typed comes first, and the typical soldier gives the rest."""
    move = numbers.move if company.move is None else company.move
    if company.members == 1:
        return Troops(move)
    soldier, close, ranged = company.soldier or Soldier(), None, None
    if company.close:
        close = Arms(company.close.rating, company.close.damage)
    elif company.soldier and (soldier.weapon or not soldier.bow):
        weapon = soldier.weapon or Weapon()
        close = Arms(
            rating(soldier.dexterity, soldier.melee, weapon.accuracy), _third(soldier.strength + weapon.damage)
        )
    if company.ranged:
        ranged = Arms(company.ranged.rating, company.ranged.damage, company.ranged.range)
    elif bow := soldier.bow:
        damage = _third(soldier.strength + bow.damage)
        ranged = Arms(rating(soldier.dexterity, soldier.archery, bow.accuracy), damage, bow.range)
    stamina = soldier.stamina if company.stamina is None else company.stamina
    stamina = max(stamina, (company.endurance or 0) - company.drill)  # a typed Endurance is never cut down
    armor = _third(soldier.soak) if company.armor is None else company.armor
    return Troops(
        move, company.drill, company.might, company.valor, stamina, armor, company.fatigue, company.fearless,
        close, ranged,
    )  # fmt: skip


def drill_of(company: Company, numbers: Numbers) -> int:
    if company.members == 1:
        return 0
    return effective_drill(company.drill, magnitude_of(company.members, numbers), company.relay_count)


def enlist(state: Battlefield, spec: Spec, side: int, company: Company, at: tuple[int, int]) -> Unit:
    """Adds a unit and its named characters, as yet in reserve."""
    troops, formation = troops_of(company, state.numbers), company.formation or "relaxed"
    holds = company.members > 1 and can_hold(formation, drill_of(company, state.numbers), state.numbers)
    unit = state.away[company.name] = Unit(
        name=company.name,
        side=side,
        origin=company.name,
        troops=troops,
        members=company.members,
        mustered=company.members,
        commander=company.commander.name,
        formation=formation if holds else "unordered",
        status="in reserve",
        notes=company.notes,
        arrives=company.arrives or 0,
        force=company.force,
        look=company.look,
        wounds=company.wounds if company.members > 1 else 0,
        endurance=troops.endurance if company.endurance is None else min(company.endurance, troops.endurance),
        x=float(at[0]),
        y=float(at[1]),
    )
    for path, card in company.characters():
        state.people[card.name] = _person(spec, card, side, ROLES[path[0]], unit.name)
        if card is not company.commander:
            unit.take_in(state.people[card.name])
            state.people[card.name].champion = path[0] == "heroes"
    return unit


def deploy(spec: Spec) -> Battlefield:
    at = starting_spots(spec)
    in_sight = [at[unit.name] for side in spec.sides for unit in side.units if not unit.arrives]
    in_sight += [(round(x), round(y)) for place in spec.places for x, y in (place.corner, place.opposite)]
    edges = spec.edges or Edges.round(in_sight or [(0, 0)])
    first, second = spec.sides
    state = Battlefield(
        sides=(first.name, second.name),
        options=spec.options,
        numbers=spec.numbers,
        edges=edges,
        usual_stunts=(first.usual_stunt, second.usual_stunt),
        had_troops=(any(unit.members > 1 for unit in first.units), any(unit.members > 1 for unit in second.units)),
    )
    for number, side in enumerate(spec.sides):
        for company in side.units:
            unit = enlist(state, spec, number, company, at[company.name])
            if not unit.arrives:
                state.units[unit.name], unit.status = state.away.pop(unit.name), "fighting"
    relays = [(state.unit(company.name), company.ordinary_relays) for company in (*first.units, *second.units)]
    add_ordinary_relays(state, relays)  # last, so that they take nobody's name
    return state
