"""Things that people do in the browser."""

from playwright.sync_api import expect

from tests.workspace import PASSWORD

expect.set_options(timeout=30_000)


def press(page, key, message):
    """Presses a key, and waits for the server's confirmation."""
    page.wait_for_load_state()
    page.keyboard.press(key)
    expect(page.locator(".message").filter(has_text=message).first).to_be_visible()


def wait_for_preload(page):
    page.wait_for_selector("#case[data-next]")


def invite(workspace, curator, newcomer, username, role="annotator"):
    curator.goto(f"{workspace.url}/team/")
    curator.get_by_label("Role", exact=False).last.select_option(role)
    curator.get_by_role("button", name="Make an invitation link").click()
    newcomer.goto(curator.locator(".secret").input_value())
    newcomer.fill("[name=username]", username)
    newcomer.fill("[name=password1]", PASSWORD)
    newcomer.fill("[name=password2]", PASSWORD)
    newcomer.get_by_role("button", name="Create the account").click()
    expect(newcomer.locator(".top")).to_contain_text(username)
    return newcomer
