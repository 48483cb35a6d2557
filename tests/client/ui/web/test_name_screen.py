"""The page before a phone has a seat."""

from tests.client.ui.web.handset import find
from tests.client.ui.web.test_gateway import in_an_evening, run

__all__ = ["run"]  # a fixture


@in_an_evening
async def test_a_name_that_does_not_fit_is_refused_and_not_cut(evening, _monkeypatch):
    page = await evening.page()
    await page.tap("join", "가나다라마바사아자")
    await page.shows("welcome", lambda picture: "or 8 Korean" in picture["text"])
    await page.tap("join", "가나다라마바사아")
    assert (await page.shows("lobby"))["heading"] == "가나다라마바사아"


@in_an_evening
async def test_the_chosen_language_outlasts_leaving(evening, _monkeypatch):
    mira = await evening.phone("Mira")
    for label in ("menu", "Language: English", "Deutsch", "menu", "Verlassen", "ja"):
        await mira.shows("lobby", lambda picture, label=label: find(picture, label))
        await mira.tap(find(mira.picture, label)["tap"])
    assert (await mira.shows("welcome"))["language"] == "de"
