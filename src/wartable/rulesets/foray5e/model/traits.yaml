# In the form in which a scenario adds its own.
- name: Amphibious
  cost: 50
  rules: [{does: ignore terrain}]
- name: Bred for War
  cost: 100
  rules: [{does: never Diminished}, {does: no disadvantage, stat: Morale}]
- name: Brutal
  cost: 200
  rules: [{does: inflict, amount: 2}]
- name: Courageous
  cost: 50
  rules:
    - {does: pass instead, uses: 1, spends: courage, say: "[unit] faltered, but courage held."}
- name: Eternal
  cost: 50
  rules: [{does: ignore fear}]
- name: Frenzy
  cost: 50
  rules: [{when: diminishes, does: attack, say: "In a frenzy, [unit] attacked again."}]
- name: Horrify
  cost: 200
  rules: [{when: hurts, does: exhaust, dc: 15, fear: horror, say: "Horror froze [enemy], and exhausted the unit."}]
- name: Hurl Rocks
  cost: 250
  rules: [{does: skip Power, amount: 2, say: The rocks crashed home.}]
- name: Martial
  cost: 100
  rules: [{does: inflict, amount: 2, against: weaker units}]
- name: Mindless
  cost: 100
  rules: [{does: pass Morale}]
- name: Ravenous
  cost: 50
  rules: [{when: ordered, does: recover, amount: 1, while: an enemy is Diminished, say: "[unit] fed on the fallen."}]
- name: Regenerate
  cost: 200
  rules: [{when: refreshes, does: recover, amount: 1, until_burned: true, say: "[unit] regenerated."}]
- name: Savage
  cost: 50
  rules: [{does: advantage, stat: Attack, uses: 1, spends: savagery}]
- name: Siege Engine
  rules: [{does: reach, against: Fortification}]
- name: Stalwart
  cost: 50
  rules: [{does: hinder, stat: Power, against: battle magic}]
- name: Twisting Roots
  cost: 200
  rules: [{does: sap}]
- name: Undead
  cost: 50
  rules:
    - does: repel
      against: raw troops
      dc: 13
      fear: the undead
      say: The troops would not face the undead, and the order was lost.
