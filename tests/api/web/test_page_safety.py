from playwright.sync_api import expect

from tests.api.web.visit import MAIL, VIEWS

MARKUP = "<img src=x onerror=alert(1)><blink>hi</blink>"
UNBROKEN = "w" * 55


def write_everywhere(gofer, text):
    """Puts `text` in each kind of thing that a user can write. Returns the thread where a mail waits."""
    gofer.add_rule({"name": "nag", "trigger": "deadline_approaching", "notice": text})
    gofer.call("add_task", {"title": text, "description": text, "due_date": "2027-01-13", "due_time": "15:00"})
    gofer.call("calendar.create_event", {"title": text, "location": text, "start": "2027-01-13T16:00"})
    gofer.call("memory.store", {"content": text})
    gofer.call("people.save", {"name": text})
    gofer.issue_token(name=text)
    gofer.tick()
    thread = gofer.chat(f'add "{text}" due tomorrow').thread
    return gofer.call("send_email", {"to": "ann@example.com", "subject": text, "body": text}, thread).thread


def tour(visit, thread):
    """Yields the name of each view once it is on show, with everything in it unfolded."""
    for view in (*VIEWS, f"chat/{thread}"):
        visit.open(view)
        visit.main.locator("[aria-expanded=false], summary").evaluate_all("all => all.forEach(one => one.click())")
        expect(visit.main.locator(".loading")).to_have_count(0)
        expect(visit.main).not_to_contain_text("That didn't load")
        yield view


def test_in_every_view_markup_stays_text_a_phone_never_scrolls_sideways_and_controls_have_names(visit, page, gofer):
    thread, showing = write_everywhere(gofer, MARKUP + UNBROKEN), set()
    page.set_viewport_size({"width": 375, "height": 667})
    visit.sign_in()
    too_wide = "all => all.filter(one => one.scrollWidth > one.clientWidth).map(one => one.className || one.localName)"
    for view in tour(visit, thread):
        assert page.locator("blink, img[src=x]").count() == 0
        if MARKUP in visit.main.inner_text():
            showing.add(view)
        assert page.locator("html, main, .scroll, .envelope, .views").evaluate_all(too_wide) == [], view
        lines = [line.strip() for line in page.locator("body").aria_snapshot().splitlines()]
        roles = ("button", "link", "textbox", "searchbox", "checkbox", "switch", "combobox", "radio")
        assert [line for line in lines if line.split()[1].rstrip(":") in roles and '"' not in line] == [], view
    assert showing >= {"threads", "today", "inbox", "history", "knows", "knows/people", f"chat/{thread}"}
    assert showing >= {"settings/rules", "settings/account"}


def test_the_policy_stops_markup_even_if_a_script_tries_to_insert_it(window, origin):
    with window.new_page() as page:
        page.goto(origin)
        outcome = page.evaluate("() => { try { document.body.innerHTML = '<b>' } catch (error) { return error.name } }")
    assert outcome == "TypeError"


def test_another_site_can_neither_read_nor_post_nor_frame(other_site, visit, page, gofer, mailbox):
    approval = gofer.chat(MAIL).approval
    visit.sign_in()
    attempts = """async ([origin, approval]) => {
        const outcome = (path, options) => fetch(origin + path, { credentials: "include", ...options })
            .then((response) => response.type, () => "blocked");
        const decision = { method: "POST", body: '{"decision": "approve"}' };
        const frame = document.body.appendChild(Object.assign(document.createElement("iframe"), { src: origin }));
        await new Promise((loaded) => frame.onload = loaded);
        return [
            await outcome("/"),
            await outcome("/v1/approvals"),
            await outcome(`/v1/approvals/${approval}`, { ...decision, headers: { "Content-Type": "application/json" }}),
            await outcome(`/v1/approvals/${approval}`, { ...decision, mode: "no-cors" }),
        ];
    }"""
    with page.context.new_page() as other:
        other.goto(other_site)
        assert other.evaluate(attempts, [visit.origin, approval.id])[:3] == ["blocked"] * 3
        assert other.frames[1].locator("#app").count() == 0
    assert (gofer.approvals(), mailbox.mails, page.context.cookies()) == ([approval], [], [])


def test_the_files_are_revalidated_and_allow_no_other_source(client):
    for path in ("/", "/static/main.js"):
        first = client.get(path)
        again = client.get(path, headers={"If-None-Match": first.headers["ETag"]})
        assert (first.status_code, again.status_code) == (200, 304)
        for headers in (first.headers, again.headers):
            assert (headers["Cache-Control"], headers["Referrer-Policy"]) == ("no-cache", "no-referrer")
            assert headers["X-Content-Type-Options"] == "nosniff"
            policy = dict(directive.split(" ", 1) for directive in headers["Content-Security-Policy"].split("; "))
            assert policy["default-src"] == "'none'"
            assert set(policy.values()) == {"'none'", "'self'", "'script'"}


def test_a_pasted_link_signs_in_and_signing_out_revokes_the_browsers_token(visit, page, gofer):
    page.goto(f"{visit.origin}/#token=stale")
    expect(visit.main).to_contain_text("not valid")
    expect(visit.main).to_contain_text("gofer token me --link")
    page.get_by_label("Link or token").fill(f"{visit.origin}/#token={gofer.issue_token(name='link')}")
    visit.press("Sign in")
    expect(visit.box).to_be_visible()
    own = page.evaluate("localStorage['gofer.token']")
    assert gofer.token(own).name.startswith("Chrome")

    visit.box.fill("half a secret")
    visit.press("Sign out", page)
    expect(visit.main).to_contain_text("You are signed out.")
    assert (gofer.token(own), page.evaluate("localStorage.length")) == (None, 0)
    visit.sign_in()
    expect(visit.box).to_have_value("")


def test_a_second_link_keeps_the_token_unless_it_is_another_users(visit, page, gofer):
    gofer.chat("add my secret plan")
    stored = "localStorage['gofer.token']"
    visit.sign_in()
    first = page.evaluate(stored)
    visit.leave()
    visit.sign_in()
    expect(page.get_by_role("link", name="add my secret plan")).to_be_visible()
    assert page.evaluate(stored) == first

    visit.sign_in(user="ann")
    expect(page.locator(".who")).to_have_text("ann")
    expect(page.get_by_role("navigation", name="Conversations")).to_contain_text("None yet")
    assert gofer.token(first) is None

    gofer.revoke_token(gofer.token(page.evaluate(stored)).id, user="ann")
    visit.come_back()
    expect(visit.main).to_contain_text("sign-in has ended")
