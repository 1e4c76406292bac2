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
  rules/forays#the-rules-of-a-foray: [Foray, Foray spent]
  rules/forays#killing-the-commander: [Commander slain]
  rules/forays#victory-rush: [Victory Rush, Hit die]
  rules/forays#minions: [Reinforcements]
  rules/forays#the-5e-that-it-knows: [Initiative, Death save, Recharge, Attack roll, Damage]
