words:
  cost: Members
  budget: Members in all
  capitals: [dv]
  heading_measures: [yards]
  singular: {heroes: hero, charms: Charm}
  short_forms: {members: [troops, headcount, heads, soldiers, men, number, count, number of troops],
                armor: [armour], valor: [valour], damage: [dmg], defense: [def, defence], speed: [spd]}
  other_words:
    formation:
      unordered: [disordered]
      skirmish: [skirmishing, skirmishers, skirmish order]
      relaxed: [relaxed order]
      close: [closed, close order]

Spec:
  groups:
    - keys: [name, notes, options]
    - {title: Scale, keys: [scale]}
    - {title: "The rules’ numbers", keys: [numbers]}
    - {title: The size of the field, keys: [edges]}
  house_rules: [options, numbers]
  labels: {options: House rules, edges: Its edges}
  hints: {numbers: "These could not be confirmed against the book. Type over any that yours gives otherwise."}

Options:
  groups:
    - keys: [cap_lent_rating, hero_lends_ranged, hero_charms_aid_unit, sorcerer_charms_aid_unit, shock_limit, tick_limit]
  wide: [shock_limit, tick_limit]
  labels:
    shock_limit: The most that a shock can scatter
    tick_limit: The last tick
    cap_lent_rating: War caps lent ratings
    hero_lends_ranged: Heroes lend ranged ratings
    hero_charms_aid_unit: Heroes’ Charms aid the unit
    sorcerer_charms_aid_unit: Sorcerers’ Charms aid the unit

Numbers:
  groups:
    - {title: Size and health, keys: [magnitude_growth, health, unit_track]}
    - {title: Missiles, keys: [past_range, past_twice_range, reach, snipe_divisor]}
    - title: Movement
      keys: [move, charge_move, alone_move, unordered_move, skirmish_move, relaxed_move, close_move]
    - title: Formations
      keys: [skirmish_drill, relaxed_drill, close_drill, skirmish_cover, relaxed_cover, close_rating_times,
             against_skirmish, close_against_skirmish, missiles_against_close]
    - {title: Actions, keys: [disengage_difficulty, split_speed, split_dv, merge_speed, merge_dv, rally_speed, rally_dv]}
    - title: Exhaustion
      keys: [fatigue_engaged, fatigue_charging, fatigue_good_morale, fatigue_high_morale, exhausted_dice]
    - title: Rout
      keys: [rout_difficulty, unordered_rout, skirmish_rout, relaxed_rout, close_rout, rout_damage, rout_missiles,
             rout_spell, rout_engaged, rout_larger, rout_far_larger, rout_disengaging, rout_duel_refused]
    - {title: Charms, keys: [motes_a_die, motes_a_success, motes_reroll, motes_perfect]}

Edges:
  groups: [{keys: [left, top, right, bottom], compact: true}]
  starts: {left: -1000, top: -1000, right: 3000, bottom: 2000}

Company:
  groups:
    - keys: [name, members, formation]
    - title: The troops’ traits
      hint: Left empty, Stamina and Move are 2.
      compact: true
      keys: [drill, might, valor, stamina, armor, fatigue, move]
    - {title: The troops’ weapons, keys: [close, ranged]}
    - {title: Work the troops out from a typical soldier, keys: [soldier]}
    - {title: "Place, reserve, allies, wounds, look and notes", keys: [at, arrives, force, wounds, endurance, fearless, look, notes]}
    - keys: [commander, heroes, sorcerers, relays]
  wide: [at]
  wounds: {wounds: "Wounds {}", endurance: "Endurance {}"}
  totals: {endurance: Endurance}
  labels:
    close: Close combat
    ranged: Ranged combat
    at: Starts at
    arrives: Arrives on tick
    force: Allied force
    soldier: A typical soldier
    endurance: Endurance left
  hints:
    members: Characters included.
    commander: ""
    close: ""
    ranged: ""
    arrives: Until then it is a hidden reserve.
    relays: From Magnitude 3, one for each dot.
    endurance: If it starts tired.

Close:
  groups: [{keys: [rating, damage], compact: true}]
  starts: {rating: 2, damage: 2}

Ranged:
  groups: [{keys: [rating, damage, range], compact: true}]
  starts: {rating: 2, damage: 2}
  labels: &yards {range: "Range, yards"}

Character:
  character: true
  groups:
    - keys: [name, exalted]
    - {keys: [essence, strength, dexterity, charisma, wits, valor, war, melee, archery, dodge, awareness, soak], compact: true}
    - {title: Weapons, keys: [weapon, bow]}
    - {title: Charms and spells, keys: [motes, willpower, charms, spells]}
    - {title: Health and lent ratings, keys: [health, wounds, hardness, close_rating, ranged_rating]}
  brief: [essence, war]
  wounds: {wounds: "wounds {}"}
  labels: {weapon: Close weapon, bow: Ranged weapon, health: Health levels}
  hints: {weapon: "", bow: "", health: "", motes: "", willpower: "", charms: "", spells: A hero in the ranks cannot cast them.}

Weapon:
  groups: [{keys: [accuracy, damage, defense, speed], compact: true}]

Bow:
  groups: [{keys: [accuracy, damage, range, speed], compact: true}]
  labels: *yards

Soldier:
  groups: [{keys: [strength, dexterity, stamina, melee, archery, soak], compact: true}, {keys: [weapon, bow]}]
  labels: {weapon: Close weapon, bow: Ranged weapon}

CharmSpec: &charm
  groups:
    - keys: [name, kind, reach]
    - &amount
      keys: [amount]
      when: {kind: [add dice, add successes, raise rating, add drill, add morale, add might, add soak, force rout check]}
      starts: {amount: 2}
    - {keys: [any_size], when: {kind: [add dice, add successes]}, drops: [any_size]}
    - &text {keys: [text], when: {kind: [text]}, drops: [text]}
    - &rolls {keys: [when], when: {kind: [add dice, add successes, reroll, text]}, drops: [when]}
    - &lasts
      keys: [lasts]
      when: {kind: [add dice, add successes, raise rating, add drill, add morale, add might, add soak, text]}
      drops: [lasts]
    - &damage {keys: [dice, successes, damage], when: {kind: [damage]}, starts: {dice: 8, damage: 8}, drops: [successes]}
    - &range {keys: [range], when: {kind: [damage, force rout check, move unit]}}
    - &area {keys: [area], when: {kind: [damage, force rout check]}, drops: [area]}
    - &cost {title: What it costs, open: true, keys: [motes, willpower]}
  starts: {kind: add dice, amount: 2}
  wide: [kind, motes, lasts, area]
  long: [text]
  labels:
    kind: What it does
    reach: It covers
    when: Rolls and moments
    any_size: Its size is chosen at the time
    lasts: It lasts
    dice: Attack dice
    successes: Automatic successes
    damage: Raw damage
    range: Range, yards
    area: Area, yards
    text: The rule
  hints:
    kind: ""
    willpower: ""
    reach: ""
    dice: ""
    successes: ""
    damage: ""
    range: ""
    any_size: The motes are then for each, and the amount is the most. Empty it to leave only the cap.

SpellSpec:
  <<: *charm
  groups: [{keys: [name, kind, circle, reach]}, *amount, *text, *rolls, *lasts, *damage, *range, *area, *cost]
  starts: {kind: damage, dice: 10, successes: 5, damage: 16, motes: 15, willpower: 1}
