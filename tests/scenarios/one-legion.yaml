ruleset: exalted2e
name: One Legion
sides:
  - name: The Legion
    units:
      - name: Ninth Legion
        members: 2500
        drill: 4
        valor: 4
        armor: 3
        close: {rating: 4, damage: 3}
        formation: close
        relays: 7
        at: [0, 0]
        commander: {name: General Oru, exalted: true, essence: 4, strength: 4, dexterity: 4, charisma: 4, wits: 3, valor: 4,
                    melee: 5, dodge: 3, war: 5, soak: 10, motes: 60, willpower: 8,
                    charms: [Mastery of Arms, Mastery of Defence, Mastery of War, Perfect Parry, Second Chance]}
        sorcerers:
          - {name: Ash Wife, exalted: true, essence: 3, motes: 40, willpower: 6, charms: [Perfect Soak, Steady Ranks]}
  - name: The Clans
    units:
      - &clan {name: Elk, members: 300, drill: 2, valor: 3, armor: 2, close: {rating: 3, damage: 3}, relays: 4, at: [400, 0],
               commander: {name: Elk Chief, <<: &chief {strength: 3, dexterity: 4, charisma: 3, valor: 3, melee: 4, war: 3}}}
      - {<<: *clan, name: Boar, at: [400, 100], commander: {name: Boar Chief, <<: *chief}}
      - {<<: *clan, name: Wolf, at: [400, -100], commander: {name: Wolf Chief, <<: *chief}}
      - {<<: *clan, name: Bear, at: [400, 200], commander: {name: Bear Chief, <<: *chief}}
      - {<<: *clan, name: Hawk, at: [400, -200], commander: {name: Hawk Chief, <<: *chief}}
      - {<<: *clan, name: Lynx, at: [400, 300], commander: {name: Lynx Chief, <<: *chief}}
