format: 1
ruleset: exalted2e
name: Reed Ford
notes: >-
  Start here. One unit a side shows what a hero, a sorcerer and the relays each do. Wren lends the Ferrymen her rating,
  strikes after they attack, and can duel Flint. Old Moth shoots, shields the unit, and can reform it if it routs. The
  Tax Guard has just the three relays that it needs: have Old Moth snipe at one, and watch its Drill fall.
objectives:
  - {name: Break the Ferrymen, side: Tax Collectors, when: {losses: {side: Ford Folk, percent: 90}}}
  - {name: Break the Tax Guard, side: Ford Folk, when: {losses: {side: Tax Collectors, percent: 90}}}
sides:
  - name: Ford Folk
    units:
      - name: Ferrymen
        members: 70
        drill: 2
        valor: 3
        armor: 1
        close: {rating: 1, damage: 2}
        formation: close
        at: [0, 0]
        commander: {name: Headman Osier, strength: 3, dexterity: 3, charisma: 3, valor: 3, melee: 3, war: 3, soak: 4}
        heroes:
          - {name: Wren, exalted: true, essence: 2, strength: 3, dexterity: 4, melee: 4, war: 2, valor: 4, soak: 5,
             weapon: {accuracy: 2, damage: 4}, motes: 8, charms: [Added Dice]}
        sorcerers:
          - {name: Old Moth, essence: 2, dexterity: 4, archery: 4, war: 1, motes: 8, bow: {accuracy: 2, damage: 4},
             charms: [Perfect Parry]}
  - name: Tax Collectors
    units:
      - name: Tax Guard
        members: 120
        drill: 3
        valor: 3
        armor: 2
        close: {rating: 2, damage: 2}
        formation: close
        at: [400, 0]
        commander: {name: Assessor Quoin, strength: 3, dexterity: 3, charisma: 1, valor: 2, melee: 3, war: 3, soak: 5}
        heroes:
          - {name: Flint, strength: 4, dexterity: 4, melee: 3, war: 2, valor: 3, soak: 6}
        relays:
          - {name: Sergeant Teasel, charisma: 3, war: 3, valor: 3}
          - {name: Piper}
          - {name: Flag Boy}
hints:
  - {order: strike, say: "The battle waits for the duel. Press Strike for each hero in turn."}
  - {order: challenge, say: "A hero can challenge another to a duel, in place of that attack. Try it."}
  - {order: attack, say: "Press the attack beside the field. Its button shows the odds."}
  - {order: charge, say: "The unit in the gold frame acts. Press Charge to close with the enemy. The track above says who is next."}
  - {order: own attack, say: "Heroes and sorcerers have an attack of their own, under their names."}
  - {order: snipe, say: "Have Old Moth snipe at a relay, under More by the name. Without relays, a unit loses Drill."}
