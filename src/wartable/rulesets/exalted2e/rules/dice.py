"""The kinds of roll, and what each face of a d10 is worth."""

from dataclasses import replace

from wartable.core.dice import Pool, Total

SUCCESSES = (0, 0, 0, 0, 0, 0, 1, 1, 1, 2)
LEVELS = (0, 0, 0, 0, 0, 0, 1, 1, 1, 1)

ATTACK = Pool(
    "Attack", SUCCESSES, "DV", ("misses", "hits"), must_beat=True, botches=True, opposed=True, takes_stunt=True
)
SNIPE = replace(ATTACK, name="Snipe", revealing=True)
DAMAGE = Pool("Damage", LEVELS, revealing=True)
JOIN_WAR = Pool("Join War", SUCCESSES, takes_stunt=True)
TIE = Total("Join War tie")
COMMAND = Pool("Command", SUCCESSES, botches=True, takes_stunt=True)
DISENGAGE = Pool("Disengage", SUCCESSES, botches=True, opposed=True, takes_stunt=True)
EXHAUSTION = Pool("Exhaustion", SUCCESSES, outcomes=("tires", "passes"), botches=True)
ROUT = Pool("Rout check", SUCCESSES, outcomes=("breaks", "holds"), botches=True, takes_stunt=True)
