# A scenario adds its own in the same form, or replaces one by its name.
# Those without `motes` cost what the table of unconfirmed numbers says.
charms:
  - {name: Added Dice, kind: add dice, amount: 4}
  - {name: Added Successes, kind: add successes, amount: 2}
  - {name: Raised Rating, kind: raise rating, amount: 2, motes: 4}
  - {name: Perfect Parry, kind: perfect parry, reach: unit}
  - {name: Perfect Dodge, kind: perfect dodge}
  - {name: Perfect Soak, kind: perfect soak, reach: unit}
  - {name: Steady Ranks, kind: pass rout check, motes: 3, reach: unit}
  - {name: Dreadful Shout, kind: force rout check, amount: 1, motes: 6, willpower: 1, range: 100, reach: unit}

  - {name: Mastery of Arms, kind: add dice, any_size: true, when: [attack]}
  - {name: Mastery of Defence, kind: add successes, any_size: true, when: [dv]}
  - {name: Mastery of War, kind: add dice, any_size: true, when: [join war, command, rout, disengage]}
  - {name: Second Chance, kind: reroll, when: [attack, command, rout]}
  - {name: Telling Blow, kind: add dice, amount: 4, motes: 3, when: [damage]}
  - {name: Battle Trance, kind: add dice, amount: 3, motes: 6, lasts: 15}
  - {name: One Mind, kind: add drill, amount: 2, motes: 5}
  - {name: Banner of Noon, kind: add morale, amount: 2, motes: 4}
  - {name: Sunlit Spears, kind: add might, amount: 1, motes: 8, willpower: 1}
  - {name: Brazen Ranks, kind: add soak, amount: 3, motes: 6, lasts: 15, reach: unit}
  - {name: Voice Across the Field, kind: text, motes: 2, text: "Every ally within a mile hears one order, clearly."}
spells:
  - {name: Battle Blast, kind: damage, motes: 15, willpower: 1, dice: 12, successes: 6, damage: 18, range: 250}
  - {name: Razor Rain, kind: damage, motes: 18, willpower: 1, dice: 10, successes: 6, damage: 16, range: 300, area: 150}
  - {name: Night Terrors, kind: force rout check, amount: 1, motes: 15, willpower: 1, range: 500, area: 300}
  - {name: Mantle of Stone, kind: add soak, amount: 4, motes: 15, willpower: 1, reach: unit}
  - {name: Carrying Wind, kind: move unit, motes: 20, willpower: 1, range: 500, reach: unit}
