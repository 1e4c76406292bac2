format: 1
ruleset: warfare4e
name: The Toll Tower
notes: >-
  Start here. Three rebel companies have five rounds to clear a tower, in about a quarter of an hour.
  Charge the catapult, and when it is wrecked let a company take control of it: only siege equipment harms walls.
  March up to the tower and escalade it, so that the garrison grants combat advantage and takes 5 damage a turn.
  Wren commands the Pikes, and so gives them powers. The Ladder Gang are mercenaries.
map:
  - "TT.........."
  - "T....,......"
  - "............"
  - "............"
  - "....,,......"
  - "..........~~"
  - "TT......~~~~"
objectives:
  - {name: Clear the tower, side: Rebels, when: {lost: Toll Guard}}
  - {name: Hold until dusk, side: Toll Keepers, when: {after: 5}}
sides:
  - name: Rebels
    units:
      - name: Pikes
        role: Heavy Infantry
        level: 1
        at: [4, 2]
        commander: {name: Wren, role: striker, source: martial, powers: [Find the Seam, Press Forward, Cut to the Standard]}
      - {name: Axes, role: Light Infantry, level: 1, at: [4, 3], mercenaries: [Ladder Gang]}
      - {name: Riders, role: Light Cavalry, level: 1, at: [1, 4]}
  - name: Toll Keepers
    units:
      - {name: Tower, role: Fortification, level: 0, at: [9, 2], size: [1, 2], cover: cover}
      - {name: Toll Guard, role: Heavy Infantry, level: 3, inside: Tower}
      - {name: Catapult, role: Siege, level: 0, at: [7, 5], remaining: 12}
hints:
  - {order: take control, say: "The catapult is wrecked. Press Take control, and it fights for this side."}
  - {order: escalade, say: "This company is at the tower. Press Escalade, then the tower: a hit besieges its garrison."}
  - {order: charge, say: "An enemy is within a charge. Point at it to see the odds, and click to go in."}
  - {order: march, say: "Click a marked square to march there. The rebels should make for the catapult and the tower."}
  - {order: end turn, say: "A turn has a standard, a move and a minor action. When you are done, press End the turn."}
