# What the cunning opponent goes by. `make tune ARGS="exalted2e --write"` sets each value between its least and its most.
finishing: {value: 0.41, least: 0, most: 1.5}  # how much it matters that a target has few health levels left
menace: {value: 0.28, least: 0, most: 1.5}  # how much it matters that a target does much harm
caution: {value: 0.33, least: -0.5, most: 1.5}  # how far troops shun an enemy who would hurt them
nearness: {value: 0.57, least: 0, most: 1}  # what each tick of the march counts against a target
ganging: {value: 0.68, least: 0, most: 3}  # what it counts for one that a friend fights it, or makes for it
archers: {value: -0.38, least: -2, most: 2}  # what it counts for one that it would rather shoot than fight
daring: {value: 0.36, least: 0, most: 3}  # the odds below which troops keep with their strongest friend
patience: {value: 4.93, least: 0, most: 40}  # the ticks for which troops let the enemy come to them
wariness: {value: 7.24, least: 0, most: 10}  # archers give ground to an enemy who is so many ticks' march away
splitting: {value: 0.87, least: 0, most: 6}  # the dots that a side must gain, for a hero to lead troops away
lending: {value: 0.05, least: 0, most: 2}  # what each success that the hero lends the unit counts against that, in dots
defence_a_mote: {value: 0.38, least: 0.05, most: 0.8}  # the health levels that a defence must save
gain_a_mote: {value: 0.1, least: 0, most: 0.5}  # and that any other Charm must bring
