"""A battle begins a war, and its survivors fight on."""

from playwright.sync_api import expect

from tests.browser.screens import drawer, fight_it_out, press, screenshot, unfold
from wartable.exchange.scenarios import example


def click(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()


def end_the_battle(page, how):
    drawer(page, "screen")
    unfold(page.locator("#ending button").first)
    press(page, how)


def fight_to_the_aftermath(page):
    page.get_by_role("button", name="Fight", exact=True).click()
    fight_it_out(page)
    page.get_by_role("link", name="The aftermath").click()


def test_a_war_is_fought_on(page):
    click(page, "Wars", "link")
    page.get_by_label("With the armies of").select_option("example hollow-moor")
    click(page, "Begin the war")
    click(page, "The next battle", "link")
    screenshot(page, "war-march")
    click(page, "Draw up the battle")
    fight_to_the_aftermath(page)
    click(page, "See to the armies first")

    page.get_by_label("weeks").fill("13")
    click(page, "Let them pass")
    expect(page.locator("#lines")).to_contain_text("13 weeks pass")
    screenshot(page, "war-preview")
    click(page, "Do it")
    expect(page.locator("#battles")).to_contain_text("Hollow Moor")
    screenshot(page, "war")

    click(page, "Hire, promote and pay", "link")
    click(page, "Hire", "link")
    click(page, "Overrule", "link")
    click(page, "Do it")
    screenshot(page, "war-army")
    click(page, "Edit or refit", "link")
    page.get_by_label("Name", exact=True).first.fill("The Old Guard")
    click(page, "Make the change")
    expect(page.locator("#units")).to_contain_text("The Old Guard")

    page.set_viewport_size({"width": 360, "height": 740})
    for name in ("war-army-phone", "war-phone"):
        screenshot(page, name)
        page.goto(page.url.partition("army")[0])
    click(page, "The next battle", "link")
    click(page, "Draw up the battle")
    expect(page.locator("#roster")).to_contain_text("The Old Guard")
    expect(page.locator("#war")).to_be_visible()


def test_a_players_phone_follows_the_bundled_war(page, screens):
    page.set_viewport_size({"width": 1366, "height": 768})
    click(page, "Wars", "link")
    screenshot(page, "wars")
    click(page, "Wage this war")
    screenshot(page, "war-bundled")
    war = page.url
    click(page, "Invite players", "link")
    page.click("#own-links > summary")
    press(page, "Maud")
    screenshot(page, "war-seats")
    phone = screens.open(page.get_by_label("This seat's link", exact=True).input_value(), phone=True)
    expect(phone.locator("#units")).to_contain_text("Bell Ringers")

    page.goto(war + "march")
    click(page, "Draw up the battle")
    page.get_by_role("button", name="Fight", exact=True).click()
    phone.wait_for_url("**/battles/*/seats/**")
    fight_it_out(page)
    page.get_by_role("link", name="The aftermath").click()
    click(page, "See to the armies first")
    expect(phone.get_by_role("link", name="Your army")).to_be_in_viewport()
    click(phone, "Your army", "link")
    expect(phone.locator("#battles")).to_contain_text("The Bell Road")
    phone.locator("#units summary").first.click()
    screenshot(phone, "war-own-army")


def test_a_pc_dies_on_the_mat_and_the_battle_is_recorded_twice(page):
    page.set_viewport_size({"width": 1366, "height": 768})
    click(page, "Scenarios", "link")
    page.locator("button[name=example][value=harrow-ford]").click()
    page.get_by_role("button", name="Fight", exact=True).click()
    page.wait_for_url("**/battles/*/")
    battle, (first, second, *_) = page.url, (hero.name for hero in example("harrow-ford").spec.sides[0].heroes)
    press(page, "Begin the battle")
    press(page, "Party foray")
    while not page.locator("#first-foray").count():
        press(page, "Autoplay")
    press(page, "On our own mat")
    while not page.get_by_role("button", name="Count 20").is_visible():
        press(page, "Autoplay")
    page.get_by_text("Wounds and deaths").click()
    page.get_by_label(f"{first} is dead").check()
    page.get_by_label(f"Hit points that {second} has left").fill("7")
    page.keyboard.press("Enter")  # which says nothing of who won
    screenshot(page, "war-own-mat")
    press(page, "Withdrew")
    expect(page.locator("#log")).to_contain_text(f"{first} died")
    end_the_battle(page, "Call it a draw")
    click(page, "The aftermath", "link")
    click(page, "See to the armies first")
    expect(page.locator("#fallen")).to_contain_text(first)
    war = page.url
    screenshot(page, "war-coins")
    click(page, "Count coins")
    expect(page.locator("#coins")).to_have_count(0)

    click(page, "The next battle", "link")
    page.get_by_label("They march into").select_option(index=1)
    expect(page.locator("#namesakes")).to_contain_text("Left out")
    page.get_by_label("Harrow Pikes marches").uncheck()
    expect(page.locator("#namesakes").get_by_text("At home.").locator("visible=true")).to_have_count(1)
    screenshot(page, "war-namesakes")

    page.goto(battle)
    press(page, "Undo")
    end_the_battle(page, "Let the opponent fight it out")
    expect(page.locator("#differs")).to_be_visible()
    screenshot(page, "war-differs-battle")
    page.goto(war)
    screenshot(page, "war-differs")
    click(page, "Record it again", "link")
    screenshot(page, "war-record-again")
    click(page, "Do it")
    expect(page.locator("#battles")).to_contain_text("Victory for")
