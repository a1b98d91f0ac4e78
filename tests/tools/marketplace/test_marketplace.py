import logging
from decimal import Decimal

import pytest

from gofer import GoferError
from gofer.dialogue.draft import Draft
from gofer.dialogue.entities import Entity
from gofer.nlu.grammars.dates import Present
from gofer.nlu.grammars.numbers import read_price
from gofer.nlu.placement import Placer
from gofer.nlu.similarity import Similarity
from tests.conftest import Chat
from tests.support.ebay_server import REFRESH, SECRET, ebay_server
from tests.support.scenes import outcomes
from tools.marketplace.create import CreateListing

TOOL = "marketplace.create_listing"
PHOTO = "https://img.example.com/1.jpg"
SOFA = {"title": "Green sofa", "price": "$150", "condition": "used", "image_urls": [PHOTO]}


@pytest.fixture
def shop():
    with ebay_server() as shop:
        yield shop


@pytest.fixture
def gofer(open_gofer, shop):
    return open_gofer(**shop.settings)


def sell(gofer, **fields):
    turn = gofer.call(TOOL, SOFA | fields)
    assert turn.approval, turn.response
    return gofer.decide(turn.approval.id, "approve")


def undo(gofer, listed):
    return gofer.decide(gofer.call("undo", thread=listed.thread).approval.id, "approve")


def test_the_approval_request_shows_all_that_is_then_published(gofer, shop):
    approval = gofer.call(TOOL, SOFA | {"description": "Seats <3>\nNo pets", "quantity": 2}).approval
    for fact in ("Green sofa", "sandbox", "150.00 USD", "Used", "Quantity: 2", "Sofas (38208)", PHOTO, "garage", "63"):
        assert fact in approval.summary
    assert shop.items == {}
    turn = gofer.decide(approval.id, "approve")
    (item,), (offer,) = shop.items.values(), shop.offers.values()
    assert (item["condition"], item["product"]["description"]) == ("USED_EXCELLENT", "Seats &lt;3&gt;<br>No pets")
    assert offer["pricingSummary"]["price"] == {"value": "150.00", "currency": "USD"}
    assert (offer["status"], offer["availableQuantity"]) == ("PUBLISHED", 2)
    assert f"sandbox.ebay.com/itm/{offer['listing']['listingId']}" in turn.response


def test_calculated_shipping_gets_the_weight_that_it_asks_for(gofer, chat, shop):
    shop.calculated_shipping = True
    assert "can't be edited on eBay's site" in chat.call(TOOL, **SOFA, size="200x90 x 80.5 cm").response
    assert ("change the weight to 2 kg" in chat("yes").response, shop.items) == (True, {})
    assert "Parcel: 35 kg, 200x90 x 80.5 cm" in chat("change the weight to 35 kg").response
    assert outcomes(chat("yes")) == ["completed"]
    assert [item["packageWeightAndSize"] for item in shop.items.values()] == [
        {
            "weight": {"value": 35, "unit": "KILOGRAM"},
            "dimensions": {"length": 200, "width": 90, "height": 80.5, "unit": "CENTIMETER"},
        }
    ]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"specifics": {"n" * 41: "x"}}, "at most 40"),
        ({"specifics": {"Brand": "x" * 51}}, "'Brand' has more"),
        ({"weight": "heavy"}, "such as 2.5 kg"),
        ({"weight": "0 lb"}, "such as 2.5 kg"),
        ({"size": "40 x 30 cm"}, "three numbers"),
    ],
)
def test_what_ebay_would_refuse_is_refused_before_approval(gofer, fields, cause):
    with pytest.raises(GoferError, match=cause):
        gofer.call(TOOL, SOFA | fields)


def test_an_offer_that_has_vanished_counts_as_ended(gofer, shop):
    listed = sell(gofer, specifics={"n" * 40: "x" * 50})
    shop.offers.clear()
    assert "already ended" in undo(gofer, listed).response


def test_production_uses_the_sites_currency_and_warns_of_fees(open_gofer, shop):
    gofer = open_gofer(**shop.settings, ebay_environment="production", ebay_marketplace="EBAY_GB")
    assert "sells in GBP" in gofer.call(TOOL, SOFA).response
    assert "fees" in gofer.call(TOOL, SOFA | {"price": 40}).approval.summary
    assert "40.00 GBP: https://www.ebay.co.uk/itm/" in sell(gofer, price="40 quid").response


def test_missing_settings_are_named_before_any_question(open_gofer, shop):
    turn = open_gofer(**shop.settings | {"ebay_return_policy": None}).call(TOOL, {"title": "sofa"})
    assert (turn.status, shop.seen) == ("done", [])
    assert "GOFER_EBAY_RETURN_POLICY" in turn.response


def test_what_publishing_requires_is_asked_for(chat):
    assert "price" in chat.call(TOOL, goods="road bike").response
    assert "condition" in chat("$1,200").response
    assert "photo" in chat("barely used").response
    assert "Brand" in chat(PHOTO).response
    args = chat("Trek").approval.args
    assert (args["price"], args["condition"], args["specifics"]) == ("1200.00", "like_new", {"Brand": "Trek"})


def test_a_request_fills_its_slots():
    said = [("goods", "bike", None), ("price", "£80", None), ("condition", "sealed", "new")]
    said += [("url", PHOTO, None), ("url", f"{PHOTO}?side", None)]
    draft, tool = Draft(job=TOOL), CreateListing()
    tool.fill(draft, [Entity(role=role, text=text, value=value) for role, text, value in said], Present.anywhere())
    args = tool.proceed(draft).args
    assert (args["title"], args["price"], args["currency"], args["condition"]) == ("bike", "80.00", "£", "new")
    assert args["image_urls"] == [PHOTO, f"{PHOTO}?side"]


@pytest.mark.parametrize(
    ("text", "amount", "currency"),
    [
        ("$1,200.50", "1200.5", "$"),
        ("1.200,50 €", "1200.5", "€"),
        ("49,99", "49.99", None),
        ("$20 CAD", "20", "CAD"),
        ("two hundred and forty-five bucks", "245", "$"),
    ],
)
def test_prices_are_read_as_people_write_them(text, amount, currency):
    assert read_price(text) == (Decimal(amount), currency)


@pytest.mark.parametrize(
    "wrong",
    [{"price": price} for price in (0, "-5", "5k", "two fifty", "10 or 20", "500 yen", "0.999", 1.234)]
    + [{"title": "x" * 81}, {"image_urls": ["http://img.example.com/1.jpg"]}, {"description": "<" * 1001}],
)
def test_a_wrong_value_is_refused_by_name(gofer, wrong):
    with pytest.raises(GoferError, match=next(iter(wrong))):
        gofer.call(TOOL, SOFA | wrong)


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [({"title": "thing"}, "no category"), ({"category": 1}, "too broad"), ({"condition": "for_parts"}, "New and Used")],
)
def test_what_ebay_would_refuse_is_said_before_approval(gofer, fields, complaint):
    turn = gofer.call(TOOL, SOFA | fields)
    assert (turn.approval, outcomes(turn)) == (None, ["failed"])
    assert complaint in turn.response


def test_a_listing_approved_for_the_sandbox_never_goes_to_production(gofer, open_gofer, shop):
    approval = gofer.call(TOOL, SOFA).approval
    turn = open_gofer(**shop.settings, ebay_environment="production").decide(approval.id, "approve")
    assert (outcomes(turn), shop.items) == (["failed"], {})


def test_a_token_is_kept_until_ebay_refuses_it(gofer, shop):
    assert outcomes(sell(gofer)) == outcomes(sell(gofer)) == ["completed"]
    assert sorted(shop.tokens.values()) == ["client_credentials", "refresh_token"]
    shop.tokens.clear()
    assert outcomes(sell(gofer)) == ["completed"]
    assert (list(shop.tokens.values()), len(shop.offers)) == (["refresh_token"], 3)


def test_a_wrong_refresh_token_is_named(open_gofer, shop):
    turn = sell(open_gofer(**shop.settings | {"ebay_refresh_token": "stale"}))
    assert outcomes(turn) == ["failed"]
    assert "GOFER_EBAY_REFRESH_TOKEN" in turn.response


@pytest.mark.parametrize("step", ["stock", "offer", "publish"])
@pytest.mark.parametrize(("status", "kind"), [(400, "validation"), (429, "rate_limited"), (503, "connection")])
def test_a_failure_halfway_leaves_nothing_behind(gofer, shop, step, status, kind):
    shop.faults[step] = status
    assert outcomes(sell(gofer)) == ["failed"]
    assert (shop.items, shop.offers, shop.seen.count(step), gofer.audit()[-1].error_type) == ({}, {}, 1, kind)


@pytest.mark.parametrize(("step", "outcome"), [("stock", "failed"), ("offer", "failed"), ("publish", "completed")])
def test_a_timeout_is_settled_by_clearing_up_or_by_a_read(open_gofer, shop, step, outcome):
    shop.faults[step] = "stall"
    assert outcomes(sell(open_gofer(**shop.settings, service_timeout=1.5))) == [outcome]
    assert len(shop.items) == len(shop.offers) == (outcome == "completed")


@pytest.mark.parametrize("faults", [{"publish": "drop", "read": 503}, {"publish": 503, "discard": 503}])
def test_a_lost_answer_that_nothing_settles_is_unknown(gofer, shop, faults):
    shop.faults = faults
    turn = sell(gofer)
    assert (outcomes(turn), shop.seen.count("publish")) == (["unknown"], 1)
    assert next(iter(shop.items)) in turn.response


def test_an_item_that_cannot_be_cleared_up_is_named(gofer, shop):
    shop.faults = {"offer": 400, "discard": 503}
    assert sell(gofer).response.count(next(iter(shop.items))) == 1


def test_undo_withdraws_the_listing_after_asking(gofer, shop):
    chat = Chat(gofer)
    gofer.decide(chat.call(TOOL, **SOFA).approval.id, "approve")
    approval = chat.call("undo").approval
    assert "Withdraw the listing 'Green sofa'" in approval.summary
    assert "withdraw" not in shop.seen
    assert "withdrawn" in gofer.decide(approval.id, "approve").response
    assert (shop.items, shop.offers, gofer.audit()[0].status) == ({}, {}, "rolled_back")


@pytest.mark.parametrize(("fault", "outcome"), [(400, "failed"), (503, "unknown"), ("drop", "completed")])
def test_a_withdrawal_is_reported_as_it_went(gofer, shop, fault, outcome):
    shop.faults["withdraw"] = fault
    assert outcomes(undo(gofer, sell(gofer))) == [outcome]
    assert bool(shop.offers) == (outcome != "completed")


def test_undoing_a_listing_that_has_ended_says_so(gofer, shop):
    listed = sell(gofer)
    next(iter(shop.offers.values()))["listing"]["listingStatus"] = "ENDED"
    assert "already ended" in undo(gofer, listed).response


def test_no_secret_is_logged_stored_or_shown(gofer, shop, home, caplog):
    caplog.set_level(logging.DEBUG)
    responses = sell(gofer).response
    shop.faults["offer"] = 400
    responses += sell(gofer).response
    assert "Not today" in responses
    gofer.close()
    seen = responses + caplog.text + "".join(path.read_text("latin-1") for path in home.rglob("*") if path.is_file())
    assert [secret for secret in (SECRET, REFRESH, *shop.tokens) if secret in seen] == []


@pytest.mark.parametrize(
    ("field", "said", "argument", "value"),
    [
        ("quantity", "two", "quantity", 2),
        ("photo", f"{PHOTO}?2", "image_urls", [f"{PHOTO}?2"]),
        (None, "90", "price", "90.00"),
    ],
)
def test_a_correction_finds_its_slot(field, said, argument, value):
    tool, present = CreateListing(), Present.anywhere()
    draft = tool.draft(SOFA)
    mentions = [Entity(role="value", text=said), *([Entity(role="field", text=field)] if field else [])]
    tool.fill(draft, Placer(present, Similarity(None)).place(mentions, tool, draft), present)
    assert tool.proceed(draft).args[argument] == value
