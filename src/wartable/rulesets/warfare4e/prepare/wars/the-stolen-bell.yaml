ruleset: warfare4e
name: The War of the Stolen Bell
about: >-
  The Margrave has carried off the bell of Aldermere, and the town marches to fetch it home. Three armies fight three
  short battles, with rewards to win, wages to pay, a prisoner to ransom and veterans to promote.
# A month's wages, a promotion after any battle, and help that goes home afterwards
settings: {season: 4, service: 1, newcomers: false}
armies:
  - name: Aldermere
    purse: 800
    units:
      - name: Bell Ringers
        role: Heavy Infantry
        level: 2
        commander: {name: Maud, role: defender, source: divine, powers: [Plant the Banner, Marching Hymn, Break Upon Us]}
      - {name: Eel Catchers, role: Light Infantry, level: 2, mercenaries: [Shepherd Slingers]}
      - {name: Mill Bows, role: Light Artillery, level: 0}
    for_hire:
      - {name: Carters, role: Light Cavalry, level: 2}
      - {name: Tanners, role: Heavy Infantry, level: 2}
  - name: The Margrave
    purse: 600
    units:
      - name: Black Halberds
        role: Heavy Infantry
        level: 2
        commander: {name: Captain Voss, role: striker, source: martial, powers: [Find the Seam, Press Forward, Cut to the Standard]}
      - {name: Tithe Riders, role: Light Cavalry, level: 2}
    for_hire:
      - {name: Debtors, role: Light Infantry, level: 2}
  - name: The Fen Reavers
    purse: 200
    units:
      - name: Reed Knives
        role: Light Infantry
        level: 2
        mercenaries: [Marsh Guides]
        commander: {name: Old Heron, role: controller, source: primal, powers: [Dragging Briars, False Signals, Bark and Stone]}
      - {name: Punt Archers, role: Light Artillery, level: 2}
prisoners: {Mill Bows: The Fen Reavers}
battles:
  - name: The Bell Road
    notes: >-
      The Margrave's rearguard turns to fight on the road. Each side breaks when it has lost two fifths of its strength,
      and the town is the richer if it reaches the dropped pay chest. Afterwards, record the result, and see to
      the armies before you fight on.
    map:
      - "TT......TT"
      - "T...,,...."
      - ".........."
      - ".........."
      - "....,,...T"
      - "~~......TT"
    places: [{name: Pay chest, from: [4, 0], to: [5, 1]}]
    objectives:
      - {name: Scatter the rearguard, side: Aldermere, when: {losses: {side: The Margrave, percent: 40}}, reward: 300}
      - {name: Turn back the town, side: The Margrave, when: {losses: {side: Aldermere, percent: 40}}, reward: 300}
      - {name: Get the bell away, side: The Margrave, when: {after: 4}, reward: 150}
      - {name: Seize the pay chest, side: Aldermere, when: {reaches: {side: Aldermere, place: Pay chest}}, optional: true, reward: 150}
    events:
      - {name: The bell, when: {at: 2}, say: "Far up the road a cart jolts, and the stolen bell rings once."}
    sides:
      - {name: Aldermere, units: [{name: Hayward's Men, role: Light Infantry, level: 2}]}
      - {name: The Margrave, units: [{name: Road Wardens, role: Light Infantry, level: 2}]}
  - name: The Drowned Causeway
    notes: >-
      The bell has gone over the fen, whose reavers let nobody cross for nothing. First let four weeks pass, so that wounds
      heal and wages fall due. Then go to each army's page. Replace any company that fell,
      promote a veteran, and ransom the Mill Bows from the reavers.
    map:
      - "~~,,..,,~~"
      - "...,..,..."
      - ".........."
      - ".........."
      - "...,,,,..."
      - "~~~,,,,~~~"
    objectives:
      - {name: Force the causeway, side: Aldermere, when: {losses: {side: The Fen Reavers, percent: 40}}, reward: 300}
      - {name: Take the toll in blood, side: The Fen Reavers, when: {losses: {side: Aldermere, percent: 40}}, reward: 300}
      - {name: Hold until the tide, side: The Fen Reavers, when: {after: 4}, reward: 150}
      - {name: Settle with the ferrymen, side: The Fen Reavers, when: {hurt: Ferrymen}, optional: true, secret: true, reward: 100}
    events:
      - {name: The tide, when: {at: 3}, say: "The tide has turned, and water creeps over the stones."}
    sides:
      - {name: Aldermere, units: [{name: Ferrymen, role: Heavy Infantry, level: 1}]}
      - {name: The Fen Reavers, units: [{name: Mud Larks, role: Heavy Infantry, level: 4}]}
  - name: The Foundry Yard
    notes: >-
      By the causeway or the long way round, the town has come to the foundry, where the bell is to be melted at dawn.
      Whoever wins here wins the war. First let four more weeks pass, let each army hire if it has lost a company, and
      send the Shepherd Slingers where they will do most good. When it is over, download the chronicle.
    map:
      - "T...##...T"
      - ".........."
      - "....,....."
      - ".....,...."
      - ".........."
      - "T...##...T"
    objectives:
      - {name: Bring the bell home, side: Aldermere, when: {losses: {side: The Margrave, percent: 40}}, reward: 1000}
      - {name: Break the town, side: The Margrave, when: {losses: {side: Aldermere, percent: 40}}, reward: 1000}
      - {name: Melt the bell, side: The Margrave, when: {after: 4}, reward: 500}
    events:
      - {name: The furnace, when: {at: 3}, say: "The furnace doors swing open, and the yard turns red."}
      - {name: The bell rings, when: {happened: Bring the bell home}, say: "Someone finds a hammer, and the bell is heard across the fen."}
    sides:
      - {name: Aldermere, units: [{name: Foundry Hands, role: Heavy Infantry, level: 3}]}
      - {name: The Margrave, units: [{name: Furnace Guard, role: Heavy Infantry, level: 3}]}
