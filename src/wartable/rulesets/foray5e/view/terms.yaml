# Where the manual explains the words of the board, and the names of the rolls.
page: rules/foray5e
board: at-the-table
sections:
  unit-cards:
    [Amphibious, Bred for War, Brutal, Courageous, Eternal, Frenzy, Horrify, Hurl Rocks, Martial, Mindless, Ravenous,
     Regenerate, Savage, Siege Engine, Stalwart, Twisting Roots, Undead, Sapped, No longer regenerates,
     Morale against horror, Morale against the undead, Damage to the walls]
  the-round: [Declarations, Orders, Exhausted, Has had its order, Roll for the first order]
  attacks: [Attack, Power, Morale, Morale to rally, Morale to disengage, Diminished, Rallied, Resting, Engaged with …]
  the-foray: [Foray, Foray spent, Commander slain, Victory Rush, Initiative, Attack roll, Damage, Reinforcements, Hit die]
