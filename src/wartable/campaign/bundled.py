"""The wars that come with a ruleset, each a file in its `prepare/wars/`."""

from functools import cache

from wartable.campaign.camp import NO_ONE
from wartable.campaign.clerk import Clerk
from wartable.campaign.founding import add_army, read_draft
from wartable.campaign.war import Plan, Settings, War, Written
from wartable.core.model import Model, Name
from wartable.core.registry import rulesets
from wartable.files.drafts.paths import ARMY
from wartable.files.yaml_text import Document


class BundledWar(Model):
    ruleset: str
    name: Name
    about: str
    settings: Settings
    armies: list[Written]  # each as a scenario's side
    prisoners: dict[str, str]  # from each unit that begins the war in captivity to the army that holds it
    battles: list[Written]  # scenarios whose sides are named for the armies, with the units that join them there


@cache
def bundled_wars() -> dict[str, BundledWar]:
    folders = filter(None, (ruleset.file("prepare/wars") for ruleset in rulesets()))
    files = [file for folder in folders for file in sorted(folder.glob("*.yaml"))]
    return {file.stem: BundledWar.model_validate(Document(file.read_bytes()).data) for file in files}


def found_bundled(bundled: BundledWar) -> Clerk:
    clerk = Clerk(War(bundled.name, bundled.ruleset, {}, settings=bundled.settings))
    for side in bundled.armies:
        alone = clerk.scenario(bundled.name, [side, {"name": NO_ONE.name, ARMY: []}])
        add_army(clerk, *read_draft(alone), 0)
    armies = {army.name: army for army in clerk.war.armies}
    for army in armies.values():
        for veteran in [veteran for veteran in army.units if veteran.name in bundled.prisoners]:
            captor = armies[bundled.prisoners[veteran.name]]
            clerk.lose(army, veteran, "prisoner").captor = captor.id
            clerk.note(army, f"{veteran.name} is held for ransom by {captor.name}.")
    for battle in bundled.battles:
        first, second = (armies[side["name"]].id for side in battle["sides"])
        clerk.war.plans.append(Plan((first, second), {"ruleset": bundled.ruleset, **battle}))
    return clerk
