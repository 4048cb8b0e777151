from playwright.sync_api import expect

REACTION = 650  # milliseconds that a player takes to see a change, and to press again


def press(page, name):
    """As a player would, having looked. The page drops the second half of a double tap."""
    expect(page.locator("[data-busy]")).to_have_count(0)  # a sheet closes when its reply comes
    within = page.locator("dialog, #page:not(:has(dialog))")
    button = within.get_by_role("button", name=name, exact=True).first
    button.wait_for()
    page.evaluate("(time) => lookFor(time)", REACTION)
    button.click()


def open_more(page):
    expect(page.locator("dialog")).to_have_count(0)
    press(page, "Menu")
    page.get_by_text("More", exact=True).click()


def from_menu(page, name):
    open_more(page)
    press(page, name)


def keys_for(points):
    """On the number pad, whose 50 and 00 end nearly every score."""
    return [*str(points)[:-2], str(points)[-2:]]


def write(page, points):
    """On a sheet's number pad."""
    for name in (*keys_for(points), "Save"):
        press(page, name)


def unfold(page, words="The dice, and other changes"):
    page.evaluate("(time) => lookFor(time)", REACTION)
    page.get_by_text(words).click()


def shows_stake(page, points):
    expect(page.locator(".stake b")).to_have_text(points)


def shows_totals(page, *totals):
    expect(page.locator(".total")).to_have_text(list(totals))


def shows_banner(page, words):
    expect(page.locator(".banners")).to_contain_text(words)


def shows_turn(page, name):
    expect(page.locator(".heading h2 bdi")).to_have_text(name)


def shows_error(page, words):
    expect(page.locator(".toast")).to_contain_text(words)


def start(page, *names, game="Greed"):
    for seat, name in enumerate(names, 1):
        page.get_by_label(f"Player {seat}", exact=True).fill(name)
    press(page, game)
    press(page, "Start the game")
    shows_stake(page, "0")
