# The twelve classes of SRD 5.1, each with the SRD's subclass where that decides a fight.
#
# A mapping from levels to values gives the value at the highest level that the hero has reached.
# An attack uses the class's main ability, unless it has a `modifier`. Its `adds` are each a feature, counted in its damage.

barbarian:
  hit_die: d12
  main: strength
  saves: [strength, constitution]
  ac: 14
  resistances: [bludgeoning, piercing, slashing]
  counted: {1: [Rage, Unarmored Defense]}
  attacks:
    - {name: Greataxe, die: 1d12, type: slashing, count: {1: 1, 5: 2}, adds: [{1: "2", 9: "3", 16: "4"}]}

bard:
  hit_die: d8
  main: charisma
  saves: [dexterity, charisma]
  ac: 14
  casts: full
  attacks:
    - {name: Rapier, die: 1d8, type: piercing, modifier: 2}
  spells: [Vicious Mockery, Healing Word, Thunderwave, Shatter, Hold Person, Hypnotic Pattern, Mass Cure Wounds,
           Hold Monster]

cleric:
  hit_die: d8
  main: wisdom
  saves: [wisdom, charisma]
  ac: 18
  casts: full
  abilities: {dexterity: 0, strength: 2}
  counted: {8: [Divine Strike]}
  attacks:
    - {name: Mace, die: 1d6, type: bludgeoning, modifier: 2, adds: [{8: 1d8, 14: 2d8}]}
  spells: [Sacred Flame, Guiding Bolt, Healing Word, Cure Wounds, Spiritual Weapon, Spirit Guardians, Mass Healing Word,
           Flame Strike, Heal, Harm, Fire Storm]

druid:
  hit_die: d8
  main: wisdom
  saves: [intelligence, wisdom]
  ac: 15
  casts: full
  cantrip: Produce Flame
  spells: [Healing Word, Thunderwave, Entangle, Moonbeam, Call Lightning, Blight, Ice Storm, Mass Cure Wounds, Heal,
           Fire Storm]

fighter:
  hit_die: d10
  main: strength
  saves: [strength, constitution]
  ac: {1: 18, 5: 20}
  abilities: {dexterity: 1}
  improves_at: [4, 6]
  counted: {1: [Dueling]}
  short_rest: {1: [Second Wind], 2: [Second Wind, Action Surge]}
  attacks:
    - {name: Longsword, die: 1d8, type: slashing, count: {1: 1, 5: 2, 11: 3, 20: 4}, adds: ["2"]}

monk:
  hit_die: d8
  main: dexterity
  saves: [strength, dexterity]
  ac: {1: 15, 4: 16, 8: 17, 12: 18, 16: 19}
  abilities: {wisdom: 2}
  counted: {1: [Martial Arts, Unarmored Defense]}
  short_rest: {2: [Flurry of Blows]}
  attacks:
    - {name: Quarterstaff, die: {1: 1d8, 17: 1d10}, type: bludgeoning, count: {1: 1, 5: 2}}
    - {name: Unarmed Strike, die: &martial_arts {1: 1d4, 5: 1d6, 11: 1d8, 17: 1d10}, type: bludgeoning,
       action: bonus action, magical_from: 6}
    - {name: Flurry of Blows, die: *martial_arts, type: bludgeoning, action: bonus action, magical_from: 6,
       count: {2: 2}, spends_ki: true}

paladin:
  hit_die: d10
  main: strength
  saves: [wisdom, charisma]
  ac: {1: 18, 5: 20}
  casts: half
  abilities: {dexterity: 0, charisma: 2}
  spell_modifier: 2
  adds_to_saves: {6: 2}
  counted: {2: [Dueling], 6: [Dueling, Aura of Protection], 11: [Dueling, Aura of Protection, Improved Divine Smite]}
  attacks:
    - {name: Longsword, die: 1d8, type: slashing, count: {1: 1, 5: 2}, adds: [{2: "2"}, {11: 1d8}]}
  healing_a_level: {Lay on Hands: 5}
  effects:
    2: [{name: Divine Smite, action: free, damage: 2d8, damage_type: radiant, targets: 1, spell_level: 1, per_level: 1d8}]
  spells: [Cure Wounds]

ranger:
  hit_die: d10
  main: dexterity
  saves: [strength, dexterity]
  ac: {1: 15, 4: 16, 8: 17}
  casts: half
  abilities: {wisdom: 2}
  spell_modifier: 2
  counted: {2: [Archery, Hunter's Mark]}
  attacks:
    - {name: Longbow, die: 1d8, type: piercing, count: {1: 1, 5: 2}, to_hit: {2: 2}, adds: [{2: 1d6}]}
  spells: [Cure Wounds]

rogue:
  hit_die: d8
  main: dexterity
  saves: [dexterity, intelligence]
  ac: {1: 14, 4: 16, 8: 17}
  counted: {1: [Sneak Attack]}
  attacks:
    - name: Rapier
      die: 1d8
      type: piercing
      adds: [{1: 1d6, 3: 2d6, 5: 3d6, 7: 4d6, 9: 5d6, 11: 6d6, 13: 7d6, 15: 8d6, 17: 9d6, 19: 10d6}]

sorcerer:
  hit_die: d6
  main: charisma
  saves: [constitution, charisma]
  ac: 15
  casts: full
  more_hp_a_level: 1
  counted: {1: [Draconic Resilience]}
  cantrip: Fire Bolt
  spells: [Magic Missile, Burning Hands, Scorching Ray, Fireball, Blight, Cone of Cold, Disintegrate, Finger of Death,
           Sunburst, Meteor Swarm]

warlock:
  hit_die: d8
  main: charisma
  saves: [wisdom, charisma]
  ac: 14
  casts: pact
  counted: {2: [Agonizing Blast]}
  attacks:
    - {name: Eldritch Blast, die: 1d10, type: force, count: {1: 1, 5: 2, 11: 3, 17: 4}, magical_from: 1,
       modifier_counts_from: 2}
  spells: [Burning Hands, Scorching Ray, Hold Person, Fireball, Blight, Hold Monster]

wizard:
  hit_die: d6
  main: intelligence
  saves: [intelligence, wisdom]
  ac: 12
  casts: full
  cantrip: Fire Bolt
  spells: [Magic Missile, Burning Hands, Scorching Ray, Web, Fireball, Ice Storm, Cone of Cold, Hold Monster,
           Disintegrate, Finger of Death, Sunburst, Meteor Swarm]
