ruleset: brawl
name: Closing Time
sides:
  - name: Regulars
    units: [{name: Dockers, heads: 9}, {name: Carters, heads: 9}, {name: Tanners, heads: 9}]
  - name: Strangers
    units: [{name: Sailors, heads: 9}, {name: Drovers, heads: 8}]
