# Where the manual explains the words of the board, and the names of the rolls.
page: rules/warfare4e
board: at-the-table
sections:
  companies: [HP, AC, Fort, Ref, Will, Speed, Init]
  turns: [Initiative, Initiative tie, Saving throw, Standard, Move, Minor, Ongoing …]
  attacks: [Attack, Damage]
  combat-advantage-flanking-and-cover: [Granting combat advantage …]
  conditions: [Dazed …, Stunned …, Immobilized …, Weakened …, Marked …, Slowed …]
  besieging: [Besieged, Besieging …]
