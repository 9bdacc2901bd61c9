"""What the tests of the game pages share."""

from playwright.sync_api import expect

expect.set_options(timeout=30_000)


def visit(page, server, name):
    page.goto(server.address + name)
    expect(page.locator("#announcer")).not_to_be_empty()
    return page


def rolled(page, count):
    expect(page.locator("#subtitle")).to_contain_text(f"so far: {count}")


def downloaded(page, name):
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    download.value.save_as(name)
    return name
