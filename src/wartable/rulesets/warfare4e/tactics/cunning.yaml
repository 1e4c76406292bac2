# What the cunning opponent goes by. `make tune ARGS="warfare4e --write"` sets each value between its least and its most.
focus: {value: 0.3, least: 0, most: 1}  # how much more a target is worth for each ally that can strike it too
finishing: {value: 0.5, least: 0, most: 2}  # how much more it is worth once nearly all its hit points are gone
archers: {value: 1.2, least: 0.4, most: 2.5}  # what artillery is worth as a target, where other companies are worth 1
engines: {value: 0.8, least: 0.1, most: 2}  # likewise, siege equipment
powers: {value: 1.2, least: 0.9, most: 1.8}  # what a close power is taken to be worth, where a basic attack is worth 1
caution: {value: 0.03, least: 0, most: 0.2}  # the cost of each hit point that enemies next to a square could deal
patience: {value: 3, least: 0, most: 8}  # the rounds for which it lets the enemy come to it
support: {value: 0.85, least: 0, most: 1}  # until then, the share of its allies that must be able to join in an attack
