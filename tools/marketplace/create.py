"""The tool that lists an item on eBay, and withdraws it on undo."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from gofer.actions.tool import Context, Done, Preview, Tool, ToolError, change
from gofer.catalogue import series
from gofer.dialogue.draft import Draft, Found, Lookup
from gofer.dialogue.entities import Entity, Reference, with_role
from gofer.dialogue.focus import Focus, Item
from gofer.dialogue.handler import Act, Need
from gofer.nlu.grammars.dates import Present
from gofer.schemas import AuditEntry
from tools.marketplace import sell_api
from tools.marketplace.ebay import Ebay, say, site_of
from tools.marketplace.listing import Listing, Published, Terms
from tools.marketplace.sell_api import Category, category_for

REQUIRED = "required_specifics"
"""The draft key that holds the item specifics which the category requires. It is not an argument."""


class CreateListing(Tool[Listing, Published]):
    """List something for sale on eBay, at a fixed price."""

    name = "marketplace.create_listing"
    purpose = say("purpose")
    input = Listing
    editable = (
        "title", "price", "currency", "condition", "quantity", "description", "category", "image_urls", "weight", "size"
    )  # fmt: skip
    output = Published
    category = "external"
    risk = "high"
    needs = (
        "ebay_client_id",
        "ebay_client_secret",
        "ebay_refresh_token",
        "ebay_location_key",
        "ebay_fulfillment_policy",
        "ebay_payment_policy",
        "ebay_return_policy",
    )
    reversible = True
    final = True
    extra_roles = ("title",)

    def draft(self, args: Mapping[str, Any]) -> Draft:
        draft = super().draft(args)
        _look_up_specifics(draft)
        return draft

    def fill(self, draft: Draft, entities: Sequence[Entity], present: Present) -> None:
        before = _title_and_category(draft)
        entities = [one.model_copy(update={"role": "goods"}) if one.role == "title" else one for one in entities]
        super().fill(draft, entities, present)
        if len(photos := with_role(entities, "url")) > 1:
            draft.put("image_urls", [url for one in photos for url in self.slots["image_urls"].read(one, present)])
        for entity in with_role(entities, "specifics"):
            pairs = re.findall(r"(?<![^:,;])([^:,;]+):([^,;]+)", entity.text)
            pairs = pairs or [(_next_missing_specific(draft), entity.text)]
            told = {name.strip(): value.strip() for name, value in pairs if name}
            draft.put("specifics", draft.values.get("specifics", {}) | told)
        if _title_and_category(draft) != before:
            _look_up_specifics(draft)

    def find(self, lookup: Lookup, draft: Draft, focus: Focus, context: Context) -> Found:
        """The specifics to ask for, each labelled with its question."""
        if self.lacks(context.settings):
            return Found(together=True)
        try:
            category = category_for(Ebay.of(context.settings), *_title_and_category(draft))
        except ToolError:  # the gate will meet the same error, and record it
            return Found(together=True)
        items = [Item(kind="specific", id=name, label=_question(name, category)) for name in category.specifics]
        return Found(items=items, together=True)

    def proceed(self, draft: Draft) -> Need | Act:
        args = {name: value for name, value in draft.values.items() if name != REQUIRED}
        move = super().proceed(draft.model_copy(update={"values": args}))
        if isinstance(move, Act) and (name := _next_missing_specific(draft)):
            return Need("specifics", draft.labels[name])
        return move

    def finalise(self, args: Listing, context: Context) -> Listing:
        terms = Terms.of(context.settings)
        site = site_of(terms.marketplace)
        if args.terms and args.terms != terms:
            raise ToolError(say("other_terms"), "conflict")
        if args.currency and args.currency.upper() not in (site.currency, site.sign):
            raise ToolError(say("other_currency", site=terms.marketplace, currency=site.currency, said=args.currency))
        category = _category(args, context)
        category.grade(args.condition)
        if missing := _missing(category.specifics, args.specifics):
            raise ToolError(say("missing_specifics", category=category.name, names=series(missing)), field="specifics")
        spellings = {name.casefold(): name for name in category.specifics}
        specifics = {spellings.get(name.casefold(), name): value for name, value in args.specifics.items()}
        return args.model_copy(
            update={"category": category.id, "currency": site.currency, "specifics": specifics, "terms": terms}
        )

    def preview(self, args: Listing, context: Context) -> Preview:
        category, terms = _category(args, context), Terms.of(context.settings)
        parcel = [measure for measure in (args.weight, args.size) if measure]
        summary = say(
            "preview",
            **args.model_dump(include={"title", "price", "currency", "quantity"}),
            place=terms.place,
            condition=category.grade(args.condition)[1],
            category=category.name,
            category_id=category.id,
            specifics="".join(f"{name}: {value}\n" for name, value in args.specifics.items()),
            parcel=say("parcel", parcel=", ".join(parcel)) if parcel else "",
            images=" ".join(args.image_urls),
            terms=terms,
            cost=say(f"cost_{terms.environment}"),
            description=args.description or args.title,
        )
        return Preview(summary, reaches_others=True)

    def run(self, args: Listing, context: Context) -> Done[Published]:
        grade, _ = _category(args, context).grade(args.condition)
        published = sell_api.publish(Ebay.of(context.settings), args, grade)
        return Done(published, [change("listing", published.listing_id, None, published)])

    def report(self, args: Listing, output: Published, context: Context) -> str:
        place = (args.terms or Terms.of(context.settings)).place
        return say("listed", title=args.title, place=place, price=args.price, currency=args.currency, url=output.url)

    def preview_undo(self, entry: AuditEntry, context: Context) -> Preview:
        terms, settings = Terms.model_validate(entry.input["terms"]), context.settings
        if self.lacks(settings) or terms.environment != settings.ebay_environment:
            raise ToolError(say("other_account", place=terms.place), "not_set_up")
        url = Published.model_validate(entry.output).url
        return Preview(say("preview_undo", title=entry.input["title"], url=url), reaches_others=True)

    def undo(self, entry: AuditEntry, context: Context) -> str:
        ebay, published = Ebay.of(context.settings), Published.model_validate(entry.output)
        if not sell_api.withdraw(ebay, published.offer_id, published.sku):
            return say("already_ended", title=entry.input["title"])
        left = [] if sell_api.discard(ebay, published.sku) else [say("left_over", sku=published.sku)]
        return " ".join([say("withdrawn", title=entry.input["title"]), *left])


def _category(args: Listing, context: Context) -> Category:
    return category_for(Ebay.of(context.settings), args.title, args.category)


def _title_and_category(draft: Draft) -> tuple[str, str | None]:
    return draft.values.get("title", ""), str(draft.values.get("category") or "") or None


def _look_up_specifics(draft: Draft) -> None:
    """Adds a lookup of the required specifics, since the dialogue engine makes no requests itself."""
    draft.clear(REQUIRED)
    if any(_title_and_category(draft)):
        draft.lookups.append(Lookup(slot=REQUIRED, reference=Reference()))


def _next_missing_specific(draft: Draft) -> str | None:
    return next(iter(_missing(draft.values.get(REQUIRED, []), draft.values.get("specifics", {}))), None)


def _missing(required: Iterable[str], given: Iterable[str]) -> list[str]:
    told = {name.casefold() for name in given}
    return [name for name in required if name.casefold() not in told]


def _question(name: str, category: Category) -> str:
    values = category.specifics[name]
    return say("ask_specific", name=name, examples=say("examples", values=", ".join(values)) if values else "")
