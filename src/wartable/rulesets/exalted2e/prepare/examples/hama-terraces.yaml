format: 1
ruleset: exalted2e
name: The Terraces of Hama
notes: >-
  The river towns have risen, and meet the Prefect's legion below the rice terraces. They have the numbers and the
  heroes; the legion has Drill and armour. Each side has a reserve that the other does not know of. It teaches a
  battle with a story: the legion must take the sluice before the floodwater comes, and the temple's monks are allies
  who can be given a seat of their own.
places:
  - {name: The Sluice, from: [800, 330], to: [1000, 570]}
objectives:
  - {name: Take the sluice, side: Prefect's Legion, when: {holds: {side: Prefect's Legion, place: The Sluice, for: 4}}}
  - {name: Last until the flood, side: River Towns, when: {after: 50}}
  - {name: Shame the Marten, side: River Towns, when: {lost: Iron Marten}, optional: true, secret: true}
  - {name: Break the rising, side: Prefect's Legion, when: {losses: {side: River Towns, percent: 75}}}
events:
  - name: The peasants go home
    when: {hurt: Pressed Peasants}
    say: The pressed men see their own kin across the paddies, and throw down their spears.
    then: [{withdraw: Pressed Peasants}]
  - name: The temple bell
    when: {hurt: Hama Militia}
    say: The great bell of Hama rings, and the militia take heart.
    then: [{set: {unit: Hama Militia, values: {might: 1}}}]
  - name: Rain in the hills
    when: {at: 40}
    say: Thunder rolls in the hills, and the river begins to rise.
charms:
  - {name: Wall of Reeds, kind: perfect parry, motes: 5, reach: unit}
  - {name: Heron's Reach, kind: add dice, amount: 5, motes: 5}
  - {name: Ember Discipline, kind: pass rout check, motes: 4, reach: unit}
spells:
  - {name: Hail of Cinders, kind: damage, motes: 15, willpower: 1, dice: 12, successes: 4, damage: 13, range: 250,
     area: 150}
sides:
  - name: River Towns
    units:
      - name: Hama Militia
        members: 600
        drill: 2
        valor: 3
        armor: 1
        close: {rating: 1, damage: 2}
        at: [0, 450]
        commander: {name: Lotus Ferrywoman, exalted: true, essence: 3, strength: 3, dexterity: 4, charisma: 5, wits: 3,
                    valor: 4, melee: 3, dodge: 3, war: 4, soak: 6, motes: 24, willpower: 4,
                    charms: [Steady Ranks, Mastery of Arms, Second Chance, Sunlit Spears, Voice Across the Field]}
        heroes:
          - {name: Grey Heron, exalted: true, essence: 3, strength: 4, dexterity: 5, melee: 5, war: 2, valor: 4, soak: 6,
             weapon: {accuracy: 3, damage: 6, defense: 2, speed: 5}, motes: 20, charms: [Heron's Reach]}
        sorcerers:
          - {name: Mother Sedge, essence: 3, charisma: 3, war: 2, motes: 20, willpower: 4, charms: [Wall of Reeds]}
        relays: 5
      - name: Bargemen
        members: 140
        drill: 2
        valor: 3
        soldier: {strength: 3, dexterity: 2, stamina: 3, melee: 3, soak: 4, weapon: {accuracy: 1, damage: 5}}
        at: [50, 200]
        commander: {name: Oarmaster Bo, strength: 4, dexterity: 3, charisma: 3, valor: 3, melee: 3, war: 3, soak: 5}
        heroes:
          - {name: Little Anchor, strength: 5, dexterity: 3, melee: 4, war: 1, valor: 4, soak: 5,
             weapon: {accuracy: 1, damage: 7, defense: 0, speed: 6}}
        relays: 3
      - name: Marsh Fowlers
        members: 70
        drill: 2
        valor: 3
        ranged: {rating: 2, damage: 2, range: 250}
        formation: skirmish
        at: [-100, 700]
        commander: {name: Teal, dexterity: 4, charisma: 3, valor: 3, archery: 4, dodge: 3, war: 4, soak: 3,
                    bow: {accuracy: 1, damage: 3, range: 250}}
        heroes:
          - {name: One Feather, dexterity: 4, archery: 5, dodge: 3, war: 2, valor: 3, soak: 3,
             bow: {accuracy: 2, damage: 4, range: 300}}
      - name: Temple Guard
        force: Hama Temple
        members: 60
        drill: 4
        valor: 4
        armor: 2
        close: {rating: 4, damage: 3}
        formation: close
        at: [100, 900]
        commander: {name: Abbot Wen, strength: 3, dexterity: 4, charisma: 3, wits: 3, valor: 4, melee: 4, war: 4, soak: 6}
      - name: Buffalo Riders
        members: 70
        drill: 2
        valor: 3
        armor: 2
        move: 4
        close: {rating: 2, damage: 4}
        at: [300, -100]
        arrives: 12
        notes: Hidden behind the northern dyke.
        commander: {name: Drover Kesh, strength: 4, dexterity: 3, charisma: 3, valor: 3, melee: 3, war: 3, soak: 5}
  - name: Prefect's Legion
    units:
      - name: Heavy Foot
        members: 280
        drill: 4
        valor: 3
        stamina: 3
        armor: 3
        fatigue: 2
        close: {rating: 3, damage: 3}
        formation: close
        at: [1300, 450]
        commander: {name: Prefect Ishara, exalted: true, essence: 3, strength: 3, dexterity: 4, charisma: 3, wits: 3,
                    valor: 4, melee: 4, war: 4, soak: 7, weapon: {accuracy: 2, damage: 4, defense: 1, speed: 5},
                    motes: 12, charms: [Ember Discipline, Added Dice]}
        heroes:
          - {name: Iron Marten, exalted: true, essence: 2, strength: 4, dexterity: 4, melee: 5, war: 3, valor: 4, soak: 8,
             weapon: {accuracy: 2, damage: 6, defense: 1, speed: 5}, motes: 12, charms: [Added Successes]}
        relays: 4
      - name: Medium Foot
        members: 140
        drill: 3
        valor: 3
        armor: 2
        close: {rating: 3, damage: 3}
        at: [1300, 750]
        commander: {name: Captain Oru, strength: 3, dexterity: 3, charisma: 1, valor: 2, melee: 3, war: 3, soak: 5}
        relays:
          - {name: Sergeant Plum, charisma: 4, war: 3, valor: 4}
          - {name: Hornblower}
          - {name: Standard Bearer}
      - name: Legion Archers
        members: 120
        drill: 3
        valor: 3
        armor: 1
        close: {rating: 1, damage: 1}
        ranged: {rating: 3, damage: 2, range: 200}
        at: [1450, 600]
        commander: {name: Captain Senn, dexterity: 3, charisma: 3, valor: 3, melee: 2, archery: 4, war: 3, soak: 4,
                    bow: {accuracy: 1, damage: 3}}
        sorcerers:
          - {name: Ash Scholar, exalted: true, essence: 3, dexterity: 3, archery: 3, war: 1, soak: 3, motes: 30,
             willpower: 4, bow: {accuracy: 1}, spells: [Hail of Cinders]}
        relays: 3
      - name: Pressed Peasants
        members: 250
        drill: 3
        close: {rating: 1, damage: 1}
        at: [1200, 150]
        commander: {name: Overseer Dagh, strength: 3, dexterity: 3, melee: 2, war: 2, soak: 4}
        relays: 4
      - name: Outriders
        members: 50
        drill: 4
        valor: 3
        armor: 2
        move: 4
        close: {rating: 3, damage: 3}
        at: [1100, 1100]
        arrives: 10
        notes: Coming round by the south road.
        commander: {name: Lancer Vey, strength: 3, dexterity: 3, charisma: 3, valor: 3, melee: 3, war: 3, soak: 5}
