# Where the manual explains the words of the board, and the names of the rolls.
page: rules/foray5e
board: at-the-table
sections:
  traits:
    [Amphibious, Bred for War, Brutal, Courageous, Eternal, Frenzy, Horrify, Hurl Rocks, Martial, Mindless, Ravenous,
     Regenerate, Savage, Siege Engine, Stalwart, Twisting Roots, Undead, Sapped, No longer regenerates,
     Morale against horror, Morale against the undead, Damage to the walls]
  the-round: [Declarations, Roll for the first order]
  how-many-orders: [Orders]
  exhausted-units: [Exhausted, Has had its order]
  attacks: [Attack, Power]
  diminished-units: [Morale, Diminished]
  rallying: [Morale to rally, Rallied]
  cavalry-charges: [Morale to disengage, Resting, Engaged with …]
  the-foray: [Foray, Foray spent, Commander slain, Victory Rush, Initiative, Death save, Recharge, Attack roll, Damage, Reinforcements, Hit die]
