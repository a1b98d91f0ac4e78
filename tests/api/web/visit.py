"""One browser tab, used as a person would use it."""

from playwright.sync_api import expect

MAIL = "email ann@example.com that I'm running late"
SIZE = {"width": 1100, "height": 800}
VIEWS = (
    "chat/new", "threads", "today", "calendar", "inbox", "history", "history/assumptions", "knows", "knows/people",
    "knows/learned", "settings", "settings/rules", "settings/integrations", "settings/account",
    "tasks", "tasks/lists", "tasks/list:shopping", "tasks/1", "tasks/completed", "tasks/trash", "more",
    "settings/household",
)  # fmt: skip
SIGN_OUT = """async () => {
    const button = document.querySelector('.account [aria-label="Sign out"]');
    if (!button || document.documentElement.dataset.theme !== "system") return false;
    button.click();
    for (let tries = 0; button.isConnected && tries < 200; tries++) await new Promise((done) => setTimeout(done, 5));
    document.getElementById("spoken").replaceChildren();
    return !button.isConnected;
}"""


class Visit:
    def __init__(self, page, origin, gofer):
        self.page, self.origin, self.gofer, self.faults = page, origin, gofer, []
        page.on("pageerror", lambda error: self.faults.append(error.message))
        # The page's policy reports a request to another origin, but has no say in where the tab goes.
        page.on("framenavigated", lambda frame: frame.url.startswith(origin) or self.faults.append(frame.url))
        page.expose_function("violated", lambda directive: self.faults.append(directive))
        page.add_init_script("addEventListener('securitypolicyviolation', e => violated(e.violatedDirective))")
        self.main = page.get_by_role("main")
        self.box = page.get_by_role("textbox", name="Message", exact=True).last
        self.card = page.locator(".envelope:not(.settled)")
        self.dialog = page.get_by_role("dialog")
        self.toast = page.locator("#toasts")

    def sign_in(self, view=None, user="me"):
        self.page.goto(f"{self.origin}/#token={self.gofer.issue_token(user=user, name='link')}")
        expect(self.box).to_be_visible()
        if view:
            self.open(view)

    def leave(self):
        self.page.goto(f"{self.origin}/blank")

    def reset(self, *, keep_the_page=False):
        """Leaves the tab signed out, with nothing stored. A page that is kept need not be loaded and compiled again."""
        self.page.unroute_all()
        if not (keep_the_page and self.page.evaluate(SIGN_OUT)):
            self.leave()
        self.page.evaluate("localStorage.clear(), sessionStorage.clear()")
        self.page.emulate_media(color_scheme="light")
        self.page.set_viewport_size(SIZE)
        self.page.mouse.move(0, 0)

    def open(self, view):
        self.page.evaluate(
            "to => new Promise(done => location.hash === to ? done() : (onhashchange = done, location.hash = to))"
            ".then(() => {})",
            f"#/{view}",
        )
        expect(self.main.locator(".loading")).to_have_count(0)

    def say(self, message):
        replies = self.page.locator(".reply:has(.rating)")
        before = replies.count()
        self.box.fill(message)
        self.box.press("Enter")
        expect(replies).to_have_count(before + 1)

    def button(self, name, within=None):
        return (within or self.main).get_by_role("button", name=name, exact=True)

    def press(self, name, within=None):
        self.button(name, within).click()

    def submit(self, action, **fields):
        """Fills in the open dialog, by its fields' names."""
        for name, value in fields.items():
            self.dialog.locator(f"[name={name}]").fill(value)
        self.press(action, self.dialog)

    def come_back(self):
        """Returning to the tab makes the page refresh at once."""
        self.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    def tab_to(self, target, key="Tab"):
        expect(target).to_be_visible()
        for _ in range(40):
            if target.evaluate("element => element === document.activeElement"):
                return
            self.page.keyboard.press(key)
        raise AssertionError(f"{key} never reaches {target}")
