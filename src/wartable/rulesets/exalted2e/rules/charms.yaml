# One plain Charm or spell of each kind. A scenario adds its own in the same form, or replaces one by its name.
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
spells:
  - {name: Battle Blast, kind: damage, motes: 15, willpower: 1, dice: 12, damage: 10, range: 250}
  - {name: Carrying Wind, kind: move unit, motes: 20, willpower: 1, range: 500, reach: unit}
