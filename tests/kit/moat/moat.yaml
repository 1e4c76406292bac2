ruleset: moat
name: Round the Moat
map: ["........", "...~....", "...~....", "........", "........"]
sides:
  - {name: Reeds, units: [{name: Eelers, at: [1, 2]}]}
  - {name: Stones, units: [{name: Wardens, at: [6, 2]}]}
