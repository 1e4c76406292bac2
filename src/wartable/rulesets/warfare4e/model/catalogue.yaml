# A share such as 75% is of the company's basic damage, so each power keeps pace with its company's level.
powers:
  # Controllers break up formations.
  - {name: Scattering Volley, role: controller, range: 4, burst: 1, against: reflex, attack: -2, hit: {damage: 75%}}
  - name: False Signals
    role: controller
    range: 4
    against: will
    attack: -2
    hit: {damage: 75%, slide: 2}
  - name: Mire the Field
    role: controller
    usage: encounter
    range: 6
    burst: 1
    against: reflex
    attack: -2
    hit: {damage: 75%, immobilized: save ends}
    half_on_miss: true

  # Defenders draw blows, and bear them.
  - {name: Plant the Banner, role: defender, hit: {damage: basic}, effect: {marked: end of next turn}}
  - name: Lock Shields
    role: defender
    hit: {damage: basic}
    itself: {bonus: 1, bonus_to: ac, bonus_type: shield, until: start of next turn}
    allies: {bonus: 1, bonus_to: ac, bonus_type: shield, until: start of next turn}
  - name: Break Upon Us
    role: defender
    usage: encounter
    action: minor
    burst: 2
    effect: {pull: 1, marked: end of next turn}
    itself: {temporary_hp: basic}

  # Leaders spend their turn on others.
  - name: Strike on My Word
    role: leader
    target: ally
    range: 4
    effect: {bonus: 2, bonus_to: attack, until: end of this turn, basic_attack: true}
  - {name: Open a Gap, role: leader, hit: {damage: basic, exposed: start of next turn}}
  - name: Rally to the Colours
    role: leader
    usage: encounter
    action: minor
    target: ally
    range: 5
    effect: {heal: 150%, bonus: 2, bonus_to: saves}

  # Strikers pick their moment.
  - {name: Strike and Wheel, role: striker, hit: {damage: 115%}, itself: {shift: 2}}
  - {name: Find the Seam, role: striker, hit: {damage: basic, extra_with_advantage: 40%}}
  - {name: Cut to the Standard, role: striker, usage: encounter, hit: {damage: 150%, ongoing: 25%}, half_on_miss: true}

  # Martial: drill and ground gained.
  - {name: Press Forward, source: martial, hit: {damage: basic, push: 1}, itself: {shift: 1}}
  - {name: Second Rank Forward, source: martial, usage: encounter, action: minor, itself: {basic_attack: true}}

  # Arcane: wide, and careless of friends.
  - {name: Sheet of Flame, source: arcane, blast: 3, against: reflex, attack: -2, hit: {damage: 75%, type: fire}}
  - name: Thunderhead
    source: arcane
    usage: encounter
    range: 8
    burst: 1
    against: fortitude
    attack: -2
    hit: {damage: 110%, type: thunder, push: 1}
    half_on_miss: true

  # Divine: each blow shelters the faithful.
  - {name: Marching Hymn, source: divine, hit: {damage: basic, type: radiant}, allies: {temporary_hp: 25%}, within: 2}
  - name: Weight of Judgment
    source: divine
    usage: encounter
    against: will
    attack: -2
    hit: {damage: 125%, type: radiant, weakened: save ends}

  # Primal: the land takes a side.
  - name: Dragging Briars
    source: primal
    range: 3
    against: reflex
    attack: -2
    hit: {damage: 75%, pull: 2, slowed: end of next turn}
  - name: Bark and Stone
    source: primal
    usage: encounter
    action: minor
    itself: {resist: 40% all}
    allies: {resist: 40% all}

  # Psionic: little blood, and no will to fight.
  - name: Whispered Doubt
    source: psionic
    range: 5
    against: will
    attack: -2
    hit: {damage: 75%, type: psychic, bonus: -2, bonus_to: attack}
  - name: One Scream in Every Mind
    source: psionic
    usage: encounter
    range: 5
    against: will
    attack: -2
    hit: {damage: 75%, type: psychic, stunned: end of target's next turn}

  # Shadow: harm that comes later.
  - {name: Camp Fever, source: shadow, against: fortitude, attack: -2, hit: {damage: 60%, type: necrotic, ongoing: 30%}}
  - name: Early Nightfall
    source: shadow
    usage: encounter
    range: 3
    against: will
    attack: -2
    hit: {damage: basic, type: necrotic, dazed: end of next turn, vulnerable: 25% all}

  # With no role or source, these come only with a mercenary, or as a company's own.
  - {name: Sling Stones, range: 4, hit: {damage: 75%}}
  - {name: Bind Wounds, usage: encounter, action: minor, target: ally, range: 1, effect: {heal: basic}}
  - name: Fire Pots
    usage: encounter
    range: 3
    burst: 1
    against: reflex
    attack: -2
    hit: {damage: 75%, type: fire, ongoing: 25%}
  - {name: Battle Magic, usage: encounter, range: 8, burst: 1, against: reflex, attack: -2, hit: {damage: 125%, type: fire}}
  - &breath
    name: Fire Breath
    usage: encounter
    blast: 3
    against: reflex
    attack: -2
    hit: {damage: 125%, type: fire}
    half_on_miss: true
  - {<<: *breath, name: Acid Breath, hit: {damage: 125%, type: acid}}
  - {<<: *breath, name: Cold Breath, hit: {damage: 125%, type: cold}}
  - {<<: *breath, name: Lightning Breath, hit: {damage: 125%, type: lightning}}
  - {<<: *breath, name: Necrotic Breath, hit: {damage: 125%, type: necrotic}}
  - {<<: *breath, name: Poison Breath, hit: {damage: 125%, type: poison}}

mercenaries:
  - {name: Forward Pickets, initiative: 4}
  - {name: Greatsword Veterans, damage: 25%}
  - {name: Pavise Bearers, ac: 2, reflex: 2}
  - {name: Lance Sergeants, charge_damage: 50%}
  - {name: Ladder Gang, escalade: 4}
  - {name: Marsh Guides, sure_footed: true}
  - {name: Hedge Warders, will: 2, saves: 2, resist: [5 fire, 5 necrotic]}
  - {name: Shepherd Slingers, powers: [Sling Stones]}
  - {name: Barber Surgeons, powers: [Bind Wounds]}
  - {name: Pitch Throwers, powers: [Fire Pots]}
