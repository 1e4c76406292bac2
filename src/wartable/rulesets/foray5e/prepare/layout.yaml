words:
  capitals: [ac, cr, dc, hp]
  singular: {heroes: hero, short_rest: ability}
  measures: {cost: gp}
  heading_measures: [gp, gold]
  short_forms:
    ancestry: [race, species]
    size: [die, casualty die, size die]
    traits: [trait]
    type: [unit type]
    experience: [exp, xp]
    equipment: [equip, eq, gear]
    attack: [atk, att]
    power: [pow, pwr]
    defense: [def, defence]
    toughness: [tou, tough]
    morale: [mor]
    level: [lvl, lv]
    hp: [hit points]
    ac: [armor class, armour class]
    initiative: [init]
  bonus_bases: {defense: 10, toughness: 10}
  other_words:
    ancestry:
      Bugbear: [Bugbears]
      Dragonborn: [Dragonborns]
      Dwarf: [Dwarves, Dwarfs, Dwarven, Dwarvish, Dwarfish]
      Elf: [Elves, Elfs, Elven, Elvish, Elfin]
      Winged Elf: [Winged Elves, Winged Elven, Elf (Winged), Elves (Winged), Elven (Winged), "Elf, Winged"]
      Ghoul: [Ghouls, Ghoulish]
      Gnoll: [Gnolls, Gnollish]
      Gnome: [Gnomes, Gnomish]
      Goblin: [Goblins]
      Hobgoblin: [Hobgoblins]
      Human: [Humans]
      Kobold: [Kobolds]
      Lizardfolk: [Lizardman, Lizardmen]
      Ogre: [Ogres, Ogrish]
      Orc: [Orcs, Orcish, Ork, Orks]
      Skeleton: [Skeletons, Skeletal]
      Treant: [Treants]
      Troll: [Trolls, Trollish]
      Zombie: [Zombies]
    experience:
      Regular: [Regulars, Reg, Reg.]
      Seasoned: [Seas, Seas.]
      Veteran: [Veterans, Vet, Vet., Vets]
      Elite: [Elites]
      Super-Elite: [Super-Elites, S-Elite, S. Elite]
    equipment:
      Light: [Lt, Lt., Lgt]
      Medium: [Med, Med.]
      Heavy: [Hvy, Hvy., Hv]
      Super-Heavy: [Super-Hvy, S-Heavy, S. Heavy]
    type:
      Levies: [Levy, Levys]
      Infantry: [Inf, Inf., Foot]
      Archers: [Archer, Archery, Bowmen]
      Cavalry: [Cav, Cav., Horse]
      Flying: [Flyer, Flyers, Flier, Fliers, Airborne, Aerial]
      Siege Engine: [Siege, Siege Engines, Siege Weapon]
      Fortification: [Fortifications, Fort]
  other_files:
    - signs: [tier, command, com, cmd, damage, dmg, attacks, number of attacks]
      advice: >-
        This looks like a roster for Kingdoms & Warfare, whose rules Wartable does not play: its unit cards are those
        of Strongholds & Followers. To use these units, import them as a spreadsheet without Tier, Command, Attacks
        and Damage, and make any Artillery into Archers or a Siege Engine.
    - signs: [challenge rating, challenge, cr, actions, action, legendary actions, armor class, hit points, hit dice,
              senses, passive, languages, alignment, strength, dexterity, str, dex]
      advice: >-
        This looks like a file of monsters, not a roster or a scenario. A monster can command a 5e unit: open the unit
        in the builder, and take its commander from a monster file there.
    - signs: [class, classes, subclass, background, feats, inspiration, base hit points, death saves, player name]
      advice: >-
        This looks like a player's character, not a roster or a scenario. In the builder, open a side of a 5e
        scenario, and choose "Add the party from a character file".

Spec:
  groups: [{keys: [name, notes, options]}, {title: Scale, keys: [scale]}]
  labels: {options: House rules, orders: Custom orders}

Options:
  groups:
    - keys: [turn_order, victory, orders_per_round, round_limit]
    - keys: [morale_chain, cavalry_rests, levies_disband_at_once]
    - title: Forays
      keys: [foray_way, foray_pace, minion_cap, party_strength, victory_rush, death_saves, count_minions,
             legendary_by_opponent]
    - {title: Criticals and Morale DCs, keys: [critical_on, morale_dc, rally_dc, disengage_dc]}
  wide: [foray_way, party_strength, turn_order, foray_pace, minion_cap, victory, orders_per_round, round_limit]
  labels:
    turn_order: Who gives the next order
    victory: When a side is beaten
    orders_per_round: Orders a round
    round_limit: The last round
    morale_chain: Panic spreads
    cavalry_rests: Cavalry must rest
    levies_disband_at_once: Levies disband at once
    foray_way: How a foray is fought
    foray_pace: How long a foray takes
    minion_cap: How many minions can be in it
    victory_rush: Victory Rush
    legendary_by_opponent: Leave legendary actions to the opponent
  hints: {turn_order: "", victory: "", foray_way: "", foray_pace: "", minion_cap: "", legendary_by_opponent: ""}
  choices:
    turn_order: {alternate: The sides take turns, free: I say who goes next}
    victory: {units: It has lost its last unit, infantry: It has lost its last infantry}
    foray_way: {tracked: Wartable tracks it, own mat: We fight it on our own mat, at once: It is settled at once}
    foray_pace: {round: It goes on from round to round, whole: It is over within one round}
    minion_cap: {size: As many as the unit's full die, remaining: As many as its die shows now}

UnitCardSpec:
  groups:
    - keys: [name]
    - {keys: [type], when: &no_creature {creature: [""]}, starts: {type: Infantry}}
    - {keys: [troops, creature], unless: {type: [Fortification]}, drops: [troops]}
    - {keys: [size, ancestry], when: *no_creature, unless: {type: [Fortification]}, starts: {size: d6, ancestry: Human}}
    - keys: [experience, equipment]
      when: *no_creature
      unless: {type: [Levies, Fortification]}
      starts: {experience: Regular, equipment: Medium}
    - {keys: [kind, level], when: {type: [Fortification]}, starts: {kind: Tower, level: 1}}
    - {title: Traits and custom orders, keys: [traits, orders], unless: {type: [Fortification]}}
    - {title: Cover, keys: [behind], unless: {type: [Fortification]}, drops: [behind]}
    - &own
      title: Its own numbers
      hint: For a card that you already have. A number typed here replaces the one from the tables.
      keys: [attack, power, defense, toughness, morale, cost, weight]
      compact: true
      unless: {type: [Fortification]}
    - {<<: *own, keys: [size, toughness, morale, cost], unless: {}, when: {type: [Fortification]}}
    - {title: Standing modifiers, keys: [modifiers]}
    - {title: "Reserve, allies, losses, look and notes", keys: [arrives, force, remaining, look, notes]}
    - {keys: [commander], when: *no_creature, unless: {type: [Fortification]}}
  wounds: {remaining: "Hurt: its die shows {}"}
  picked: [orders]
  totals: {attack: Attack, power: Power, defense: Defense, toughness: Toughness, morale: Morale}
  imports:
    commander:
      title: Take the commander from the bestiary or a file
      question: Who commands {unit}?
      hint: It takes the place of this unit's commander. You see it first.
      noun: monster
      keep: Make it the commander
      catalogue: Open the bestiary
      rating: CR
      editions: &editions {SRD 5.1: 2014 (SRD 5.1), SRD 5.2: 2024 (SRD 5.2)}
  labels:
    orders: Custom orders
    arrives: Arrives in round
    force: Allied force
    behind: Stands behind
    remaining: Its die shows
    commander: Foray commander
    modifiers: Standing modifiers
  hints:
    type: ""
    troops: ""
    creature: For a monster's card.
    size: ""
    experience: ""
    equipment: ""
    kind: ""
    level: From 1 to 5.
    orders: ""
    arrives: Until then it is a hidden reserve.
    remaining: If it starts hurt.
    commander: Who the party meets on a foray. Until you add one, it follows from the card.

CommanderSpec:
  character: true
  brief: [cr]
  groups:
    - keys: [name]
    - {keys: [cr, ac, hp, initiative], compact: true, hint: "What you leave empty follows from the CR, and the CR from the card."}
    - &moves {title: "Attacks, spells and saves", keys: [attacks, effects, saves]}
    - {title: Spell slots, keys: [slots]}
    - &defences
      title: Resistances and regeneration
      keys: [resistances, immunities, vulnerabilities, nonmagical_resistances, nonmagical_immunities,
             condition_immunities, regeneration, regeneration_stopped_by]
    - &rest {title: "Type, legend and other features", keys: [creature_type, flies, legendary_actions, legendary_resistance, features]}
  numbered: {slots: "Level {}"}
  labels: &fighter
    slots: Slots
    effects: Spells and powers
    saves: Saving throws
    nonmagical_resistances: Resists, if nonmagical
    nonmagical_immunities: Immune, if nonmagical
    legendary_resistance: Legendary Resistance
  hints: &plain_fighter
    slots: Its spells share them, unless they have uses of their own.
    effects: ""
    saves: ""
    resistances: ""
    immunities: ""
    vulnerabilities: ""
    nonmagical_resistances: ""
    nonmagical_immunities: ""
    condition_immunities: ""
    regeneration_stopped_by: ""

CreatureSpec:
  groups:
    - keys: [name, flies]
    - {keys: [cr, ac, hp, initiative], compact: true, hint: What you leave empty follows from the CR.}
    - *moves
    - {title: Spell slots, keys: [slots]}
    - *defences
    - {<<: *rest, keys: [creature_type, legendary_actions, legendary_resistance, features]}
  starts: {cr: 5}
  brief: [cr]
  numbered: {slots: "Level {}"}
  labels: *fighter
  hints: *plain_fighter
  imports:
    creature:
      title: Take it from the bestiary or a file
      question: Which monster is {unit}?
      hint: It takes the place of this one. Then give its name as a unit's creature, or in an army's words.
      noun: monster
      keep: Take this monster
      catalogue: Open the bestiary
      rating: CR
      editions: *editions

HeroSpec:
  groups:
    - keys: [name, class, level, retainer]
    - title: In a foray
      hint: What you leave empty follows from the class and the level.
      open: true
      compact: true
      keys: [ac, hp, initiative, hit_die, constitution_modifier]
      unless: {retainer: ["true"]}
    - {<<: *moves, unless: {retainer: ["true"]}}
    - {title: Spell slots and short-rest abilities, keys: [slots, pact_magic, short_rest], unless: {retainer: ["true"]}}
    - {<<: *defences, unless: {retainer: ["true"]}}
    - {<<: *rest, unless: {retainer: ["true"]}}
    - {title: Wounds, keys: [remaining, hit_dice, spent, slots_left], unless: {retainer: ["true"]}}
    - {title: "Whom they lead at first, and notes", keys: [leads, notes]}
  starts: {level: 5}
  imports:
    effects:
      title: Add a spell by name
      question: Which spell does {unit} cast?
      hint: Its DC and dice fit the hero's level, and it shares their slots. Bless, Shield and the like are left to you.
      noun: spell
      keep: Add this spell
      catalogue: Find the spell
      rating: Level
      editions: *editions
    sheet:
      title: Take the figures from a character file
      question: Whose figures does {unit} take?
      hint: The file's figures replace this hero's. Their name, and whatever the file does not give, stay.
      noun: character
      keep: Take these figures
  emblem: hero
  wounds: {remaining: "Hurt: {} HP left", slots_left: "Spell slots left: {}"}
  brief: [retainer, level, class]
  picked: [spent]
  numbered: {slots: "Level {}", slots_left: "Level {}"}
  labels:
    <<: *fighter
    constitution_modifier: Con modifier
    short_rest: Short-rest abilities
    remaining: HP left
    hit_dice: Hit dice left
    spent: Abilities already spent
    slots_left: Spell slots left
    pact_magic: A warlock's slots
    leads: Opens the battle leading
  hints:
    <<: *plain_fighter
    class: ""
    level: ""
    short_rest: A Victory Rush recharges one.
    remaining: ""
    hit_dice: ""
    spent: ""
    slots_left: ""

Side:
  groups: [{keys: [name, traits]}, {title: Purse, keys: [purse]}]
  house_rules: [traits]
  labels: {traits: Traits that all its troops have}
  hints: {traits: They cost nothing. Make your own under Homebrew.}
  imports:
    heroes:
      title: Add the party from a character file
      question: Who joins {unit}?
      hint: A hero of the same name is updated, and keeps whatever the file does not give.
      noun: character
      keep: Add those that are ticked
      several: true

Lead:
  groups: [{keys: [unit, effect]}, {keys: [target], when: {effect: [threatening yell]}, drops: [target]}]
  wide: [unit, effect, target]
  hints: {unit: "", target: ""}

Saves:
  groups: [{keys: [strength, dexterity, constitution, intelligence, wisdom, charisma], compact: true}]

Weapon:
  groups:
    - keys: [name, bonus, damage, count]
    - {title: Damage types, keys: [damage_type, extra_damage, extra_type, magical]}
    - &limits {title: When and how often, keys: [action, cost, recharge, uses, spell_level, per_level, at_will]}
    - keys: [rider]
  starts: {name: Sword, bonus: 5, damage: 1d8+3}
  brief: [bonus, damage]
  labels: {bonus: To hit, count: Times a turn, extra_damage: Of which, extra_type: Is of this type, rider: Effect of a hit}
  hints: {bonus: "", count: 0 if it is made in place of the others., extra_type: "", magical: ""}

Rider:
  groups: [{keys: [save, dc, damage, damage_type, half, condition, ends, damage_ends]}]
  starts: {save: Constitution, dc: 13}
  labels: &harm {half: Half damage on a save, ends: The condition ends, damage_ends: Damage ends it}
  hints: {half: ""}

SaveEffect:
  groups:
    - keys: [name, save, dc, damage, half, condition]
    - {title: Damage type and ending, keys: [damage_type, ends, damage_ends, concentration]}
    - {title: Targets and area, keys: [targets, area, shape, lasts]}
    - {title: Healing, keys: [healing, temporary_hp]}
    - *limits
  starts: {dc: 13}
  brief: [dc, damage, healing]
  labels: {<<: *harm, temporary_hp: Temporary HP}
  hints: {half: ""}

Feature:
  long: [text]
  labels: {counted: Already counted}

StandingModifier:
  starts: {label: Marsh, amount: -2}
  brief: [stat, amount]
  labels: {label: For what, edge: Advantage, terrain: It comes from the ground}
  hints: {label: ""}

Ancestry:
  groups:
    - keys: [name]
    - &adds {title: What it adds, open: true, compact: true, keys: [attack, power, defense, toughness, morale]}
    - keys: [traits]

Trait:
  groups:
    - keys: [name, cost, rules]
    - {<<: *adds, title: What it always adds to the card}
    - {title: Text that you apply yourself, open: true, keys: [text, when]}
  long: [text]
  wide: [when]
  labels: {when: Remind me}
  hints: {rules: "Wartable applies these, and words them on the card.", text: "", when: ""}
  choices:
    when: &reminders
      "": never
      Attack: before its Attack check
      Power: before its Power check
      Defense: before an Attack check on it
      Toughness: before a Power check on it
      Morale: before its Morale check
      <<: &moments
        hurts: when it hurts an enemy
        diminishes: when it makes an enemy Diminished
        destroys: when it destroys an enemy
        misses: when it misses an enemy
        is hurt: when an enemy hurts it
        round begins: when a round begins
        refreshes: when its side refreshes

# A `does` that is left empty is `add`.
TraitRule:
  groups:
    - sentence: It [does]
    - {sentence: "[amount] to its [stat]", when: {does: [add, ""]}, starts: {amount: 2, stat: Power}}
    - sentence: "[stat]"
      when: {does: [advantage, disadvantage, no disadvantage, hinder]}
      starts: {stat: Attack}
    - {sentence: "[amount] or more", when: {does: [critical]}, starts: {amount: 19}}
    - {sentence: "[amount] casualties", when: {does: [inflict, skip Power]}, starts: {amount: 2}}
    - {sentence: "[amount] [when]", when: {does: [recover]}, starts: {amount: 1, when: refreshes}}
    - {sentence: "[when]", when: {does: [attack, exhaust]}, starts: {when: diminishes}}
    - {sentence: "unless the enemy passes Morale DC [dc]", when: {does: [exhaust, repel]}, starts: {dc: 13}}
    - {sentence: "[against]", when: {does: [reach]}, starts: {against: Flying}}
    - sentence: against [against] [while]
      unless: {does: [reach, sap, ignore terrain, ignore fear, never Diminished]}
      drops: [against, while]
    - sentence: at most [uses] a [per]
      unless: {does: [no disadvantage, repel, reach, sap, ignore terrain, ignore fear, never Diminished]}
      drops: [uses, per, spends]
    - title: Its line in the log
      keys: [say]
      when: {does: [skip Power, attack, exhaust, recover, repel, pass instead]}
      drops: [say]
    - {title: Fear, keys: [fear], when: {does: [exhaust, repel]}, drops: [fear]}
    - {keys: [until_burned], when: {does: [recover]}, drops: [until_burned]}
    - {title: Shared uses, keys: [spends], unless: {uses: [""]}}
  starts: {amount: 2, stat: Power}
  wide: [say, fear, spends]
  labels: {does: What it does, say: Words, fear: It is a fear of, until_burned: Until battle magic hurts it}
  hints: {until_burned: ""}
  choices:
    does:
      add: adds
      advantage: has advantage on
      disadvantage: has disadvantage on
      no disadvantage: never has disadvantage on
      hinder: gives its attacker disadvantage on
      critical: scores a critical hit on
      inflict: makes a Power success inflict
      skip Power: needs no Power check to inflict
      attack: attacks that enemy at once
      exhaust: exhausts that enemy
      recover: regains
      repel: costs its attacker the order
      pass Morale: passes Morale with no roll
      pass instead: passes a failed Morale check
      reach: can also attack
      sap: can sap fortifications
      ignore terrain: ignores penalties from terrain
      ignore fear: ignores fear
      never Diminished: is never Diminished
    when: {<<: *moments, ordered: as its order}
    against: {"": anyone}
    while:
      "": at any time
      Diminished: while Diminished
      not Diminished: while not Diminished
      charging: while charging
      engaged: while engaged
      behind walls: while behind walls
      an enemy is Diminished: while an enemy is Diminished
    uses: {"": ∞}

CustomOrder:
  groups:
    - keys: [name, cost, uses, recharge, text, when]
    - title: If it is an attack
      hint: With neither Attack nor Power, the order is logged and you apply it.
      open: true
      keys: [attack, power, casualties, targets, reach, battle_magic]
  long: [text]
  wide: [when]
  choices: {when: *reminders}
  labels: {when: Remind me, uses: Uses a battle, reach: Picks targets as, recharge: Recharges on}
  hints: {recharge: "A d6 each round: 5 for 5–6.", targets: "", when: "", attack: "", power: "", uses: Empty for no limit., reach: Empty for the unit's own type.}
