format: 1
ruleset: foray5e
name: Barrow Gate
notes: >-
  An assault on a necromancer's hill, lost by the side whose infantry is gone first. It shows a fortification, the undead, battle magic, flying units, marshy ground,
  homebrew, a named commander and an enemy leader.
options: {victory_rush: true, victory: infantry}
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
      - {name: Kestrels, ancestry: Winged Elf, experience: Regular, equipment: Light, type: Flying, size: d4}
      - name: Elder Oaks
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
      - {name: Rattle Bows, ancestry: Skeleton, experience: Regular, equipment: Medium, type: Archers, size: d8}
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
