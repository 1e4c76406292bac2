"""What one fighter can do, as the tracker shows it."""

from dataclasses import dataclass, field
from math import ceil

from wartable.kit import Block, Seat, counted, edge, percent
from wartable.rulesets.foray5e.creatures.writer import feature_words
from wartable.rulesets.foray5e.model.fighters import Move, StatBlock
from wartable.rulesets.foray5e.model.foray_orders import ActionOrder, EndTurn, Strike, Use, Withdraw
from wartable.rulesets.foray5e.model.spells import ordinal
from wartable.rulesets.foray5e.model.stat_block import Feature, Harm, SaveEffect, Weapon
from wartable.rulesets.foray5e.model.state import Battlefield, Fighter, Foray, Hero
from wartable.rulesets.foray5e.prepare import printed
from wartable.rulesets.foray5e.rules.foray.actions_in_a_turn import (
    left_this_turn,
    legendary_features,
    unspent,
    uses_left,
    why_not_legendary,
    why_not_take,
)
from wartable.rulesets.foray5e.rules.foray.attacks import can_do_harm
from wartable.rulesets.foray5e.rules.foray.conditions import (
    edges,
    effects_of,
    effects_on,
    is_charmed_by,
    is_incapacitated,
)
from wartable.rulesets.foray5e.rules.foray.effects import aimed, is_harmful, zone_of
from wartable.rulesets.foray5e.rules.foray.fighters import acting, fallen_foes, foes
from wartable.rulesets.foray5e.rules.foray.minions import each_minion, yet_to_attack
from wartable.rulesets.foray5e.rules.foray.spellcasting import (
    ONLY_A_CANTRIP,
    casts_left,
    gain_from,
    needs_a_slot,
    slots_for,
    slots_left,
)
from wartable.rulesets.foray5e.rules.foray.turns import may_withdraw
from wartable.rulesets.foray5e.rules.odds import hit_chance
from wartable.rulesets.foray5e.tactics.foray_worth import creatures_caught
from wartable.rulesets.foray5e.view.card_view import Offer

# A fighter's whole stat block in few words, to be read in the middle of a foray.


_UNTIL = {
    "source's next turn": "until the end of its user’s next turn",
    "target's next turn": "until the end of the target’s next turn",
    "start of source's next turn": "until the start of its user’s next turn",
    "start of target's next turn": "until the start of the target’s next turn",
    "save": "until a save ends it",
}


def _harm_words(harm: Harm) -> list[str]:
    damage = f"{harm.damage} {harm.damage_type or ''}".strip() if harm.damage else ""
    if damage and harm.dc is not None:
        damage += f" ({'half' if harm.half else 'none'} on a save)"
    condition = f"{harm.condition} {_UNTIL.get(harm.ends, '')}".strip() if harm.condition else ""
    save = "" if harm.dc is None else f"DC {harm.dc} {harm.save}"
    return [save, damage, condition, "damage ends it" if harm.damage_ends else ""]


def _weapon_words(weapon: Weapon) -> list[str]:
    extra = f"{weapon.extra_damage} of it {weapon.extra_type or 'apart'}" if weapon.extra_damage else ""
    rider = ", ".join(filter(None, _harm_words(weapon.rider))) if weapon.rider else ""
    plain = weapon if weapon.action == "action" or weapon.count else weapon.model_copy(update={"count": 1})
    return [printed.weapon_words(plain), weapon.damage_type or "", extra, rider and f"then {rider}"]


def _effect_words(effect: SaveEffect) -> list[str]:
    return [
        *_harm_words(effect),
        f"heals {effect.healing}" if effect.healing else "",
        f"{effect.temporary_hp} temporary HP" if effect.temporary_hp else "",
        f"{effect.area} ft {effect.shape}" if effect.area else "",
        counted(effect.targets, "target") if effect.targets else "",
        f"a lasting {effect.lasts}" if effect.lasts else "",
        "concentration" if effect.concentration or effect.ends == "concentration" else "",
    ]


def move_words(move: Move) -> str:
    words = _weapon_words(move) if isinstance(move, Weapon) else _effect_words(move)
    if move.action != "action":
        words.append(counted(move.cost, move.action) if move.cost > 1 else move.action)
    if move.recharge:
        words.append("recharge 6" if move.recharge == 6 else f"recharge {move.recharge}–6")
    if move.uses:
        words.append(counted(move.uses, "use"))
    elif move.at_will:
        words.append("at will")
    elif move.spell_level is not None:
        words.append(f"level {move.spell_level}" if move.spell_level else "cantrip")
    return ", ".join(filter(None, words))


def _damage_types(always: tuple[str, ...], nonmagical: tuple[str, ...]) -> str:
    return ", ".join([*always, *(f"nonmagical {kind}" for kind in nonmagical)])


def whole_block(name: str, block: StatBlock) -> Block:
    stopped = f", unless hurt by {' or '.join(block.regeneration_stopped_by)}" if block.regeneration_stopped_by else ""
    plain = printed.stat_block(name, block)
    traits = {
        "Resists": _damage_types(block.resistances, block.nonmagical_resistances),
        "Immune to": _damage_types(block.immunities + block.condition_immunities, block.nonmagical_immunities),
        "Vulnerable to": ", ".join(block.vulnerabilities),
        "Regeneration": block.regeneration and f"{block.regeneration} a turn{stopped}",
        "Legendary actions": block.legendary_actions and f"{block.legendary_actions} a round",
        "Legendary Resistance": block.legendary_resistance and counted(block.legendary_resistance, "time"),
    }
    entries = [
        *((move.name, move_words(move)) for move in block.moves),
        *printed.saves_and_slots(block),
        *((label, words) for label, words in traits.items() if words),
        *((feature.name, feature_words(feature)) for feature in block.features),
    ]
    return Block(name, plain.stats, entries)


# What one fighter can do: on their turn, as a legendary action, or out of turn.


@dataclass
class MoveView:
    order: ActionOrder  # its form adds the targets
    name: str
    words: str
    left: int  # in this turn
    note: str
    spent: bool
    chances: dict[str, str] = field(default_factory=dict)  # of an attack, on each foe whose AC is known
    slots: dict[int, str] = field(default_factory=dict)  # that it can be cast from, each in words
    effect: SaveEffect | None = None
    ticked: list[str] = field(default_factory=list)
    minions: int = 0  # how many an effect is likely to catch


@dataclass
class Turn:
    name: str
    side: int
    title: str
    by: str | None  # set when it is not their turn
    minions: int  # how many of them can attack, if it is they
    foes: list[str]
    fallen: list[str] = field(default_factory=list)  # those of its foes who are down
    swings: list[MoveView] = field(default_factory=list)
    effects: list[MoveView] = field(default_factory=list)
    features: list[Feature] = field(default_factory=list)
    reminders: list[tuple[str, str]] = field(default_factory=list)  # its conditions, and what they do
    offers: list[Offer] = field(default_factory=list)
    end: Offer | None = None
    share: int = 1  # of the minions, for each foe
    is_legendary: bool = False
    done: bool = False  # its usual attacks are used up
    range_matters: bool = False

    @property
    def any_order(self) -> Use:
        """To tell whether a seat may act for this fighter."""
        return Use("anything", by=self.name)


def _chance(attacker: Fighter, weapon: Weapon, foe: Fighter) -> str:
    chance = hit_chance(weapon.bonus, foe.block.ac)
    better = edge(*edges(attacker, foe))
    if better > 0:
        return f"{percent(1 - (1 - chance) ** 2)} with advantage"
    return f"{percent(chance**2)} at disadvantage" if better else f"{percent(chance)} on a straight roll"


def _slot_words(fighter: Fighter, move: Move, slot: int) -> str:
    gain = gain_from(move, slot)
    more = f", +{gain}" if gain else ""
    return f"{ordinal(slot)} ({slots_left(fighter)[slot]} left){more}"


def _move(state: Battlefield, foray: Foray, fighter: Fighter, move: Move, order: ActionOrder) -> MoveView:
    left = 0 if order.by else left_this_turn(foray, fighter, move)
    uses, refusal = uses_left(fighter, move), why_not_take(state, foray, fighter, move)
    slots = {slot: _slot_words(fighter, move, slot) for slot in slots_for(fighter, move)}
    if refusal == ONLY_A_CANTRIP:
        note = "only a cantrip goes with a bonus-action spell"
    elif refusal and needs_a_slot(fighter.block.slots, move):
        note = "no slot left"
    elif refusal:
        note = "recharging" if move.name in fighter.recharging else "spent"
    elif uses is not None:
        note = f"{counted(uses, 'use')} left"
    elif slots:
        note = f"{counted(casts_left(fighter, move), 'slot')} left"
    elif isinstance(move, Weapon) and not (order.by or foray.legendary_due):
        note = f"{left} left" if left else "an extra attack"
    else:
        note = ""
    return MoveView(order, move.name, move_words(move), left, note, spent=refusal is not None, slots=slots)


def _effect(state: Battlefield, foray: Foray, fighter: Fighter, effect: SaveEffect, by: str | None) -> MoveView:
    order = aimed(effect, foray, [])
    order.by = by
    view = _move(state, foray, fighter, effect, order)
    view.effect = effect
    if zone := zone_of(foray, fighter, effect.name):
        view.note, view.spent, view.slots = "going on", False, {}
        view.ticked, view.minions = zone.targets, zone.minions
    elif fighter.side == foray.side and is_harmful(effect):
        view.ticked = [foray.commander.name]
        view.minions = min((creatures_caught(effect) or 1) - 1, foray.minions.hp)
    return view


def _title(foray: Foray, fighter: Fighter, out_of_turn: bool) -> str:
    name = "The minions" if fighter is foray.minions else fighter.name
    if out_of_turn:
        return f"{name}, out of turn"
    if foray.legendary_due:
        return f"{name}’s legendary action"
    return "The minions’ turn" if fighter is foray.minions else f"{name}’s turn"


def _moves(foray: Foray, fighter: Fighter, out_of_turn: bool) -> list[Move]:
    if is_incapacitated(fighter):
        return []
    moves = list(fighter.block.moves)
    return (
        moves if out_of_turn else [move for move in moves if (move.action == "legendary action") == foray.legendary_due]
    )


def _offers(state: Battlefield, foray: Foray, fighter: Fighter, by: str | None) -> list[Offer]:
    if foray.legendary_due and not by:
        return [
            Offer(feature.name, Use(feature.name))
            for feature in legendary_features(fighter)
            if not why_not_legendary(state, foray, fighter, feature.name, feature.legendary_cost)
        ]
    if not isinstance(fighter, Hero) or is_incapacitated(fighter):
        return []
    moves = [move.name for move in fighter.block.moves]
    offers = [Offer(f"Use {name}", Use(name, by=by)) for name in unspent(fighter) if name not in moves]
    return offers + [Offer("Withdraw", Withdraw())] * (not by and may_withdraw(state, fighter))


def turn_view(state: Battlefield, foray: Foray, fighter: Fighter, seat: Seat) -> Turn:
    by = None if fighter is acting(state, foray) else fighter.name
    enemies = [foe for foe in foes(state, foray, fighter) if not is_charmed_by(fighter, foe)]
    minions = yet_to_attack(foray, 0 if by else len(foray.attacks_made)) if fighter is foray.minions else []
    fallen = [foe for foe in fallen_foes(state, foray, fighter) if not is_charmed_by(fighter, foe)]
    next_foes = {foe.name: each_minion(foray)[0] if foe is foray.minions else foe for foe in enemies + fallen}
    turn = Turn(fighter.name, fighter.side, _title(foray, fighter, bool(by)), by, len(minions), list(next_foes))
    turn.fallen = [foe.name for foe in fallen]
    for move in _moves(foray, fighter, bool(by)):
        if isinstance(move, SaveEffect):
            turn.effects.append(_effect(state, foray, fighter, move, by))
            continue
        swing = _move(state, foray, fighter, move, Strike("", move.name, by=by))
        attacker = minions[0] if minions else fighter
        known = {name: foe for name, foe in next_foes.items() if seat.knows_numbers(foe.side)}
        swing.chances = {name: _chance(attacker, move, foe) for name, foe in known.items()}
        for foe in enemies + fallen:
            if foe.name in known and not can_do_harm(foray, move, foe):
                swing.chances[foe.name] += ", but it can do no harm"
        turn.swings.append(swing)
    turn.features = [feature for feature in fighter.block.features if feature.text or not feature.legendary_cost]
    turn.offers = _offers(state, foray, fighter, by)
    turn.reminders = [(name, effects.words) for name, effects in effects_on(fighter).items()]
    turn.done = not any(swing.left for swing in turn.swings)
    turn.share = ceil(foray.minions.hp / len(enemies)) if enemies else 0  # none is left while a spell is resolved
    on_foes = [name for foe in next_foes.values() for name in effects_on(foe)]
    turn.range_matters = any(name == "Prone" or effects_of(name).helpless for name in on_foes)
    if not by:
        turn.is_legendary = foray.legendary_due
        turn.end = Offer("No legendary action" if foray.legendary_due else "End the turn", EndTurn())
    return turn
