format: 1
ruleset: foray5e
name: Miller's Bridge
notes: >-
  Start here. Three heroes and a village stop a raid, in a short battle that teaches leading and the foray. Each round,
  a hero either leads a unit or goes after an enemy commander. Send them against Grask: his minions die to one hit, and
  he calls up more on initiative count 20. His death leaves the Reavers Diminished, or disbands them if they already
  are, so let the army hurt them too. The winners get a Victory Rush. Old Tam is a retainer, who can only lead.
options: {victory_rush: true}
objectives:
  - {name: Scatter the raiders, side: Village, when: {losses: {side: Raiders, percent: 60}}}
  - {name: Break the villagers, side: Raiders, when: {losses: {side: Village, percent: 50}}}
sides:
  - name: Village
    units:
      - {name: Bridge Watch, ancestry: Human, experience: Regular, equipment: Light, type: Infantry, size: d4}
      - {name: Poachers, ancestry: Human, experience: Green, equipment: Light, type: Archers, size: d4}
    heroes:
      - {name: Wren, level: 4, short_rest: [Second Wind]}
      - {name: Dunstan, level: 4}
      - {name: Ives, level: 4}
      - {name: Old Tam, retainer: true, leads: {unit: Poachers, effect: lead from the front}}
  - name: Raiders
    units:
      - name: Reavers
        ancestry: Orc
        experience: Regular
        equipment: Light
        type: Infantry
        size: d6
        commander: {name: Grask, cr: 1}
      - {name: Slingers, ancestry: Orc, experience: Seasoned, equipment: Medium, type: Archers, size: d4}
hints:
  - {order: lead, say: "Heroes declare first. Pick Dunstan, then how he leads, then the Bridge Watch."}
  - {order: foray, say: "Send a hero after Grask: pick Wren, and press Foray by the Reavers. Ives can join her."}
  - {order: ready, say: "When the heroes have their tasks, go on to the armies’ orders with the button above them."}
  - {order: attack, say: "Pick a unit with an arrowhead, then an enemy. Each target shows its odds."}
  - {order: strike, say: "This is the foray, an ordinary 5e fight. Press an attack, or enter the damage that you rolled."}
  - {order: end turn, say: "Press End the turn, and the next in initiative is up."}
  - {order: victory rush, say: "Grask is dead. Each winner may spend hit dice: press Take the rush."}
