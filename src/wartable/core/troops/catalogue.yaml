# Troops in neutral terms. Each ruleset's `prepare/levy.py` turns them into its own units.
# Words match in the singular and the plural. `worth` is how many foot soldiers one of them stands for.
# `look` is the drawing for troops who would not be known by their arms.

qualities:
  green: [raw, untrained, poor, novice, rookie, inexperienced, ragged, ragtag]
  regular: [trained, ordinary, common, average, professional]
  seasoned: [experienced, hardened, battle hardened]
  veteran: [grizzled, expert]
  elite: [crack, picked, royal]
  legendary: [super elite, heroic, epic, mythic]

armours:
  none: [unarmoured, unarmored]
  light: [light, lightly armoured, lightly armored, in leather, in light armour, in light armor]
  heavy: [heavy, armoured, armored, heavily armoured, heavily armored, in mail, in chainmail, in heavy armour,
          in heavy armor]
  plate: [in plate, in full plate, in plate armour, in plate armor, super heavy]

# `edge` is how much better than humans they fight. `armour` and `quality` are for when no kind of troops is named.
peoples:
  - {name: human, also: [man]}
  - {name: dwarf, adjective: dwarven, also: [dwarvish, dwarfish, duergar, hill dwarf, mountain dwarf], edge: 1,
     look: dwarf}
  - {name: elf, adjective: elven, also: [elvish, elfin, wood elf, high elf, dark elf, drow, eladrin], look: elf}
  - {name: half elf, adjective: half-elven, look: elf}
  - {name: halfling, edge: -1, armour: light}
  - {name: gnome, adjective: gnomish, edge: -1, armour: light}
  - {name: dragonborn, edge: 1, look: lizard}
  - {name: tiefling, look: demon}
  - {name: orc, also: [orcish, ork, orkish], edge: 1, look: orc}
  - {name: half orc, adjective: half-orc, edge: 1, look: orc}
  - {name: goblin, edge: -1, armour: light, look: goblin}
  - {name: hobgoblin, look: goblin}
  - {name: bugbear, worth: 2, look: goblin}
  - {name: kobold, edge: -1, armour: light, look: lizard}
  - {name: gnoll, armour: light, look: wolf}
  - {name: lizardfolk, also: [lizardman, lizard man, lizard folk], armour: light, look: lizard}
  - {name: beastman, also: [beastfolk, ratman, ratfolk], armour: light, look: beast}
  - {name: skeleton, also: [skeletal, undead], edge: -1, armour: light, fearless: true, look: undead}
  - {name: zombie, also: [walking dead], edge: -1, armour: none, quality: green, fearless: true, look: undead}
  - {name: ghoul, armour: light, worth: 2, fearless: true, look: undead}
  - {name: ogre, also: [ogrish], edge: 1, worth: 10, look: ogre}
  - {name: troll, also: [trollish], edge: 1, worth: 30, look: ogre}

# Left out, a kind is regular foot in medium armour, and worth 1. `hired` ones are those that Wartable offers by itself.
kinds:
  # Foot
  - {name: soldiers, also: [troops, warriors, infantry, infantrymen, foot, footmen, foot soldiers, fighters, grunts]}
  - {name: spearmen, also: [spears, with spears], hired: true}
  - {name: peasants, also: [farmers, villagers, townsfolk, commoners, serfs, civilians, with pitchforks],
     quality: green, armour: none, worth: 0.5}
  - {name: mob, also: [rabble, rioters], quality: green, armour: none, worth: 0.5}
  - {name: thralls, also: [slaves, prisoners], quality: green, armour: none, worth: 0.5}
  - {name: militia, also: [militiamen], quality: green, armour: none, hired: true}
  - {name: levies, also: [conscripts, recruits], quality: green, armour: none, hired: true}
  - {name: volunteers, also: [rebels, partisans], quality: green, armour: none, hired: true}
  - {name: cultists, also: [acolytes], quality: green, armour: light}
  - {name: bandits, also: [brigands, outlaws, thugs, ruffians], armour: light}
  - {name: pirates, also: [corsairs, buccaneers], armour: light}
  - {name: sailors, also: [seamen], quality: green, armour: light}
  - {name: marines}
  - {name: tribesmen, also: [tribal warriors, clansmen, hillmen], armour: light}
  - {name: raiders, also: [reavers, marauders, vikings], armour: light, hired: true}
  - {name: barbarians, quality: seasoned, armour: light}
  - {name: berserkers, quality: seasoned, armour: light, fearless: true}
  - {name: zealots, also: [fanatics, flagellants], armour: light, fearless: true}
  - {name: watchmen, also: [watch, town watch, city watch], armour: light}
  - {name: guards, also: [guardsmen, town guards, city guards, garrison, sentries], hired: true}
  - {name: pikemen, also: [pikes, with pikes], hired: true}
  - {name: swordsmen, also: [swords, with swords], hired: true}
  - {name: axemen, also: [axes, with axes], hired: true}
  - {name: halberdiers, also: [halberds, billmen, with halberds], hired: true}
  - {name: macemen, also: [hammerers, with maces, with hammers]}
  - {name: shieldbearers, also: [shield bearers, shieldmaidens, shield wall, with shields], armour: heavy,
     hired: true}
  - {name: mercenaries, also: [sellswords, mercs], quality: seasoned, hired: true}
  - {name: men-at-arms, also: [sergeants], quality: seasoned, armour: heavy, hired: true}
  - {name: legionaries, also: [legionnaires], quality: seasoned, armour: heavy}
  - {name: hoplites, also: [phalanx], quality: seasoned, armour: heavy}
  - {name: greatswords, also: [with greatswords], quality: veteran, armour: heavy}
  - {name: huscarls, also: [housecarls, retainers, samurai], quality: veteran, armour: heavy}
  - {name: foot knights, also: [dismounted knights, knights on foot], quality: veteran, armour: plate, worth: 2}
  - {name: bodyguards, also: [honour guard, honor guard, household guard, palace guard], quality: elite, armour: heavy}
  - {name: templars, also: [crusaders], quality: veteran, armour: heavy, worth: 2}
  - {name: gladiators, quality: veteran, armour: light, worth: 2}
  - {name: monks, also: [martial artists], quality: veteran, armour: light, worth: 2}
  - {name: assassins, also: [rogues, thieves], quality: elite, armour: light, worth: 2}
  - {name: sappers, also: [miners, engineers], armour: light}
  - {name: clerics, also: [priests, healers, bards], quality: seasoned, worth: 3}
  - {name: champions, also: [warlords, chiefs, chieftains, captains, generals, commanders, lords, kings, queens, heroes],
     quality: elite, armour: plate, worth: 23, creature: Knight}

  # Those who shoot
  - {name: archers, also: [bowmen, bows, with bows, with shortbows], armour: light, shoots: near, hired: true}
  - {name: longbowmen, also: [longbows, with longbows], quality: seasoned, armour: light, shoots: far, hired: true}
  - {name: crossbowmen, also: [crossbows, crossbowers, with crossbows], shoots: far, hired: true}
  - {name: arbalesters, also: [arbalests], quality: seasoned, armour: heavy, shoots: far}
  - {name: slingers, also: [slings, with slings], armour: none, shoots: near, hired: true}
  - {name: skirmishers, also: [javelineers, javelins, peltasts, with javelins], armour: light, shoots: near, hired: true}
  - {name: hunters, also: [poachers, foresters, woodsmen], armour: light, shoots: near, hired: true}
  - {name: scouts, also: [trackers], quality: seasoned, armour: light, shoots: near}
  - {name: rangers, also: [wardens], quality: veteran, armour: light, shoots: far, worth: 2}
  - {name: marksmen, also: [sharpshooters, snipers], quality: elite, armour: light, shoots: far}
  - {name: musketeers, also: [gunners, handgunners, arquebusiers, riflemen, with muskets], shoots: far, worth: 1.5}
  - {name: mages, also: [battle mages, battlemages, war mages, wizards, sorcerers, warlocks], quality: seasoned,
     armour: none, shoots: far, breath: fire, worth: 70, creature: Mage, look: sorcerer}
  - {name: necromancers, quality: seasoned, armour: none, shoots: far, breath: necrotic, worth: 70, creature: Mage,
     look: sorcerer}
  - {name: shamans, also: [druids, witches], quality: seasoned, armour: none, shoots: near, worth: 12, creature: Druid,
     look: sorcerer}

  # Riders
  - {name: cavalry, also: [horsemen, riders, horse, cavalrymen, mounted, on horseback, on horses, with horses],
     arm: horse, worth: 2, hired: true}
  - {name: outriders, also: [mounted scouts], arm: horse, armour: light, worth: 2, hired: true}
  - {name: lancers, also: [lances], arm: horse, quality: seasoned, worth: 2, hired: true}
  - {name: hussars, arm: horse, quality: seasoned, armour: light, worth: 2, hired: true}
  - {name: knights, also: [mounted knights, chevaliers, cavaliers], arm: horse, quality: veteran, armour: heavy, worth: 3,
     hired: true}
  - {name: cataphracts, arm: horse, quality: veteran, armour: plate, worth: 3}
  - {name: paladins, also: [holy knights], arm: horse, quality: elite, armour: plate, worth: 5}
  - {name: horse archers, also: [mounted archers, nomads], arm: horse, armour: light, shoots: near, worth: 2}
  - {name: camel riders, also: [camelry, on camels], arm: horse, armour: light, worth: 2}
  - {name: chariots, also: [charioteers], arm: horse, quality: seasoned, worth: 5}
  - {name: wolf riders, also: [on wolves, riding wolves], arm: horse, armour: light, people: goblin, worth: 2,
     look: wolf rider}
  - {name: worg riders, also: [warg riders, on worgs, on wargs, riding worgs, riding wargs], arm: horse,
     quality: seasoned, people: goblin, worth: 3, look: wolf rider}
  - {name: boar riders, also: [on boars, riding boars], arm: horse, people: orc, worth: 3}
  - {name: spider riders, also: [on spiders, riding spiders], arm: horse, armour: light, people: goblin, worth: 5,
     look: spider}
  - {name: ram riders, also: [goat riders], arm: horse, armour: heavy, people: dwarf, worth: 2}
  - {name: centaurs, arm: horse, quality: seasoned, armour: light, worth: 12, creature: Centaur}
  - {name: war elephants, also: [elephant riders], arm: horse, quality: seasoned, armour: plate, worth: 35,
     look: elephant}
  - {name: griffon riders, also: [gryphon riders, griffin riders, on griffons], arm: horse, flies: true,
     quality: veteran, worth: 12}
  - {name: pegasus riders, also: [pegasus knights, on pegasi], arm: horse, flies: true,
     quality: veteran, armour: heavy, worth: 12}
  - {name: hippogriff riders, also: [on hippogriffs], arm: horse, flies: true, quality: seasoned, armour: light, worth: 6}
  - {name: eagle riders, also: [on eagles], arm: horse, flies: true, quality: seasoned, armour: light, people: elf, worth: 6}
  - {name: wyvern riders, also: [on wyverns], arm: horse, flies: true, quality: veteran, armour: heavy, worth: 70,
     look: dragon}
  - {name: dragon riders, also: [on dragons], arm: horse, flies: true, quality: elite, armour: plate, breath: fire, worth: 190,
     look: dragon}

  # Engines, wagons and walls
  - {name: catapults, also: [mangonels, onagers, siege engines, artillery], arm: engine, armour: heavy, worth: 30}
  - {name: trebuchets, arm: engine, armour: plate, worth: 50}
  - {name: ballistas, also: [bolt throwers], arm: engine, worth: 15}
  - {name: cannons, also: [bombards, guns, mortars], arm: engine, armour: plate, quality: seasoned, worth: 50}
  - {name: battering rams, also: [rams], arm: engine, armour: plate, worth: 25}
  - {name: siege towers, arm: engine, armour: heavy, worth: 40}
  - {name: wagons, also: [carts, supply wagons], arm: wagons, quality: green, armour: none, worth: 10, look: wagon}
  - {name: palisades, also: [stockades, barricades, earthworks], arm: walls, armour: light}
  - {name: towers, also: [watchtowers, gatehouses, gates], arm: walls}
  - {name: keeps, also: [forts, walls, town walls], arm: walls, armour: heavy}
  - {name: castles, also: [fortresses, citadels, strongholds, city walls], arm: walls, armour: plate}

  # Beasts and monsters. `creature` is the one in the 5e bestiary.
  - {name: war dogs, also: [dogs, hounds, mastiffs], arm: beast, worth: 0.6, creature: Mastiff, look: wolf}
  - {name: wolves, arm: beast, creature: Wolf, look: wolf}
  - {name: worgs, also: [wargs], arm: beast, worth: 2, creature: Worg, look: wolf}
  - {name: dire wolves, also: [direwolves], arm: beast, worth: 5, creature: Dire Wolf, look: wolf}
  - {name: bears, arm: beast, worth: 5, creature: Brown Bear}
  - {name: giant spiders, also: [spiders], arm: beast, worth: 5, creature: Giant Spider, look: spider}
  - {name: giant eagles, also: [eagles], arm: beast, flies: true, worth: 5, creature: Giant Eagle}
  - {name: harpies, arm: beast, flies: true, worth: 5, creature: Harpy}
  - {name: gargoyles, arm: beast, flies: true, worth: 12, creature: Gargoyle, look: demon}
  - {name: griffons, also: [gryphons, griffins], arm: beast, flies: true, worth: 12, creature: Griffon}
  - {name: pegasi, also: [pegasus], arm: beast, flies: true, worth: 12, creature: Pegasus}
  - {name: manticores, arm: beast, flies: true, worth: 23, creature: Manticore}
  - {name: wyverns, arm: beast, flies: true, worth: 70, creature: Wyvern, look: dragon}
  - {name: chimeras, arm: beast, flies: true, breath: fire, worth: 70, creature: Chimera}
  - {name: rocs, arm: beast, flies: true, worth: 210, creature: Roc}
  - {name: ogres, arm: beast, worth: 12, creature: Ogre, look: ogre}
  - {name: minotaurs, arm: beast, worth: 23, creature: Minotaur}
  - {name: owlbears, arm: beast, worth: 23, creature: Owlbear}
  - {name: werewolves, arm: beast, worth: 23, creature: Werewolf, look: wolf}
  - {name: elephants, arm: beast, worth: 35, creature: Elephant, look: elephant}
  - {name: ettins, arm: beast, worth: 35, creature: Ettin, look: ogre}
  - {name: trolls, arm: beast, worth: 50, creature: Troll, look: ogre}
  - {name: mammoths, arm: beast, worth: 70, creature: Mammoth, look: elephant}
  - {name: hydras, arm: beast, worth: 120, creature: Hydra}
  - {name: treants, also: [tree folk, treefolk], arm: beast, worth: 150, creature: Treant, look: tree}
  - {name: giants, also: [hill giants], arm: beast, worth: 50, creature: Hill Giant, look: ogre}
  - {name: stone giants, arm: beast, worth: 95, creature: Stone Giant, look: ogre}
  - {name: frost giants, arm: beast, worth: 120, creature: Frost Giant, look: ogre}
  - {name: fire giants, arm: beast, worth: 150, creature: Fire Giant, look: ogre}
  - {name: cloud giants, arm: beast, worth: 150, creature: Cloud Giant, look: ogre}
  - {name: storm giants, arm: beast, worth: 290, creature: Storm Giant, look: ogre}
  - {name: golems, also: [stone golems, constructs, automatons], arm: beast, fearless: true, worth: 180, creature: Stone Golem,
     look: golem}
  - {name: elementals, also: [earth elementals], arm: beast, fearless: true, worth: 50, creature: Earth Elemental,
     look: golem}
  - {name: wights, arm: beast, fearless: true, worth: 23, creature: Wight, look: undead}
  - {name: ghosts, arm: beast, flies: true, fearless: true, worth: 35, creature: Ghost, look: ghost}
  - {name: wraiths, arm: beast, flies: true, fearless: true, worth: 50, creature: Wraith, look: ghost}
  - {name: vampires, arm: beast, worth: 290, creature: Vampire, look: undead}
  - {name: liches, arm: beast, breath: necrotic, fearless: true, worth: 720, creature: Lich, look: undead}
  - {name: hell hounds, also: [hellhounds], arm: beast, breath: fire, worth: 23, creature: Hell Hound, look: wolf}
  - {name: devils, arm: beast, worth: 23, creature: Bearded Devil, look: demon}
  - {name: demons, arm: beast, flies: true, worth: 70, creature: Vrock, look: demon}
  - {name: angels, arm: beast, flies: true, worth: 180, creature: Deva}
  - {name: purple worms, also: [great worms], arm: beast, worth: 380, creature: Purple Worm}
  - {name: krakens, arm: beast, worth: 860, creature: Kraken}
  - {name: behemoths, also: [tarrasques], arm: beast, fearless: true, worth: 1440, creature: Tarrasque}
  - {name: wyrmlings, also: [dragon wyrmlings], <<: &dragon {arm: beast, flies: true, breath: fire, look: dragon},
     worth: 35, creature: Red Dragon Wyrmling}
  - {name: dragons, also: [young dragons, drakes], <<: *dragon, worth: 180, creature: Young Red Dragon}
  - {name: adult dragons, <<: *dragon, worth: 480, creature: Adult Red Dragon}
  - {name: ancient dragons, also: [wyrms, great wyrms], <<: *dragon, worth: 930, creature: Ancient Red Dragon}

# Each of these is a kind in every colour, which breathes as that colour does.
colours: {black: acid, blue: lightning, green: poison, red: fire, white: cold, brass: fire, bronze: lightning,
          copper: acid, gold: fire, silver: cold}
coloured_kinds:
  - {name: COLOUR dragon wyrmlings, also: [COLOUR wyrmlings], <<: *dragon, worth: 35, creature: COLOUR Dragon Wyrmling}
  - {name: young COLOUR dragons, also: [COLOUR dragons], <<: *dragon, worth: 180, creature: Young COLOUR Dragon}
  - {name: adult COLOUR dragons, <<: *dragon, worth: 480, creature: Adult COLOUR Dragon}
  - {name: ancient COLOUR dragons, <<: *dragon, worth: 930, creature: Ancient COLOUR Dragon}
