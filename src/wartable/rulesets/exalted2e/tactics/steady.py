"""What a steady player would order."""

from wartable.core.dice import Modifiers, added
from wartable.core.ruleset import WhatIf
from wartable.rulesets.exalted2e.prepare.scenario import Formation
from wartable.rulesets.exalted2e.rules import orders as o
from wartable.rulesets.exalted2e.rules.attack import AIM_DICE, by_character, by_charm, by_sniper, by_unit
from wartable.rulesets.exalted2e.rules.characters import close_rating, own_strike
from wartable.rulesets.exalted2e.rules.charms import can_pay
from wartable.rulesets.exalted2e.rules.duel import duellists
from wartable.rulesets.exalted2e.rules.formations import FORMATIONS
from wartable.rulesets.exalted2e.rules.ground import CONTACT, TOUCHING, by_distance, distance, point_from
from wartable.rulesets.exalted2e.rules.magnitude import effective_drill, relays_needed
from wartable.rulesets.exalted2e.rules.movement import disengage_roll, pace
from wartable.rulesets.exalted2e.rules.ranks import room
from wartable.rulesets.exalted2e.rules.regroup import REGROUPING_TICKS, formation_difficulty, reform_difficulty
from wartable.rulesets.exalted2e.rules.rolls import command_dice, own_difficulty
from wartable.rulesets.exalted2e.rules.specials import bow_reach, can_strike, charm_reach, hostile_charms, may_order
from wartable.rulesets.exalted2e.rules.state import Battlefield, Person, Turn, Unit
from wartable.rulesets.exalted2e.rules.traits import levels_left, traits
from wartable.rulesets.exalted2e.rules.why_not import refusal
from wartable.rulesets.exalted2e.tactics.chances import chance_of
from wartable.rulesets.exalted2e.tactics.judgement import duel_edge, rout_risk, worth

# Orders are weighed in health levels: those likely to be dealt, or saved.
Plan = tuple[float, o.AnyOrder]
WORTH_A_ROLL = 0.02
WORTH_A_BLOW = 0.15
WORTH_A_SHOT = 0.3
WORTH_A_SPELL = 1.0
WEIGHED = 3  # of the nearest enemies
FORGO: Plan = WORTH_A_ROLL, o.Done(unit="")  # what a character's own attack has to beat


def _chance(state: Battlefield, unit: Unit, difficulty: Modifiers) -> float:
    return chance_of(added(command_dice(state, unit)), added(difficulty))


def _better(plan: Plan, other: Plan) -> Plan:
    return other if other[0] > plan[0] else plan


def _targets(state: Battlefield, unit: Unit) -> list[Unit]:
    """Nearest first. Troops win the battle, so lone characters are hunted only when they could bring troops back."""
    enemies = state.enemies(unit)
    troops = [enemy for enemy in enemies if enemy.name != enemy.commander]
    return by_distance(unit, troops or [enemy for enemy in enemies if worth(state, enemy) >= 1] or enemies)


def _magic(state: Battlefield, unit: Unit, person: Person, targets: list[Unit], plan: Plan) -> Plan:
    for charm in hostile_charms(state, unit, person) if person.charms else ():
        for target in targets:
            yards = distance(unit, target)
            if yards > charm_reach(state, charm):
                continue
            dread = state.numbers.rout_spell * charm.circle
            if charm.kind == "damage":
                if yards > charm.range and target.heading:  # it is coming closer, and motes are few
                    continue
                value = by_charm(state, unit, person, charm, target).likely_levels * worth(state, target)
                if charm.circle and ("a spell", unit.origin) not in target.shocks:
                    value += rout_risk(state, target, dread)
            else:
                value = rout_risk(state, target, dread + charm.amount)
            if value > WORTH_A_SPELL and value > plan[0]:
                plan = value, o.Use(unit=unit.name, character=person.name, charm=charm.name, target=target.name)
    return plan


def _first_missiles(state: Battlefield, unit: Unit, target: Unit) -> float:
    return 0 if ("missiles", unit.origin) in target.shocks else rout_risk(state, target, state.numbers.rout_missiles)


def _sniping(state: Battlefield, unit: Unit, person: Person, target: Unit, plan: Plan) -> Plan:
    """At a commander whom no hero can succeed, so that the unit disbands."""
    if target.alone or traits(state, target).heroes or distance(unit, target) > bow_reach(state, unit, person):
        return plan
    victim = state.people[target.commander]
    prize = levels_left(state, target) * 0.6
    value = by_sniper(state, unit, person, victim).likely_levels * prize / (victim.health - victim.wounds)
    return (value, o.Snipe(unit=unit.name, character=person.name, victim=victim.name)) if value > plan[0] else plan


def _follow_up(state: Battlefield, unit: Unit, turn: Turn, person: Person) -> o.AnyOrder | None:
    name = unit.name
    best = FORGO
    if person.role == "hero":
        targets = [state.units[turn.target or ""]]
        for rival in traits(state, targets[0]).heroes:
            if rival not in person.challenged and duel_edge(state, person, state.people[rival]) > 1.15:
                return o.Challenge(unit=name, character=person.name, rival=rival)
    else:
        targets = _targets(state, unit)[:2]
    reach = bow_reach(state, unit, person)
    for target in targets:
        in_close = person.role == "hero" and target.name in unit.engaged
        if in_close or distance(unit, target) <= reach:
            value = by_character(state, unit, person, target).likely_levels
            value += 0 if in_close else _first_missiles(state, unit, target)
            if value > best[0]:
                best = value, o.OwnAttack(unit=name, character=person.name, target=target.name)
    if person.role == "sorcerer":
        best = _sniping(state, unit, person, targets[0], best)
    best = _magic(state, unit, person, targets, best)
    return None if best is FORGO else best[1]


def _shoots(state: Battlefield, unit: Unit) -> bool:
    """Whether it would rather keep its distance than close."""
    now = traits(state, unit)
    if unit.alone:
        return now.ranged is not None and added(now.ranged.dice) > added(now.close.dice)
    close, ranged = now.close_rating, now.ranged_rating
    return ranged is not None and (unit.troops.close is None or (close is not None and ranged.counts > close.counts))


def _closing(state: Battlefield, unit: Unit, enemy: Unit) -> bool:
    """Whether it could charge into reach while the unit was changing formation, and so cost it a volley."""
    return distance(unit, enemy) - REGROUPING_TICKS * pace(state, enemy, charging=True) <= traits(state, unit).reach


def _wanted_formation(state: Battlefield, unit: Unit, enemy: Unit) -> Formation:
    """Close ranks for a fight hand to hand, and loose ones to shoot. Skirmishers draw in if they have the time."""
    formations = traits(state, unit).formations
    if "close" in formations and (unit.engaged or not _shoots(state, unit)):
        return "close"
    if unit.formation == "skirmish" and not unit.engaged and (_shoots(state, enemy) or _closing(state, unit, enemy)):
        return "skirmish"
    return "relaxed" if "relaxed" in formations else unit.formation


def _ordering(state: Battlefield, unit: Unit, enemy: Unit, plan: Plan) -> Plan:
    """A rally, a better formation or a better commander, where that is worth more than the plan."""
    now, name = traits(state, unit), unit.name
    rallies: list[Plan] = []
    if unit.scattered:
        drill, larger, least = unit.troops.drill, now.magnitude + 1, now.ranks.least_drill
        if effective_drill(drill, larger, now.relays) >= least:
            rallies.append((now.track * 0.8, o.Rally(unit=name, what="troops")))
        elif effective_drill(drill, larger, now.relays + min(2, room(state, unit))) >= least:  # the relays come first
            rallies.append((now.track * 0.4, o.Rally(unit=name, what="relay")))
        elif not unit.engaged:  # more troops than it can keep in order
            rallies.append((now.track * 0.3, o.Rally(unit=name, what="troops")))
    if (
        now.relays < relays_needed(now.magnitude)
        and now.relays + 2 >= relays_needed(now.magnitude)
        and room(state, unit)
    ):
        rallies.append((3.0 if unit.troops.drill else 0.0, o.Rally(unit=name, what="relay")))
    if not unit.endurance and unit.troops.endurance:
        rallies.append((0.5 * max(1, now.drill), o.Rally(unit=name, what="endurance")))
    for value, order in rallies:
        plan = _better(plan, (value * _chance(state, unit, own_difficulty(state, unit)), order))
    if (wanted := _wanted_formation(state, unit, enemy)) != unit.formation:
        gain = (
            2.0
            + (unit.formation != "relaxed")
            + (now.close_rating.counts if now.close_rating and wanted == "close" else 0)
        )
        value = gain * _chance(state, unit, formation_difficulty(state, unit))
        plan = _better(plan, (value, o.ChangeFormation(unit=name, formation=wanted)))
    commander = state.people[unit.commander]
    for hero in map(state.people.__getitem__, now.heroes):
        if (
            hero.card.war > commander.card.war
            and (gain := _as_leader(state, unit, hero) - _as_leader(state, unit, commander)) >= 2
        ):
            plan = _better(plan, (gain, o.Usurp(unit=name, character=hero.name)))
    return plan


def _as_leader(state: Battlefield, unit: Unit, leader: Person) -> float:
    """The successes that the unit would average in close combat under them, with the others as its heroes."""
    people = (state.people[unit.commander], *state.specials(unit, "hero"))
    others = [person for person in people if person is not leader or person.champion]
    rating = max(unit.troops.close.rating if unit.troops.close else 0, *(close_rating(one.card) for one in others))
    return min(rating, leader.card.war) + added(own_strike(leader.card, leader.card.war).dice) / 2


def _carrying(state: Battlefield, unit: Unit, turn: Turn) -> o.Use | None:
    """A Charm or spell that moves the unit: archers out of a fight, or others onto those who are shooting at them."""
    for name in (*unit.specials, unit.commander):
        for charm in state.people[name].charms:
            if charm.kind != "move unit" or name in turn.spent or not (targets := _targets(state, unit)):
                continue
            if unit.engaged and _shoots(state, unit):
                x, y = point_from(state, unit, state.units[unit.engaged[0]], charm.range - 2)
            elif unit.attacked and not unit.engaged and not _shoots(state, unit):
                x, y = point_from(state, unit, targets[0], CONTACT - 2)
            else:
                return None
            order = o.Use(unit=unit.name, character=name, charm=charm.name, x=x, y=y)
            if refusal(state, order) is None:
                return order
    return None


def _raising(state: Battlefield, unit: Unit, *, ranged: bool) -> o.Use | None:
    """A raised rating, where the War cap leaves room for it to count."""
    now, commander = traits(state, unit), state.people[unit.commander]
    rating = now.ranged_rating if ranged else now.close_rating
    if rating is None or (rating.counts >= commander.card.war and state.options.cap_lent_rating):
        return None
    person = state.people[rating.lender] if rating.lender else commander
    in_vain = person.raised or (ranged and rating.lender and person.role == "hero")
    for charm in () if in_vain else person.charms:
        if (
            charm.kind == "raise rating"
            and not charm.circle
            and can_pay(state, person, charm)
            and may_order(state, unit, person, charm)
        ):
            return o.Use(unit=unit.name, character=person.name, charm=charm.name)
    return None


def _at_bay(state: Battlefield, unit: Unit, enemy: Unit) -> bool:
    """A character alone among troops only defends while under attack, or if even an aimed blow is hopeless."""
    if not unit.alone or enemy.alone or not state.had_troops[unit.side]:
        return False
    if unit.attacked:
        return True
    blow = by_unit(state, unit, enemy, ranged=False)
    blow.dice += (("aim", 0 if unit.aim == enemy.name else AIM_DICE),)
    return blow.likely_levels < WORTH_A_ROLL


def _in_close(state: Battlefield, unit: Unit) -> o.AnyOrder:
    enemies = [state.units[name] for name in unit.engaged]
    if len(enemies) > 1:  # it does not turn its back on troops to chase a stray
        enemies = [enemy for enemy in enemies if worth(state, enemy) >= 1] or enemies
    plan: Plan | None = None
    for enemy in enemies:
        value = by_unit(state, unit, enemy, ranged=False).likely_levels * worth(state, enemy)
        if plan is None or value > plan[0]:
            plan = value, o.Attack(unit=unit.name, target=enemy.name)
    assert plan
    if plan[0] < WORTH_A_BLOW and _at_bay(state, unit, enemies[0]):
        plan = WORTH_A_BLOW, o.Guard(unit=unit.name)
    elif plan[0] < WORTH_A_BLOW and unit.aim not in unit.engaged:
        plan = WORTH_A_BLOW, o.Aim(unit=unit.name, target=enemies[0].name)
    if (commander := state.people[unit.commander]).charms:
        plan = _magic(state, unit, commander, enemies, plan)
    return plan[1] if unit.alone else _ordering(state, unit, enemies[0], plan)[1]


def _approach(state: Battlefield, unit: Unit, target: Unit) -> o.AnyOrder:
    """On guard, which strikes first on contact; but at the charge when it is being shot at, or cannot catch up."""
    outmatched = unit.alone and not target.alone and by_unit(state, unit, target, ranged=False).likely_levels < 1
    if outmatched and any(not friend.alone for friend in state.friends(unit)):
        return o.Guard(unit=unit.name)
    yards, walk = distance(unit, target), 3 * pace(state, unit)
    theirs = traits(state, target)
    hurried = unit.attacked or yards <= theirs.reach or target.engaged or (target.heading not in (None, unit.name))
    if yards > walk and (not walk or (hurried and (unit.alone or unit.endurance > 1 or not theirs.reach))):
        return o.Charge(unit=unit.name, toward=target.name)
    return o.Guard(unit=unit.name, toward=target.name)


def _quarry(state: Battlefield, unit: Unit, targets: list[Unit]) -> Unit:
    """Of those about as near as the nearest, the one that it can hurt most, and best one that a friend holds."""
    furthest = distance(unit, targets[0]) + 3 * pace(state, unit)
    near = [target for target in targets[:WEIGHED] if distance(unit, target) <= furthest]
    if len(near) == 1:
        return near[0]
    return max(
        near, key=lambda one: by_unit(state, unit, one, ranged=False).likely_levels * (1.5 if one.engaged else 1)
    )


def _keeping_range(state: Battlefield, unit: Unit, targets: list[Unit], order: o.AnyOrder, *, idle: bool) -> o.AnyOrder:
    """Archers give ground as they shoot, and walk into range only when nobody is coming for them."""
    now, mark = traits(state, unit), state.units[order.target] if isinstance(order, o.Attack) else targets[0]
    assert now.ranged and isinstance(order, o.Action)
    if not idle and targets[0].heading == unit.name and distance(unit, targets[0]) < now.reach:
        order.x, order.y = point_from(state, unit, targets[0], now.reach)
    elif distance(unit, mark) > now.ranged.range:
        if all(target.heading != unit.name for target in targets[:WEIGHED]):
            order.x, order.y = point_from(state, unit, mark, now.ranged.range * 0.9)
    elif idle:  # in range, and it can barely hurt them
        if unit.aim == mark.name:
            return o.Attack(unit=unit.name, target=mark.name, ranged=True)
        return o.Aim(unit=unit.name, target=mark.name)
    return order


def _at_a_distance(state: Battlefield, unit: Unit, targets: list[Unit]) -> o.AnyOrder:
    now, nearest, commander = traits(state, unit), targets[0], state.people[unit.commander]
    shoots, yards = _shoots(state, unit), distance(unit, nearest)
    plan: Plan = (WORTH_A_SHOT, o.Guard(unit=unit.name))
    idle = plan
    for target in targets[:WEIGHED] if now.ranged else ():
        if distance(unit, target) <= now.reach:
            value = by_unit(state, unit, target, ranged=True).likely_levels + _first_missiles(state, unit, target)
            plan = _better(plan, (value, o.Attack(unit=unit.name, target=target.name, ranged=True)))
    if commander.card.bow:
        plan = _sniping(state, unit, commander, nearest, plan)
    plan = _magic(state, unit, commander, targets[:WEIGHED], plan)
    if not unit.alone:
        plan = _ordering(state, unit, nearest, plan)
    order = plan[1]
    assert isinstance(order, o.Action)
    if unit.hesitating:
        return order
    if shoots and now.ranged:
        return _keeping_range(state, unit, targets, order, idle=plan is idle)
    if plan is idle:
        return _approach(state, unit, _quarry(state, unit, targets))
    if not isinstance(order, o.Rally) or yards > 4 * pace(state, unit):
        order.toward = _quarry(state, unit, targets).name
    return order


def _can_join(state: Battlefield, unit: Unit, host: Unit) -> bool:
    """It has room, and the way to it does not run through the enemies that it is fighting."""
    if host.alone or room(state, host) <= 0:
        return False
    yards = distance(unit, host)
    return yards <= TOUCHING or all(distance(unit, state.units[name]) > yards + CONTACT / 2 for name in host.engaged)


def _stray(state: Battlefield, unit: Unit, turn: Turn) -> o.AnyOrder | None:
    """A character whose unit has gone reforms it, or else looks for another to join."""
    for troops in state.away.values():
        if unit.commander in troops.reformers and _chance(state, unit, reform_difficulty(state, troops)) > 0.05:
            return o.Reform(unit=unit.name, troops=troops.name)
    hosts = [friend for friend in state.friends(unit) if _can_join(state, unit, friend)]
    if not hosts or unit.hesitating:
        return None
    host = by_distance(unit, hosts)[0]
    if distance(unit, host) <= TOUCHING:
        own, theirs = state.people[unit.commander], state.people[host.commander]
        return o.Merge(
            unit=unit.name, other=host.name, commander=(own if own.card.war > theirs.card.war else theirs).name
        )
    if not unit.engaged:
        return o.Guard(unit=unit.name, toward=host.name)
    dice, difficulty = disengage_roll(state, unit)
    hopeful = chance_of(added(dice), added(difficulty)) > 0.1
    return o.Disengage(unit=unit.name) if hopeful and not turn.tried_disengaging else None


def steady(state: Battlefield) -> o.AnyOrder:
    if state.duel:
        hero, rival = duellists(state)
        beaten = hero.wounds and hero.health - hero.wounds <= 2 and duel_edge(state, hero, rival) < 0.4
        return o.Yield(character=hero.name) if beaten else o.Strike(character=hero.name)
    turn = state.acting
    assert turn
    unit = state.units[turn.unit]
    if turn.acted:
        for name in traits(state, unit).strikers:
            person = state.people[name]
            if can_strike(state, unit, turn, person) and (follow_up := _follow_up(state, unit, turn, person)):
                return follow_up
        return o.Done(unit=unit.name)
    if unit.name == unit.commander and (order := _stray(state, unit, turn)):
        return order
    arsenal = traits(state, unit).arsenal
    if "move unit" in arsenal and (order := _carrying(state, unit, turn)):
        return order
    if unit.engaged:
        order = _in_close(state, unit)
    else:
        targets = _targets(state, unit)
        order = _at_a_distance(state, unit, targets) if targets else o.Guard(unit=unit.name)
    if "raise rating" in arsenal and isinstance(order, o.Attack):
        return _raising(state, unit, ranged=order.ranged) or order
    return order


def what_ifs(state: Battlefield) -> list[WhatIf]:
    if state.duel or state.acting is None or state.acting.acted:
        return []
    unit, usual = state.units[state.acting.unit], steady(state)
    toward = (
        None if unit.engaged or unit.hesitating or _shoots(state, unit) else next(iter(_targets(state, unit)), None)
    )
    ways = []
    for formation in FORMATIONS[1:]:
        change = o.ChangeFormation(unit=unit.name, formation=formation, toward=toward.name if toward else None)
        if refusal(state, change) is None:
            ways.append(WhatIf(f"{unit.name} changes to {formation} formation", [change]))
    if ways:
        if isinstance(usual, o.ChangeFormation):
            attack = o.Attack(unit=unit.name, target=unit.engaged[0]) if unit.engaged else None
            usual = attack or o.Guard(unit=unit.name, toward=toward.name if toward else None)
        ways.insert(0, WhatIf(f"{unit.name} stays {unit.formation}", [usual]))
    for hero in state.specials(unit, "hero"):
        if hero.card.war > state.people[unit.commander].card.war:
            ways.append(WhatIf(f"{hero.name} usurps command", [o.Usurp(unit=unit.name, character=hero.name)]))
    for reserve in state.reserves():
        if reserve.side == unit.side:
            ways = ways or [WhatIf("Hold the reserve back", [usual])]
            ways.append(WhatIf(f"Commit {reserve.name} now", [o.Commit(unit=reserve.name)]))
    return ways
