format: 1
ruleset: foray5e
name: Barrow Gate
notes: >-
  A set piece: storm a necromancer's hill before his rite is done. Kill the Pale Reeve by the end of round 7, in a foray or
  with his unit. His archers stand behind the shrine, and throwing it down also lays the Shamblers to rest. A side loses
  with its last infantry, too. It shows the undead, battle magic, fliers, marshy ground, homebrew and an allied force.
options: {victory_rush: true, victory: infantry}
objectives:
  - {name: Slay the Pale Reeve, side: Lantern Host, when: {lost: The Pale Reeve}}
  - {name: Finish the rite, side: Barrow Court, when: {after: 7}}
  - {name: Throw down the shrine, side: Lantern Host, when: {lost: Barrow Shrine}, optional: true, reward: 200}
events:
  - name: The ground opens
    when: {any: [{at: 3}, {hurt: The Pale Reeve}]}
    say: The turf heaves behind your line, and grey hands come up through it.
    then: [{arrive: Charnel Pack}]
  - name: The bell falls silent
    when: {lost: Barrow Shrine}
    say: The bell cracks on the stones. All over the hill, the shambling dead lie down.
    then: [{withdraw: Shamblers}]
  - name: The last verse
    when: {at: 7}
    say: The chanting quickens, and the stars over the barrow begin to go out.
ancestries:
  - {name: Wight, attack: 1, power: 1, toughness: 1, morale: 1, traits: [Undead]}
traits:
  - {name: Oathbound, cost: 50, morale: 2, text: Sworn to take the hill or die on it. Its Morale includes +2.}
orders:
  - {name: Dawnfire, attack: 6, power: 5, casualties: 2, reach: Flying, uses: 2, cost: 150, text: A lance of morning light.}
sides:
  - name: Lantern Host
    purse: 600
    units:
      - {name: Lantern Guard, ancestry: Human, experience: Seasoned, equipment: Heavy, type: Infantry, size: d6, traits: [Oathbound]}
      - name: Fen Spears
        ancestry: Lizardfolk
        experience: Regular
        equipment: Medium
        type: Infantry
        size: d6
        modifiers: [{label: Marsh, stat: Attack, amount: -2, terrain: true}]
      - {name: Dawn Choir, ancestry: Elf, experience: Seasoned, equipment: Light, type: Archers, size: d4, orders: [Dawnfire]}
      - {name: Kestrels, force: The Old Wood, ancestry: Winged Elf, experience: Regular, equipment: Light, type: Flying, size: d4}
      - name: Elder Oaks
        force: The Old Wood
        ancestry: Treant
        experience: Regular
        equipment: Light
        type: Infantry
        size: d4
        modifiers: [{label: Marsh, stat: Attack, amount: -2, terrain: true}]
    for_hire:
      - {name: Free Lances, ancestry: Human, experience: Regular, equipment: Medium, type: Cavalry, size: d6}
      - {name: Quarry Crew, ancestry: Dwarf, experience: Green, equipment: Light, type: Siege Engine, size: d4}
    heroes:
      - name: Hesper
        level: 6
        ac: 18
        hp: 52
        attacks: [{name: Warhammer, bonus: 7, damage: 1d8+6, count: 2}]
        hit_die: d10
        short_rest: [Channel Divinity]
        leads: {unit: Lantern Guard, effect: lead from the front}
      - name: Quill
        level: 6
        ac: 14
        hp: 38
        attacks: [{name: Fire Bolt, bonus: 7, damage: 2d10}]
        effects: [{name: Fireball, save: Dexterity, dc: 15, damage: 8d6}]
        hit_die: d6
        short_rest: [Arcane Recovery]
        leads: {unit: Dawn Choir, effect: surgical strike}
      - {name: Tamsin, level: 6, leads: {unit: Elder Oaks, effect: lead from the front}}
      - {name: Garrow, level: 6, leads: {unit: Lantern Guard, effect: surgical strike}}
  - name: Barrow Court
    units:
      - {name: Shamblers, ancestry: Zombie, type: Levies, size: d8}
      - name: Grave Wardens
        ancestry: Wight
        experience: Seasoned
        equipment: Heavy
        type: Infantry
        size: d8
        commander:
          name: The Pale Reeve
          cr: 7
          ac: 17
          hp: 110
          attacks: [{name: Grave Blade, bonus: 7, damage: 2d8+4, count: 2}]
          effects: [{name: Barrow Chill, save: Constitution, dc: 14, damage: 5d8, condition: Chilled}]
      - {name: Rattle Bows, ancestry: Skeleton, experience: Regular, equipment: Medium, type: Archers, size: d8, behind: Barrow Shrine}
      - {name: Hollow Riders, ancestry: Wight, experience: Regular, equipment: Medium, type: Cavalry, size: d6}
      - {name: Barrow Shrine, type: Fortification, kind: Temple, level: 2}
      - name: Charnel Pack
        ancestry: Ghoul
        experience: Regular
        equipment: Medium
        type: Infantry
        size: d6
        arrives: 3
        notes: It digs its way up behind the line.
    heroes:
      - {name: The Bell Ringer, retainer: true, leads: {unit: Rattle Bows, effect: lead from the front}}
