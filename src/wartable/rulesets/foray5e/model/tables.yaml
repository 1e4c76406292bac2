# Ancestries are in the form in which a scenario adds its own.
ancestries:
  - {name: Bugbear, attack: 2, morale: 1, traits: [Martial]}
  - {name: Dragonborn, attack: 2, power: 2, defense: 1, toughness: 1, morale: 1, traits: [Courageous]}
  - {name: Dwarf, attack: 3, power: 1, defense: 1, toughness: 1, morale: 2, traits: [Stalwart]}
  - {name: Elf, attack: 2, morale: 1, traits: [Eternal]}
  - {name: Winged Elf, attack: 1, power: 1, morale: 1, traits: [Eternal]}
  - {name: Ghoul, attack: -1, defense: 2, toughness: 2, traits: [Undead, Horrify, Ravenous]}
  - {name: Gnoll, attack: 2, morale: 1, traits: [Frenzy]}
  - {name: Gnome, attack: 1, power: -1, defense: 1, toughness: -1, morale: 1}
  - {name: Goblin, attack: -1, power: -1, defense: 1, toughness: -1}
  - {name: Hobgoblin, attack: 2, morale: 1, traits: [Bred for War, Martial]}
  - {name: Human, attack: 2, morale: 1, traits: [Courageous]}
  - {name: Kobold, attack: -1, power: -1, defense: 1, toughness: -1, morale: -1}
  - {name: Lizardfolk, attack: 2, power: 1, defense: -1, toughness: 1, morale: 1, traits: [Amphibious]}
  - {name: Ogre, power: 2, toughness: 2, morale: 1, traits: [Brutal]}
  - {name: Orc, attack: 2, power: 1, defense: 1, toughness: 1, morale: 2, traits: [Savage]}
  - {name: Skeleton, attack: -2, power: -1, defense: 1, toughness: 1, morale: 1, traits: [Undead, Mindless]}
  - {name: Treant, power: 2, toughness: 2, traits: [Siege Engine, Twisting Roots, Hurl Rocks]}
  - {name: Troll, power: 2, toughness: 2, traits: [Regenerate]}
  - {name: Zombie, attack: -2, defense: 2, toughness: 2, morale: 2, traits: [Undead, Mindless]}

experience:
  - {name: Green}
  - {name: Regular, attack: 1, toughness: 1, morale: 1}
  - {name: Seasoned, attack: 1, toughness: 1, morale: 2}
  - {name: Veteran, attack: 1, toughness: 1, morale: 3}
  - {name: Elite, attack: 2, toughness: 2, morale: 4}
  - {name: Super-Elite, attack: 2, toughness: 2, morale: 5}

equipment:
  - {name: Light, power: 1, defense: 1}
  - {name: Medium, power: 2, defense: 2}
  - {name: Heavy, power: 4, defense: 4}
  - {name: Super-Heavy, power: 6, defense: 6}

types:
  - {name: Levies, morale: -1}
  - {name: Infantry, defense: 1, toughness: 1}
  - {name: Archers, power: 1, morale: 1}
  - {name: Cavalry, attack: 1, power: 1, morale: 2}
  - {name: Flying, morale: 3}
  - {name: Siege Engine, attack: 1, power: 1, toughness: 1}

# What a type and a size multiply the cost by, in hundredths.
type_costs: {Levies: 75, Infantry: 100, Archers: 175, Cavalry: 150, Flying: 200, Siege Engine: 150}
size_costs: {4: 66, 6: 100, 8: 133, 10: 166, 12: 200, 20: 333}

# Size, Toughness and Morale bonus, at levels 1 to 5.
fortifications:
  Keep: [[6, 22, 2], [8, 24, 4], [10, 26, 6], [12, 28, 8], [20, 30, 10]]
  Tower: &tower [[4, 18, 1], [6, 20, 2], [8, 22, 3], [10, 24, 4], [12, 26, 5]]
  Temple: *tower

# The suggested CR for a d4, d6, d8, d10 and d12. The first and the last are the ends of the band.
commander_crs:
  Green: [1, 2, 3, 3, 4]
  Regular: [1, 2, 3, 3, 4]
  Seasoned: [5, 6, 7, 8, 9]
  Veteran: [10, 11, 11, 12, 12]
  Elite: [13, 14, 15, 15, 16]
  Super-Elite: [17, 18, 19, 19, 20]

minion_dice: {Light: 6, Medium: 8, Heavy: 10, Super-Heavy: 12}

# By CR: AC and save DC, hit points, attack bonus and good save, attacks, and the damage of each. The figures are from the
# Lazy GM's 5e Monster Builder Resource Document by Teos Abadía, Scott Fitzgerald Gray and Michael E. Shea (CC BY 4.0).
monsters:
  1: [12, 33, 5, 2, 1d8+2]
  2: [13, 45, 5, 2, 2d6+2]
  3: [13, 65, 5, 2, 2d8+3]
  4: [14, 84, 6, 2, 3d8+1]
  5: [15, 95, 7, 3, 3d6+2]
  6: [15, 112, 7, 3, 3d6+4]
  7: [15, 130, 7, 3, 3d8+3]
  8: [15, 136, 7, 3, 3d10+2]
  9: [16, 145, 8, 3, 3d10+3]
  10: [17, 155, 9, 4, 3d8+3]
  11: [17, 165, 9, 4, 3d10+2]
  12: [17, 175, 9, 4, 3d10+3]
  13: [18, 184, 10, 4, 4d8+3]
  14: [19, 196, 11, 4, 4d10]
  15: [19, 210, 11, 5, 3d10+3]
  16: [19, 229, 11, 5, 4d8+3]
  17: [20, 246, 12, 5, 3d12+3]
  18: [21, 266, 13, 5, 4d10+1]
  19: [21, 285, 13, 5, 4d10+2]
  20: [21, 300, 13, 5, 4d12]
