ruleset: foray5e
name: Fickle Traits
traits:
  - {name: Cornered, rules: [{does: add, stat: Defense, amount: 6, while: Diminished}]}
  - {name: Bullies, rules: [{does: add, stat: Attack, amount: 6, against: weaker units}]}
sides:
  - name: Hill
    units:
      - {name: Stubborn, type: Infantry, ancestry: Human, experience: Regular, equipment: Medium, size: d12, traits: [Cornered]}
      - {name: Slingers, type: Archers, ancestry: Human, experience: Regular, equipment: Light, size: d12}
    heroes:
      - {name: Ann, level: 5, leads: {unit: Slingers, effect: lead from the front}}
  - name: Dale
    units:
      - {name: Louts, type: Infantry, ancestry: Human, experience: Regular, equipment: Medium, size: d12, traits: [Bullies]}
      - {name: Bows, type: Archers, ancestry: Human, experience: Regular, equipment: Light, size: d12}
    heroes:
      - {name: Bo, level: 5, leads: {unit: Bows, effect: surgical strike}}
