from playwright.sync_api import expect


def press(page, name):
    within = page.locator("dialog") if page.locator("dialog").count() else page
    within.get_by_role("button", name=name, exact=True).first.click()


def from_menu(page, name):
    press(page, "Menu")
    press(page, name)


def shows_stake(page, points):
    expect(page.locator(".stake b")).to_have_text(points)


def shows_totals(page, *totals):
    expect(page.locator(".total")).to_have_text(list(totals))


def shows_banner(page, words):
    expect(page.locator(".banners")).to_contain_text(words)


def start(page, *names, game="Greed"):
    for seat, name in enumerate(names, 1):
        page.get_by_label(f"Player {seat}", exact=True).fill(name)
    press(page, game)
    press(page, "Start the game")
    shows_stake(page, "0")
