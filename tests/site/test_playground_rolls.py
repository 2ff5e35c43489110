"""Testing a real die in a browser, and the tally that the browser keeps."""

import json

import pytest

from tests.notebooks.faces import read_faces
from tests.site.playing import download, opened, settle, shown, start, start_without_python

KEY = "dicebook.rolls.d6"
# As the first edition stores it. Later ones must open it too.
FORMAT_1 = {"format": 1, "sides": 6, "date": 1_800_000_000_000, "steps": [3, [1, 0, 0, 2, 0, 9], 6]}


@pytest.fixture(scope="module")
def shared(reading, site):
    """The tally needs no Python."""
    with reading(site) as reader:
        start_without_python(reader)
        yield reader


@pytest.fixture
def page(shared):
    shared.page.evaluate("localStorage.clear()")
    shared.page.get_by_label("Your die").select_option("6")
    return shared.page


def press(page, name):
    page.locator("#rolls-panel").get_by_role("button", name=name).click()


def tap(page, *faces):
    for face in faces:
        page.locator(".faces button").nth(face - 1).click()


def paste(page, text):
    page.locator(".paste").evaluate("fold => { fold.open = true }")
    page.locator("#pasted-input").fill(text)
    press(page, "Add to the tally")


def counts(page):
    return [int(text.strip(" ×")) for text in page.locator(".faces span").all_inner_texts()]


def hold(page, tally):
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [KEY, json.dumps(tally)])


def test_the_verdict_follows_the_rolls(reader):
    page = start(reader)
    tap(page, 1, 2)
    page.evaluate(
        """const form = document.getElementById("rolls-panel");
        form.querySelector(".faces").children[1].click();
        form.elements.pasted.value = "7";
        form.requestSubmit()"""
    )
    settle(page)
    assert "no face" in page.locator("#pasted-error").text_content()  # The verdict came later.
    assert shown(page, "rolls", "verdict") == ["No sign of bias in 3 rolls."]
    paste(page, "6 " * 20)
    settle(page)
    assert shown(page, "rolls", "verdict") == ["This die looks biased. Face 6 falls too often."]
    assert reader.overflow() == 0
    press(page, "Undo")
    settle(page)
    assert shown(page, "rolls", "verdict") == ["No sign of bias in 3 rolls."]
    page.get_by_label("Your die").select_option("20")
    assert page.locator("#rolls-panel .result").is_hidden()


@pytest.mark.release
def test_a_stored_tally_gets_its_verdict_and_can_be_read(reader):
    page = start(reader)
    hold(page, FORMAT_1)
    page.reload()
    settle(opened(page))
    assert "Face 6 falls too often" in shown(page, "rolls", "verdict")[0]
    reader.unfold()
    assert (reader.overflow(), reader.barriers()) == (0, [])


def test_each_die_keeps_its_tally_through_a_reload_and_taps_can_be_undone(page):
    tap(page, 3)
    page.get_by_label("Your die").select_option("4")
    tap(page, 4, 1, 4)
    page.reload()
    assert counts(opened(page)) == [1, 0, 0, 2]
    press(page, "Undo")
    press(page, "Undo")
    assert counts(page) == [0, 0, 0, 1]
    page.get_by_label("Your die").select_option("6")
    assert counts(page) == [0, 0, 1, 0, 0, 0]


def test_a_tally_of_format_1_opens_and_a_tap_adds_to_what_another_tab_stored(page):
    hold(page, FORMAT_1)
    tap(page, 2)
    assert counts(page) == [1, 1, 1, 2, 0, 10]
    kept = json.loads(page.evaluate("key => localStorage[key]", KEY))
    assert (kept["format"], kept["steps"]) == (1, [*FORMAT_1["steps"], 2])


def test_the_saved_tally_is_read_by_the_report_and_by_the_panel(page):
    tap(page, 5, 5, 1)
    file = download(page, page.get_by_role("button", name="Save tally"))
    assert read_faces(file, range(1, 7))[0] == [1, 0, 0, 0, 2, 0]
    paste(page, file.read_text())
    assert counts(page) == [2, 0, 0, 0, 4, 0]


def test_rolls_are_pasted_in_any_usual_form(page):
    for times, text in enumerate(["6 1 6", "6, 1,6;", "Roll\r\n6\r\n\r\n1\r\n6\r\n", "6\t1\n6"], 1):
        paste(page, text)
        assert counts(page) == [times, 0, 0, 0, 0, 2 * times]


def test_a_paste_that_is_not_all_rolls_adds_nothing_and_says_why(page):
    mistakes = {
        "1 2\n\n3 7": 'Line 3: a d6 has no face "7"',
        "2.5": "Line 1",
        "1\n<b>": 'Line 2: a d6 has no face "<b>"',
        "Game,Roll\n1,4\n1,2": "Line 1",
        "1,4\n2,3\n3,5": "table",
        "Face,Count\n1,-2": "Line 2",
        " ": "first",
    }
    for text, words in mistakes.items():
        paste(page, text)
        assert words in page.locator("#pasted-error").inner_text()
        assert counts(page) == [0] * 6 and page.locator("#pasted-input").input_value()


def test_a_tally_is_deleted_only_after_asking(page):
    tap(page, 1)
    for reply, left in [(lambda asked: asked.dismiss(), 1), (lambda asked: asked.accept(), 0)]:
        page.once("dialog", reply)
        press(page, "Delete tally")
        assert sum(counts(page)) == left


def test_a_tally_from_a_later_edition_is_left_alone(page):
    later = FORMAT_1 | {"format": 2}
    hold(page, later)
    tap(page, 1)
    assert counts(page)[0] == 1 and json.loads(page.evaluate("k => localStorage[k]", KEY)) == later
    assert "left alone" in page.locator("#rolls-panel > .notice").inner_text()
    page.reload()
    opened(page)
