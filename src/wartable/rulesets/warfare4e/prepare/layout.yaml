words:
  unit: company
  capitals: [ac, hp]
  measures: {cost: gp}
  heading_measures: [gp, gold, squares]
  short_forms:
    level: [lvl, lv]
    hp: [hit points]
    ac: [armor class, armour class]
    fortitude: [fort]
    reflex: [ref]
    attack: [atk, att]
    damage: [dmg]
    average_damage: [avg damage, avg dmg]
    speed: [spd]
    initiative: [init]
    mercenaries: [mercenary, mercs]
  other_words:
    role:
      Light Infantry: [Light Inf, Lt Inf, Lt. Inf., Lt Infantry, Lt. Infantry, Light Foot]
      Heavy Infantry: [Heavy Inf, Hvy Inf, Hvy. Inf., Hvy Infantry, Hvy. Infantry, Heavy Foot]
      Light Cavalry: [Light Cav, Lt Cav, Lt. Cav., Lt Cavalry, Lt. Cavalry, Light Horse]
      Heavy Cavalry: [Heavy Cav, Hvy Cav, Hvy. Cav., Hvy Cavalry, Hvy. Cavalry, Heavy Horse]
      Light Artillery: [Light Art, Light Arty, Lt Art, Lt Arty, Lt Artillery, Lt. Artillery]
      Heavy Artillery: [Heavy Art, Heavy Arty, Hvy Art, Hvy Arty, Hvy Artillery, Hvy. Artillery]
      Siege: [Siege Engine, Siege Engines, Siege Equipment, Siege Weapon]
      Fortification: [Fortifications, Fort]
      Transport: [Transports]

Spec:
  groups: [{keys: [name, notes, hold, options]}, {title: Scale, keys: [scale]}]
  labels: {options: House rules, hold: Hold a fortification}
  hints: {hold: A side wins by keeping it until a given round.}

Options:
  wide: [charge_minimum, round_limit]
  labels: {charge_minimum: The shortest charge, round_limit: The last round}

Hold:
  starts: {until: 10}
  wide: [fortification]
  labels: {until: Until round}

CompanySpec:
  groups:
    - keys: [name, role, level, troops]
    - {keys: [size, cover], when: {role: [Fortification]}, starts: {size: [1, 1]}, drops: [cover]}
    - {keys: [capacity, travels, cover], when: {role: [Transport]}, drops: [capacity, cover]}
    - {keys: [mercenaries], unless: &no-crew {role: [Fortification, Transport]}}
    - {title: Where it starts, keys: [at, inside]}
    - title: Its own numbers
      hint: A number typed here replaces the one from its role and level.
      compact: true
      keys: [hp, ac, fortitude, reflex, will, attack, average_damage, damage, range, speed, initiative, cost]
    - {title: "Movement, powers, resistances and weaknesses", keys: [travels, own_powers, resist, vulnerable]}
    - {title: "Reserve, allies, wounds, look and notes", keys: [arrives, force, remaining, look, notes]}
    - {keys: [commander], unless: *no-crew}
  wide: [role, at, inside]
  wounds: {remaining: "Hurt: {} HP left"}
  picked: [inside]
  pairs: {size: [width, height]}
  totals: {hp: HP, ac: AC, fortitude: Fort, reflex: Ref, will: Will, speed: Speed, initiative: Init}
  labels:
    at: Square
    size: Size in squares
    travels: Travels by
    average_damage: Avg. damage
    damage: Damage dice
    resist: Resists
    vulnerable: Vulnerable to
    arrives: Arrives in round
    force: Allied force
    remaining: HP left
  hints:
    troops: ""
    size: ""
    cover: For those inside.
    capacity: In companies.
    arrives: Until then it is a hidden reserve.
    remaining: If it starts hurt.

CommanderSpec:
  character: true
  brief: [source, role]
  labels: {source: Power source}

Power:
  groups:
    - keys: [name, role, source]
    - {title: Using it, open: true, keys: [usage, action, target, range]}
    - {title: Area, keys: [burst, blast]}
    - {title: The attack roll, keys: [against, attack, half_on_miss]}
    - keys: [hit, effect, itself, allies, within]
    - &text-rule {title: A rule that is only text, keys: [text, when]}
  long: [text]
  starts: {role: striker, hit: {damage: basic}}
  brief: [usage]
  wide: [range]
  labels:
    role: For the role
    source: For the source
    attack: Attack bonus
    half_on_miss: Half damage on a miss
    hit: On a hit
    effect: "Effect, with no roll"
    itself: For the company itself
    allies: For allies nearby
    within: Allies within
    text: The rule
    when: Remind me at
  hints: {role: "", source: "", half_on_miss: "", within: In squares.}

Result:
  groups:
    - {keys: [damage, type]}
    - {title: More damage, keys: [second_type, extra_with_advantage, ongoing]}
    - {title: Forced movement, hint: In squares., compact: true, keys: [push, pull, slide]}
    - title: Conditions
      hint: Choose when each one ends.
      rest: true
    - {title: Healing and help, keys: [heal, temporary_hp, shift, basic_attack]}
    - {title: "Bonuses, penalties and resistance", keys: [bonus, bonus_to, bonus_type, resist, vulnerable, until]}
  wide: [until]
  labels: {type: Damage type, extra_with_advantage: Extra, until: Lasts until}

Mercenary:
  groups:
    - keys: [name, powers]
    - title: What it adds to the company
      open: true
      compact: true
      keys: [hp, ac, fortitude, reflex, will, attack, damage, speed, initiative, saves, charge_damage, escalade]
    - keys: [resist, sure_footed]
    - *text-rule
  long: [text]
  labels: {charge_damage: On a charge, resist: Resists, sure_footed: Sure-footed, text: The rule, when: Remind me at}
