# Where the manual explains the words of the board, and the names of the rolls.
page: rules/exalted2e
board: at-the-table
sections:
  dice-and-units: [Magnitude, Endurance, Morale, Valor]
  the-attack: [Attack, Damage, DV, Missile DV, Might, Soak, War]
  formations: [Drill]
  time-and-movement: [Join War, Join War tie, Engaged with …]
  actions: [Command, Disengage, Exhaustion, Exhausted, Aiming at …, Charging …]
  rout: [Rout check, Hesitating]
  heroes: [A duel]
  charms-and-spells: [Motes, Willpower]
