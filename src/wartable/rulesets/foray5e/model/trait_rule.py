"""One rule of a trait, as a scenario has it: what it does, when, against whom, and how often."""

from typing import Annotated, Literal

from pydantic import Field

from wartable.kit import Keyword, Model, Name
from wartable.rulesets.foray5e.model.figures import Bonus, Score, Several, Stat

Does = Literal[
    "add",
    "advantage",
    "disadvantage",
    "no disadvantage",
    "hinder",
    "critical",
    "inflict",
    "skip Power",
    "attack",
    "exhaust",
    "recover",
    "repel",
    "pass Morale",
    "pass instead",
    "reach",
    "sap",
    "ignore terrain",
    "ignore fear",
    "never Diminished",
]
Moment = Literal["hurts", "diminishes", "destroys", "misses", "is hurt", "round begins", "refreshes"]
RollOrMoment = Literal[Stat, Moment]
When = Literal[Moment, "ordered"]
While = Literal["Diminished", "not Diminished", "charging", "engaged", "behind walls", "an enemy is Diminished"]


class TraitRule(Model):
    does: Annotated[Does, Keyword("effect")] = Field("add", description="What it does.")
    when: Annotated[When, Keyword("moment")] | None = Field(None, description="For attack, exhaust and recover.")
    stat: Annotated[Stat, Keyword("stat")] | None = Field(None, description="The stat or check that it changes.")
    amount: Bonus | None = Field(None, description="A bonus, a number of casualties, or the lowest critical roll.")
    against: Name | None = Field(None, description="A type, ancestry, experience or trait, or such as 'weaker units'.")
    while_: Annotated[While, Keyword("state")] | None = Field(None, alias="while", description="It applies only then.")
    uses: Several | None = Field(None, description="How often it works, if there is a limit.")
    per: Annotated[Literal["battle", "round"], Keyword("period")] = Field("battle", description="What the uses last.")
    spends: Name | None = Field(None, description="A name for its uses. Rules that spend the same thing share them.")
    dc: Score | None = Field(None, description="The enemy escapes it with a Morale check of this DC.")
    fear: Name | None = Field(None, description="What the enemy is afraid of, if it is a fear that some units ignore.")
    until_burned: bool = Field(False, description="It stops for good once battle magic hurts the unit.")
    say: Annotated[str, Field(max_length=200)] = Field("", description="For the log. [unit] and [enemy] become names.")
