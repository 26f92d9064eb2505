"""What must hold of the course's own pages, whatever they come to say."""

import re

import pytest
from browser.layout import scrolling_tables, spoilt_labels
from browser.reader import cell, output, run, unfold
from courses import ROOT
from playwright.sync_api import expect

from coursekit.read.course import read_course

LESSONS = read_course(ROOT).lessons
WITH_CONTROLS = [
    lesson.url for lesson in LESSONS if any("charts.explore(" in each.code.text for each in lesson.cells)
]
PHONE = {"width": 360, "height": 700}


@pytest.mark.parametrize("address", [lesson.url for lesson in LESSONS])
def test_a_lessons_tables_fit_a_phone_and_its_figures_labels_stand_apart(visit, real_site, address):
    page = visit(real_site, viewport=PHONE).open(address)
    unfold(page)
    assert scrolling_tables(page) + spoilt_labels(page.locator("article")) == []


@pytest.mark.parametrize("address", WITH_CONTROLS)
def test_no_label_is_cut_off_or_covered_at_either_end_of_a_control(visit, real_site, address):
    page = visit(real_site).open(address)
    page.set_viewport_size(PHONE)
    figures = page.locator("figure:has(.sliders :is(input, select))").all()
    assert figures
    for figure in figures:
        for control in figure.locator(".sliders :is(input, select)").all():
            is_switch = control.get_attribute("type") == "checkbox"
            for key in ["Space"] if is_switch else ["End", "Home"]:
                before = control.input_value()
                drawing = figure.locator(".drawing").inner_html()
                control.press(key)
                if is_switch or control.input_value() != before:
                    page.wait_for_function(
                        "([figure, old]) => figure.querySelector('.drawing').innerHTML !== old",
                        arg=[figure.element_handle(), drawing],
                    )
                assert spoilt_labels(figure) == []


def test_the_home_pages_question_has_an_answer_that_reads_as_one(visit, real_site):
    block = cell(visit(real_site).open("index.html"), "ten-out-of-ten")
    code = read_course(ROOT).by_address["index.md"].cells[0].code.text
    for trials, verdict in ((72, "no"), (73, "yes")):
        run(block, code.replace("0, 10", f"0, {trials}"))
        assert output(block).split()[-1].endswith(verdict)


def test_each_row_of_the_method_chooser_leads_to_a_section(visit, real_site):
    page = visit(real_site).open("methods.html")
    links = page.locator("article td:last-child a").all()
    assert links
    for link in links:
        expect(link).to_have_attribute("href", re.compile(r"\.html#."))


def test_a_lessons_sources_are_in_order_of_author(visit, real_site):
    sources = visit(real_site).open("study/main-study.html").locator(".source").all_inner_texts()
    assert len(sources) > 1 and sources == sorted(sources, key=str.casefold)
