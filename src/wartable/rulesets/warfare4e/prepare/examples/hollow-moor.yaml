format: 1
ruleset: warfare4e
name: The Battle of Hollow Moor
notes: >-
  A field battle for four PCs. It teaches commanders' powers, flanking and reserves: the Host's riders come round the
  north wood in round 3. Each army breaks when it has lost enough of its strength.
map:
  - "........TTTT........"
  - ".......TTTTT........"
  - "........TTT........."
  - "..^^................"
  - ".^^^..........,,..^."
  - ".^^^,.....#....,.^^^"
  - "...,,....##......^^^"
  - "..................^."
  - "...................."
  - "T.......,,,........."
  - "TT.....,,~~,,......T"
  - "TTT...,~~~~~~,....TT"
objectives:
  - {name: Break the Host, side: The Marcher League, when: {losses: {side: The Hollow Host, percent: 70}}}
  - {name: Break the League, side: The Hollow Host, when: {losses: {side: The Marcher League, percent: 60}}}
sides:
  - name: The Marcher League
    purse: 2000
    units:
      - name: Lantern Guard
        role: Heavy Infantry
        level: 4
        at: [5, 7]
        commander: {name: Berrin, role: defender, source: divine, powers: [Plant the Banner, Marching Hymn, Break Upon Us]}
      - name: Heath Spears
        role: Light Infantry
        level: 4
        at: [5, 4]
        mercenaries: [Barber Surgeons]
        commander: {name: Isaude, role: leader, source: martial, powers: [Open a Gap, Press Forward, Rally to the Colours]}
      - name: College Bows
        role: Light Artillery
        level: 4
        at: [3, 5]
        commander: {name: Quill, role: controller, source: arcane, powers: [Scattering Volley, Sheet of Flame, Thunderhead]}
      - name: Dusk Riders
        role: Light Cavalry
        level: 4
        at: [3, 9]
        mercenaries: [Forward Pickets]
        commander: {name: Sable, role: striker, source: shadow, powers: [Find the Seam, Camp Fever, Cut to the Standard]}
      - {name: Toll Pikes, role: Heavy Infantry, level: 4, at: [5, 8]}
    for_hire:
      - {name: Quarry Slingers, role: Light Artillery, level: 3}
      - {name: Drovers, role: Light Cavalry, level: 4}
      - {name: Bell Founders' Gun, role: Siege, level: 5}
  - name: The Hollow Host
    units:
      - name: Crowned Dead
        look: undead
        role: Heavy Infantry
        level: 5
        at: [14, 7]
        resist: [5 necrotic]
        vulnerable: [3 radiant]
        commander: {name: The Peat King, role: controller, source: primal, powers: [Dragging Briars, False Signals, Mire the Field]}
      - {name: Bog Walkers, look: undead, role: Light Infantry, level: 4, at: [14, 9], mercenaries: [Marsh Guides]}
      - {name: Cairn Axes, look: undead, role: Light Infantry, level: 4, at: [13, 3], mercenaries: [Greatsword Veterans]}
      - {name: Flint Archers, look: undead, role: Heavy Artillery, level: 3, at: [17, 5]}
      - {name: Wisp Bearers, look: ghost, role: Light Artillery, level: 3, at: [16, 8], mercenaries: [Pitch Throwers]}
      - {name: Pale Riders, role: Heavy Cavalry, level: 4, at: [13, 0], arrives: 3, mercenaries: [Lance Sergeants]}
