ruleset: skirmish
name: The Mill Bridge
notes: The Watch must outlast the first rush, until its riders come.
sides:
  - name: The Watch
    units:
      - {name: Shield Wall, hits: 12, defence: 14, speed: 1}
      - {name: Millhands, attack: 2, defence: 11}
      - {name: Fowlers, hits: 5, attack: 4, speed: 4, archers: true}
      - {name: Reeve's Riders, attack: 5, damage: d8, speed: 6, arrives: 3}
  - name: Reavers
    units:
      - {name: Axemen, hits: 10, attack: 4, damage: d8, speed: 2}
      - {name: War Hounds, hits: 6, attack: 4, speed: 5}
      - {name: Bog Troll, hits: 13, defence: 10, damage: 2d4, speed: 0}
      - {name: Slingers, hits: 4, damage: d4, archers: true}
