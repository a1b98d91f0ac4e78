import pytest
import segno
from playwright.sync_api import expect

from tests.api.web.conftest import CHROMIUM, QUIET

PUBLIC = "https://gofer.example"
DARK_MODULES = """code => Array.from({ length: code.viewBox.baseVal.width - 8 }, (_, y) =>
    Array.from({ length: code.viewBox.baseVal.width - 8 }, (_, x) =>
        +code.firstChild.isPointInFill(new DOMPoint(x + 0.5, y + 0.5))))"""


@pytest.fixture
def gofer(open_gofer, request):
    return open_gofer(public_url=getattr(request, "param", None))


@pytest.fixture(autouse=True)
def phone(page):
    page.set_viewport_size({"width": 375, "height": 700})


@pytest.mark.parametrize("gofer", [PUBLIC], indirect=True)
def test_the_owner_adds_a_member_whose_code_signs_them_in_once(visit, page, gofer, origin):
    visit.sign_in("settings/household")
    visit.press("Add a member")
    visit.submit("Add and show link", name="ME")
    expect(visit.dialog).to_contain_text("already a member called me")
    visit.submit("Add and show link", name="Sam")
    link = visit.dialog.get_by_label("Link", exact=True).input_value()
    drawn = visit.dialog.get_by_role("img", name="QR code").evaluate(DARK_MODULES)
    assert drawn == [list(row) for row in segno.make_qr(link).matrix]
    visit.press("Done", visit.dialog)
    expect(visit.main.get_by_role("listitem").filter(has_text="Sam")).to_contain_text("Link not opened yet")

    page.goto(link.replace(PUBLIC, origin))
    expect(visit.box).to_be_visible()
    visit.open("settings/account")
    expect(visit.main).to_contain_text("Signed in as Sam")
    expect(page.get_by_role("link", name="Household")).to_have_count(0)
    assert gofer.user_of(link.partition("#token=")[2]) is None


def test_a_link_that_no_phone_could_open_has_a_reason_and_no_code(visit):
    visit.sign_in("settings/household")
    visit.press("Show link for me")
    expect(visit.dialog).to_contain_text("A phone can't open this link")
    expect(visit.dialog.get_by_role("img")).to_have_count(0)


def test_chromium_finds_nothing_against_installing_the_page(window, origin, tmp_path):
    # An ordinary profile, since nothing can be installed from a private one.
    launch = window.browser.browser_type.launch_persistent_context
    with launch(tmp_path / "profile", executable_path=CHROMIUM, args=QUIET) as profile:
        tab = profile.new_page()
        devtools = profile.new_cdp_session(tab)
        tab.goto(f"{origin}/healthz")
        assert devtools.send("Page.getInstallabilityErrors")["installabilityErrors"] != []
        tab.goto(origin)
        assert devtools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
        manifest = devtools.send("Page.getAppManifest")
        assert (manifest["errors"], manifest["manifest"]["startUrl"]) == ([], f"{origin}/")
