# What the cunning opponent goes by. `make tune ARGS="foray5e --write"` sets each value between its least and its most.
Levies: {value: 1.0, least: 0.2, most: 2.5}  # what each type is worth as a target, where infantry is worth 1
Archers: {value: 1.0, least: 0.2, most: 2.5}
Cavalry: {value: 0.9, least: 0.2, most: 2.5}
Flying: {value: 1.0, least: 0.2, most: 2.5}
Siege Engine: {value: 1.0, least: 0.2, most: 2.5}
scarcity: {value: 0.6, least: 0, most: 2}  # how much more an enemy matters if few others can hurt what it can
unspent: {value: 0.3, least: 0, most: 1.5}  # how much more it matters if it is nearly gone and has yet to act
pinning: {value: 1.5, least: 0.5, most: 4}  # what it is worth to charge cavalry before it charges, where any other charge is 1
exposure: {value: 0.8, least: 0.2, most: 1.5}  # likewise, to charge a unit that could not otherwise reach cavalry
frailty: {value: 1.0, least: 0, most: 4}  # how much sooner a unit acts when it is nearly gone
charging: {value: 2.0, least: 0.3, most: 5}  # how much sooner cavalry acts when it can charge
waiting: {value: 0.3, least: 0, most: 2}  # likewise, when it is engaged
freeing: {value: 1.3, least: 0.4, most: 2.5}  # what an enemy is worth while our cavalry is stuck on it, where it is otherwise 1
bogged down: {value: 0.9, least: 0.3, most: 2}  # likewise, enemy cavalry that has spent its charge
quarry: {value: 3.0, least: 0.5, most: 6}  # what an objective's target is worth, where steady makes it 1
decisive: {value: 1.5, least: 0, most: 4}  # the threat added to infantry, where the battle is lost with it
screen: {value: 1.0, least: 0, most: 4}  # likewise, to the levies that screen it
