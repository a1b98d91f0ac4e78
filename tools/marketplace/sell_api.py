"""Reads a category's requirements, and publishes and withdraws offers, through eBay's Taxonomy and Sell APIs."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any
from urllib.parse import urlencode
from uuid import uuid4

from gofer.catalogue import series
from gofer.errors import OutcomeUnknownError, ToolError
from tools.marketplace.ebay import Ebay, UnconfirmedError, say, shorten, site_of
from tools.marketplace.listing import Condition, Listing, Published, as_dimensions, as_html, as_weight

API = "/sell/inventory/v1"
TAXONOMY = "/commerce/taxonomy/v1"
MAX_EXAMPLES = 5
GRADES: dict[Condition, dict[str, str]] = {
    "new": {"1000": "NEW"},
    "like_new": {"2750": "LIKE_NEW", "3000": "USED_EXCELLENT"},
    "used": {"5000": "USED_GOOD", "3000": "USED_EXCELLENT"},
    "for_parts": {"7000": "FOR_PARTS_OR_NOT_WORKING"},
}
"""eBay's conditions by their ids, closest first. Books and discs have the fine grades; most goods only 3000, "Used"."""


def publish(ebay: Ebay, listing: Listing, grade: str) -> Published:
    # A new SKU, so that cleaning up after a failure cannot delete an item that the seller made.
    sku, stocked = f"gofer-{uuid4().hex}", False
    try:
        ebay.request("PUT", f"{API}/inventory_item/{sku}", _item(listing, grade))
        stocked = True
        offer = _id(ebay.request("POST", f"{API}/offer", _offer(listing, sku)), "offerId")
        number = _publish_offer(ebay, offer, sku)
    except ToolError as error:
        left = (stocked or isinstance(error, UnconfirmedError)) and not discard(ebay, sku)
        cause = f"{error} {say('left_over', sku=sku)}" if left else error
        raise ToolError(say("not_listed", cause=cause), error.kind, **error.details) from None
    domain = "sandbox.ebay.com" if ebay.environment == "sandbox" else site_of(ebay.marketplace).domain
    return Published(listing_id=number, offer_id=offer, sku=sku, url=f"https://www.{domain}/itm/{number}")


def withdraw(ebay: Ebay, offer: str, sku: str) -> bool:
    """False if the listing had ended already."""
    try:
        if not _live_listing(ebay, offer):
            return False
    except ToolError as error:
        if error.kind == "not_found":
            return False
        raise
    try:
        ebay.request("POST", f"{API}/offer/{offer}/withdraw")
    except UnconfirmedError as error:
        with suppress(ToolError):
            if not _live_listing(ebay, offer):
                return True
        raise OutcomeUnknownError(say("look_for", cause=error, sku=sku)) from None
    return True


def discard(ebay: Ebay, sku: str) -> bool:
    """Deletes an inventory item with its offers and listing. Returns whether it is gone."""
    try:
        ebay.request("DELETE", f"{API}/inventory_item/{sku}")
    except ToolError as error:
        return error.kind == "not_found"
    return True


def _publish_offer(ebay: Ebay, offer: str, sku: str) -> str:
    try:
        return _id(ebay.request("POST", f"{API}/offer/{offer}/publish"), "listingId")
    except UnconfirmedError as error:
        doubt = OutcomeUnknownError(say("look_for", cause=error, sku=sku))
        try:
            number = _live_listing(ebay, offer)
        except ToolError:
            raise doubt from None
        if number:
            return number
        if discard(ebay, sku):  # until then, eBay might still be at work on the request
            raise
        raise doubt from None


def _live_listing(ebay: Ebay, offer: str) -> str | None:
    match ebay.request("GET", f"{API}/offer/{offer}"):
        case {"status": "UNPUBLISHED"} | {"listing": {"listingStatus": "ENDED" | "EBAY_ENDED"}}:
            return None
        case {"status": "PUBLISHED", "listing": dict(listing)}:
            return _id(listing, "listingId")
    raise ToolError(say("broken"), "connection")


def _id(answer: dict[str, Any], key: str) -> str:
    if not re.fullmatch(r"[\w-]{1,40}", found := str(answer.get(key) or ""), re.ASCII):
        raise UnconfirmedError(say("broken"), "connection")
    return found


def _item(listing: Listing, grade: str) -> dict[str, Any]:
    parcel = {"weight": as_weight(listing.weight)} if listing.weight else {}
    parcel |= {"dimensions": as_dimensions(listing.size)} if listing.size else {}
    return {
        **({"packageWeightAndSize": parcel} if parcel else {}),
        "availability": {"shipToLocationAvailability": {"quantity": listing.quantity}},
        "condition": grade,
        "product": {
            "title": listing.title,
            "description": as_html(listing.description or listing.title),
            "imageUrls": listing.image_urls,
            "aspects": {name: [value] for name, value in listing.specifics.items()},
        },
    }


def _offer(listing: Listing, sku: str) -> dict[str, Any]:
    terms = listing.terms
    assert terms, "finalise has filled them in"
    return {
        "sku": sku,
        "marketplaceId": terms.marketplace,
        "format": "FIXED_PRICE",
        "listingDuration": "GTC",
        "availableQuantity": listing.quantity,
        "categoryId": listing.category,
        "merchantLocationKey": terms.location,
        "pricingSummary": {"price": {"value": str(listing.price), "currency": listing.currency}},
        "listingPolicies": {
            "fulfillmentPolicyId": terms.fulfillment_policy,
            "paymentPolicyId": terms.payment_policy,
            "returnPolicyId": terms.return_policy,
        },
        # Otherwise eBay adds details from its catalogue that nobody approved.
        "includeCatalogProductDetails": False,
    }


@dataclass(frozen=True)
class Category:
    id: str
    name: str
    specifics: dict[str, list[str]]
    """The required item specifics, each with a few example values."""
    conditions: dict[str, str]
    """The names of those allowed, by id. Empty if the category has no rule."""

    def grade(self, condition: Condition) -> tuple[str, str]:
        """Returns the condition's API value and its display name."""
        grades, words = GRADES[condition], condition.replace("_", " ")
        if not self.conditions:
            return list(grades.values())[-1], words
        if number := next((number for number in grades if number in self.conditions), None):
            return grades[number], self.conditions[number]
        allowed = series(list(self.conditions.values()))
        raise ToolError(say("no_such_condition", condition=words, category=self.name, allowed=allowed))


def category_for(ebay: Ebay, title: str, wanted: str | None) -> Category:
    """`wanted` is a category's number, or words to find one by."""
    try:
        return _category(ebay, wanted if wanted and wanted.isdecimal() else _suggested(ebay, wanted or title))
    except (LookupError, TypeError, AttributeError):
        raise ToolError(say("broken"), "connection") from None


@lru_cache(maxsize=16)
def _tree(ebay: Ebay) -> str:
    found = ebay.request(
        "GET", f"{TAXONOMY}/get_default_category_tree_id?marketplace_id={ebay.marketplace}", as_seller=False
    )
    return f"{TAXONOMY}/category_tree/{found['categoryTreeId']}"


@lru_cache(maxsize=128)
def _suggested(ebay: Ebay, words: str) -> str:
    found = ebay.request("GET", f"{_tree(ebay)}/get_category_suggestions?{urlencode({'q': words})}", as_seller=False)
    if not found.get("categorySuggestions"):
        raise ToolError(say("no_category", words=words), "not_found")
    return shorten(found["categorySuggestions"][0]["category"]["categoryId"])


@lru_cache(maxsize=128)
def _category(ebay: Ebay, number: str) -> Category:
    which = urlencode({"category_id": number})
    node = ebay.request("GET", f"{_tree(ebay)}/get_category_subtree?{which}", as_seller=False)["categorySubtreeNode"]
    name = shorten(node["category"]["categoryName"])
    if not node.get("leafCategoryTreeNode"):
        raise ToolError(say("not_a_leaf", name=name))
    aspects = ebay.request("GET", f"{_tree(ebay)}/get_item_aspects_for_category?{which}", as_seller=False)
    specifics = {
        shorten(aspect["localizedAspectName"]): [
            shorten(value["localizedValue"]) for value in aspect.get("aspectValues", [])[:MAX_EXAMPLES]
        ]
        for aspect in aspects.get("aspects", [])
        if aspect["aspectConstraint"].get("aspectRequired")
    }
    return Category(number, name, specifics, _conditions(ebay, number))


def _conditions(ebay: Ebay, number: str) -> dict[str, str]:
    which = urlencode({"filter": f"categoryIds:{{{number}}}"})
    path = f"/sell/metadata/v1/marketplace/{ebay.marketplace}/get_item_condition_policies?{which}"
    return {
        condition["conditionId"]: shorten(condition["conditionDescription"])
        for policy in ebay.request("GET", path, as_seller=False).get("itemConditionPolicies", [])
        for condition in policy.get("itemConditions", [])
    }
