"""All that a ruleset imports, ours too."""

from pydantic import Field

from wartable.core.caches import remembered, with_cache
from wartable.core.chance.dice import (
    MOST_DICE,
    Award,
    Check,
    Dice,
    Modifier,
    Modifiers,
    Pool,
    Total,
    added,
    at_least,
    edge,
    of_check,
    of_pool,
)
from wartable.core.chance.events import Arrives, Falls, Merges, Moves, RoundBegins, RoundEnds, Signal, Splits
from wartable.core.chance.fate import Choice, Fate, PartOfUnit, Roller
from wartable.core.chance.quick_fate import QuickFate
from wartable.core.contract.campaigning import (
    Campaigning,
    CharacterOutcome,
    Dealing,
    Membership,
    Missing,
    Party,
    Post,
    Regrouped,
    UnitOutcome,
    carried_home,
    share,
)
from wartable.core.contract.creatures import Creature, Figure, Found, Passage, Treatment
from wartable.core.contract.dials import Dial, dial
from wartable.core.contract.levy import SAFETY, Classes, Levy, PlayerCharacter, Situation, Written
from wartable.core.contract.muster import Block, Change, Glossary, Importer, Muster, PrintedCard
from wartable.core.contract.ruleset import Blow, Ruleset, WhatIf
from wartable.core.contract.scene import (
    HEIGHT,
    MARGIN,
    ROUGHLY,
    WIDTH,
    Box,
    CloseUp,
    Piece,
    Scene,
    StagePoint,
    draw_up_lines,
    face_to_face,
    in_ranks,
    line_up,
    name_lines,
)
from wartable.core.contract.tactics import Tactic, Weights, cunning_weights
from wartable.core.faults import (
    BadInput,
    Fault,
    Forbidden,
    Mend,
    Path,
    forbid_errors,
    missing,
    named,
    unknown_name,
    used_twice,
)
from wartable.core.grid.drawing import terrain_of
from wartable.core.grid.paths import Paths
from wartable.core.grid.squares import (
    BLOCKING,
    BRIDGE,
    DIFFICULT,
    HILL,
    MOST_SQUARES,
    OPEN,
    ROAD,
    TERRAIN,
    WALLS,
    WATER,
    WOODS,
    Going,
    Grid,
    Lanes,
    Point,
    area_from,
    covers,
    grid_of,
    only,
    squares_of,
)
from wartable.core.orders.overrides import side_named
from wartable.core.scenario.ground import Ground, PictureBox, SquareMap, Terrain
from wartable.core.scenario.model import (
    AsTyped,
    Count,
    DiceCount,
    Keyword,
    Model,
    Money,
    Name,
    Number,
    UnknownKey,
    explain,
    packaged_table,
)
from wartable.core.scenario.spec import (
    MOST_TROOPS,
    READ_ONLY,
    Headcount,
    Identity,
    Look,
    PictureName,
    ScenarioSpec,
    SideSpec,
    UnitSpec,
)
from wartable.core.scenario.story import Place
from wartable.core.state.seats import Seat
from wartable.core.state.standing import (
    ON_CUE,
    Deed,
    Standing,
    heads_left,
    health_in_words,
    strengths_of,
    toll_in_words,
)
from wartable.core.state.state import MayBeReserve, Order, Outcome, State, copied
from wartable.core.story.aims import SIDE_QUEST, Aims, aims_of
from wartable.core.story.plotting import ANYONE, held_back, mentions
from wartable.core.story.showing import known_objectives, known_places
from wartable.core.troops.catalogue import ARMOURS, People, Troop, emblem_of, look_of, troop_catalogue
from wartable.core.troops.hiring import Branch, next_for_hire
from wartable.core.troops.scale import THIRDS, USUAL_SCALE, Detachment
from wartable.core.words import (
    counted,
    find,
    fold,
    initials,
    listed,
    percent,
    signed,
    unknown,
    unused,
    with_full_stop,
    with_headcount,
)

# Promised: the manual shows these, and they keep working in later releases.
__all__ = [
    "ON_CUE", "Arrives", "Block", "Blow", "Campaigning", "Check", "Choice", "Count", "Dealing", "Dial", "Dice", "Falls",
    "Fate", "Fault", "Field", "Forbidden", "Merges", "Muster", "Number", "Order", "Outcome", "Pool", "PrintedCard",
    "Ruleset", "ScenarioSpec", "Seat", "SideSpec", "Standing", "State", "Total", "UnitSpec", "dial", "named",
]  # fmt: skip

# Not yet promised: any ruleset may use these, but a release may change them.
__all__ += [  # noqa: RUF022, as they are listed by subject
    # Caches
    "remembered", "with_cache",
    # Chance, and the signals
    "MOST_DICE", "Award", "Modifier", "Modifiers", "Moves", "PartOfUnit", "QuickFate", "Roller", "RoundBegins",
    "RoundEnds", "Signal", "Splits", "added", "at_least", "edge", "of_check", "of_pool",
    # The contract
    "HEIGHT", "MARGIN", "ROUGHLY", "SAFETY", "WIDTH", "Box", "Change", "CharacterOutcome", "Classes", "CloseUp",
    "Creature", "Figure", "Found", "Glossary", "Importer", "Levy", "Membership", "Missing", "Party", "Passage", "Piece",
    "PlayerCharacter", "Post", "Regrouped", "Scene", "Situation", "StagePoint", "Tactic", "Treatment", "UnitOutcome",
    "Weights", "WhatIf", "Written", "carried_home", "cunning_weights", "draw_up_lines", "face_to_face", "in_ranks",
    "line_up", "name_lines", "share",
    # Faults
    "BadInput", "Mend", "Path", "forbid_errors", "missing", "unknown_name", "used_twice",
    # Maps of squares
    "BLOCKING", "BRIDGE", "DIFFICULT", "HILL", "MOST_SQUARES", "OPEN", "ROAD", "TERRAIN", "WALLS", "WATER", "WOODS",
    "Going", "Grid", "Lanes", "Paths", "Point", "area_from", "covers", "grid_of", "only", "squares_of", "terrain_of",
    # Orders
    "side_named",
    # The scenario
    "MOST_TROOPS", "READ_ONLY", "AsTyped", "DiceCount", "Ground", "Headcount", "Identity", "Keyword", "Look", "Model",
    "Money", "Name", "PictureBox", "PictureName", "Place", "SquareMap", "Terrain", "UnknownKey", "explain",
    "packaged_table",
    # The battle
    "Deed", "MayBeReserve", "copied", "heads_left", "health_in_words", "strengths_of", "toll_in_words",
    # The story
    "ANYONE", "SIDE_QUEST", "Aims", "aims_of", "held_back", "known_objectives", "known_places", "mentions",
    # troops
    "ARMOURS", "THIRDS", "USUAL_SCALE", "Branch", "Detachment", "People", "Troop", "emblem_of", "look_of",
    "next_for_hire", "troop_catalogue",
    # Words
    "counted", "find", "fold", "initials", "listed", "percent", "signed", "unknown", "unused", "with_full_stop",
    "with_headcount",
]  # fmt: skip
