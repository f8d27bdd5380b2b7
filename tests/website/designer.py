"""What a designer does on the page, and with the installed kfdsl."""

from click.testing import CliRunner
from playwright.sync_api import expect

from kfdsl.cli.main import kfdsl
from tests.studio.browser import button


def go(page, tab):
    page.get_by_role("link", name=tab, exact=True).click()


def use_box(page):
    return page.get_by_label("Use", exact=True)


def write(page, words, english, field="Use"):
    """Types in a box of the open tile, and waits until the studio has taken it."""
    page.get_by_label(field, exact=True).fill(words)
    expect(page.locator(".in-english")).to_contain_text(english)
    page.get_by_label("Name").click()
    expect(button(page, "Play with it")).to_be_enabled()
    page.locator(".file[aria-busy=false]").wait_for()


def first_tile(page):
    button(page, "Write my first tile").click()
    write(page, "pay a wood to get 2 gold", "Pay 1 wood to produce 2 gold.")
    expect(use_box(page)).to_have_value("pay 1 wood then produce 2 gold")


def downloaded(page, control, folder):
    with page.expect_download() as download:
        (button(page, control) if isinstance(control, str) else control).click()
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def exported(page, folder, *names):
    """The file that these buttons of the dialog Export and import lead to."""
    button(page, "Export and import").click()
    for name in names[:-1]:
        button(page, name).click()
    if len(names) > 1:
        page.get_by_label("Only new and changed tiles").check()
    path = downloaded(page, names[-1], folder)
    page.keyboard.press("Escape")
    return path


def installed(*arguments):
    result = CliRunner().invoke(kfdsl, list(map(str, arguments)))
    assert result.exit_code == 0, result.output
    return result.stdout
