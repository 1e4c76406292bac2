# Where the manual explains the words of the board, and the names of the rolls.
page: rules/exalted2e
board: at-the-table
sections:
  magnitude: [Magnitude]
  a-units-traits: [Endurance, Morale, Valor]
  the-attack: [Attack, Damage, Might, Soak, War]
  defence-value: [DV, Missile DV]
  formations: [Drill]
  join-war: [Join War, Join War tie]
  being-engaged: [Engaged with …]
  actions: [Command, Disengage, Aiming at …, Charging …]
  exhaustion: [Exhaustion, Exhausted]
  rout: [Rout check, Hesitating]
  duels: [A duel]
  charms-and-spells: [Motes, Willpower]
