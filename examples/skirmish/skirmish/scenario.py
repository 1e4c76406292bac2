from wartable.kit import Count, Dice, Field, Number, ScenarioSpec, SideSpec, UnitSpec


class Card(UnitSpec):
    hits: Count = Field(8, ge=1, le=99, description="How much harm it takes to destroy it.")
    attack: Number = Field(3, description="Added to its d20.")
    defence: Number = Field(12, description="What an attack on it must reach.")
    damage: Dice = Dice((6,))
    speed: Count = Field(3, description="The fastest unit acts first.")
    archers: bool = Field(False, description="They shoot at anyone, from behind the line.")


class Scenario(ScenarioSpec[SideSpec[Card]]):
    rounds: Count = Field(12, ge=1, description="After so many, the battle is a draw.")

    def time_limit(self) -> int:
        return self.rounds
