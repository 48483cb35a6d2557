"""The real page in Chromium, by touch, against a real host and a real terminal client."""

import time

import pytest

from tests.client.ui.web.browser import SIDEWAYS, chromium, new_phone
from tests.support.processes import PATIENCE, Party, finish, next_line
from tichu.client.commands import main

MARKUP = "<img src=x>"

# What a plain player would tap, from what the page shows; the first that is there.
TAPS = (
    ".summary .button.main",
    ".question .button.main",
    ".table:has(.your-turn) .moves .button.main:enabled",
    ".table:has(.your-turn):has(.slot.current .gap) .held:not(.given)",
    ".table:has(.your-turn) .tool.suggest:enabled",
    ".table:has(.your-turn):not(:has(.slot)) .moves .button:enabled",
)


@pytest.fixture
def page():
    with chromium() as browser:
        page = new_phone(browser)
        page.set_default_timeout(PATIENCE * 1000)
        complaints = []
        page.on("pageerror", lambda error: complaints.append(str(error)))
        page.on("console", lambda m: "Policy" in m.text and complaints.append(m.text))
        yield page
        assert not complaints


def touch(page, *selectors):
    """A finger on the middle of the first that is there, as a locator's checks are too slow."""
    spot = page.evaluate(
        """(selectors) => selectors.map((each) => document.querySelector(each))
            .find(Boolean)?.getBoundingClientRect().toJSON()""",
        selectors,
    )
    if spot:
        page.touchscreen.tap(spot["x"] + spot["width"] / 2, spot["y"] + spot["height"] / 2)


def tap_after_a_look(page, selector):
    """The page ignores a tap on what has only just appeared."""
    page.wait_for_selector(selector)
    page.wait_for_timeout(600)
    page.tap(selector)


def play_until(page, selector):
    deadline = time.monotonic() + PATIENCE
    while not page.locator(selector).count():
        assert time.monotonic() < deadline, page.inner_text("body")
        touch(page, *TAPS)
        page.wait_for_timeout(150)


def hand(page):
    page.wait_for_selector(".held")
    return page.eval_on_selector_all(".held", "cards => cards.map(card => card.ariaLabel)")


def test_a_phone_plays_a_whole_game_through_a_reload_and_a_killed_host(page, tmp_path):
    flags = ("--phones", "--bots", 2, "--rounds", 2, "--level", "easy")
    with Party(tmp_path) as party:
        host = party.host(*flags)
        link = next_line(host)["url"]
        requested = []
        page.on("request", lambda request: requested.append(request.url))
        page.goto(link)
        assert "not encrypted" in page.inner_text(".small-print")
        page.fill("input", MARKUP)
        page.tap("form button")
        assert page.inner_text("[data-place='0'] b") == MARKUP
        laptop = party.guest("Jon", "--auto", "easy")

        tap_after_a_look(page, ".icon.chat")
        page.fill(".sheet input", "<b>hi</b>")
        page.tap(".sheet form button")
        page.wait_for_selector(".sheet :text('<b>hi</b>')")
        assert not page.locator("img, .contents b").count()
        tap_after_a_look(page, ".icon.close")
        tap_after_a_look(page, ".frame:not(.with-sheet) .moves .button.main")

        play_until(page, ".table:has(.your-turn):has(.centre .spread):has(.held)")
        before = hand(page)
        page.reload()
        assert hand(page) == before
        page.wait_for_selector(".your-turn")

        host.kill()
        page.wait_for_selector("#offline:visible")
        host = party.host(*flags, "--resume", port=party.port)
        assert next_line(host)["url"] == link
        page.wait_for_selector("#offline", state="hidden")
        assert hand(page) == before

        play_until(page, ".summary, .end")
        page.set_viewport_size(SIDEWAYS)
        play_until(page, ".end")
        *rounds, game = finish(laptop)
        assert [line["audit"] for line in rounds] == ["ok", "ok"]
        assert page.inner_text("h1") == "{} : {}".format(*game["total"])
        assert "Every deal checked." in page.inner_text(".end")
        assert all(url.startswith(link) for url in requested)

    (record,) = (path for path in tmp_path.glob("host/gateway/phones/**/records/*"))
    assert main(["verify", str(record)]) == 0
