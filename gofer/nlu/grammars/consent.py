"""The closed grammar of consent: phrases of agreement and politeness, which must account for a whole reply.

No phrase holds a refusal, a condition, a change, a question or a time other than the card's own, so a reply that has
one cannot be parsed.
"""

import re
from dataclasses import dataclass

from rapidfuzz.distance import OSA

MOST_WORDS = 40
LONGEST_PHRASE = 12

_PLAIN_YES = r"(?:y|ye+s+|yest|yea+h?|ye|yeh|yh|ya+|yah|ye+p+|yu+p+|aye|yessir)"
_YES = (
    rf"{_PLAIN_YES}|sure(?: thing|ly)?|for sure|absolutely|definitely"
    r"|certainly|of course|affirmative|confirmed|approved|agreed|lgtm|👍|✅|✔|☑|👌"
)
_FEELING = r"(?:lol|ha|haha|hehe|ugh|sigh|phew|god|sadly|unfortunately|regrettably|afraid so)"
_VERY = (
    r"(?:(?:all|just|very|really|so|pretty|quite|totally|absolutely|exactly|perfectly|completely|indeed|definitely"
    r"|certainly|precisely|finally|sure|most|100 %) )*"
)
_GOOD = (
    r"(?:ok|okay|fine|good|great|perfect|right|alright|cool|nice|excellent|wonderful|awesome|amazing|fantastic|super"
    r"|terrific|ideal|lovely|beautiful|brilliant|splendid|flawless|sweet|spot on|on point|accurate|exact|acceptable"
    r"|suitable|confirmed|approved|in order|valid|delightful|marvell?ous|superb|fabulous|grand|neat|rad|spotless"
    r"|impeccable|satisfactory|agreeable)"
)
_RIGHT = rf"(?:just about |about )?{_VERY}(?:{_GOOD}|correct|correctly|true|well|helpful)"
_DETAILS = r"(?:(?:all|every) (?:of )?)?(?:(?:the|those|these|that|this|your) )?(?:details?|information|info)"
_THIS = (
    r"(?:(?:all (?:of )?)?(?:it|that|this|those|they)(?: all)?|(?:this|that) one|(?:the|your) (?:plan|recap|summary)"
    r"|(?:the|that|this) (?:mail|email)"
    rf"|(?:all|everything|what|{_DETAILS}) you (?:have|(?:just )?said|wrote)|all|everything|{_DETAILS})"
)
_BE = r"(?:is|are|was|(?:would|will|should) be)"
_IS = rf"(?:{_THIS} {_BE}|(?:all of )?(?:thats|its|theyre|everythings)(?: {_BE}| be)?|(?:thatd|thatll|itll) be)"
_SEEMS = rf"(?:{_IS}|(?:{_THIS} |thats )?(?:sounds?|looks?|seems?|reads)(?: to be| like(?: {_IS})?)?)"
_FOR_ME = r"(?: (?:to|for|with|by) (?:me|us))?(?: too| as well)?(?: to (?:proceed|go|book)(?: further)?)?"
_WANT = r"(?:want|wanted|would like|like|love|would love)"
_WISHED = (
    r"(?:what|as|the one|the exact thing) (?:i|we|id|ive|im|i am|i was) (?:just |really )?"
    rf"(?:(?:{_WANT}|need|needed)(?: you)?(?: to (?:do|hear|say))?|trying to do|(?:looking|waiting|hoping) for"
    r"|(?:said|meant|asked(?: for)?|requested|instructed|discussed|agreed|had in mind)(?: earlier)?)"
)
_WHAT = (
    r"(?:it|that|this|them|em|those|these|both|them (?:all|both)|all of them|the same|(?:the|that|this|those|my) "
    r"(?:one|mail|email|message|text|reply|invites?|invitations?|request|booking|reservation|appointment|order|purchase"
    r"|transfer|transaction|tickets?|table|car|cab|rental|song|music|movie|process|procedure)(?: process)?|reservation)"
)
_LET = rf"(?:(?:you (?:can|may)(?: now)?|just|lets|go ahead and|go on and|(?:i|id) {_WANT} (?:you )?to) )?"


def _any_of(*phrases: str) -> re.Pattern[str]:
    return re.compile("|".join(f"(?:{phrase})" for phrase in phrases))


_AGREEMENT = _any_of(
    rf"(?:oh |ah |hell )?(?:{_YES})|good to go|green light|off it goes",
    rf"{_FEELING} (?:, )?{_PLAIN_YES}|{_PLAIN_YES} (?:, )?(?:{_FEELING}|do|you (?:can|may))",
    r"m+ ?-? ?hm+|uh (?:- )?huh|righto|gladly|with pleasure",
    r"k+|okey|okie|okey dokey|indeed|exactly(?: that)?|precisely|deal|why not|by all means|right on|please",
    rf"{_VERY}(?:{_GOOD}|correct){_FOR_ME}",
    rf"(?:i (?:think|believe) )?(?:{_SEEMS}|that|this|everything) {_RIGHT}{_FOR_ME}",
    rf"{_SEEMS} {_VERY}(?:an?|the|my) (?:{_GOOD} |initial |original )?"
    rf"(?:plan|idea|choice|deal|go|winner|one|ticket|request|order|wish){_FOR_ME}",
    rf"(?:good|great) (?:plan|idea)|(?:{_SEEMS}|that|exactly) {_VERY}{_WISHED}",
    rf"(?:i think )?(?:thats|(?:that|this) {_BE}) {_VERY}(?:it|the {_GOOD} {_DETAILS}){_FOR_ME}",
    rf"(?:(?:{_THIS} )?(?:works|checks out|makes sense)|{_THIS} (?:suits|fits|(?:will|would) suit)"
    r"(?: me|(?: into)? my schedule)?"
    rf"|(?:(?:{_SEEMS} )?{_THIS}(?: will| would| should| is)?|thatll|thatd|thats|its) works?)"
    rf"(?: out)?(?: {_VERY}(?:well|fine|great|better|perfectly|nicely))?{_FOR_ME}",
    r"(?:(?:that|this) (?:will|would|should)|thatll) do(?: it| nicely)?",
    rf"(?:you|youve|you have) {_VERY}(?:got|gotten|nailed) {_THIS}(?: {_RIGHT}| perfectly)?|nailed it|you bet(?:cha)?",
    rf"you have {_THIS} (?:{_RIGHT}|exactly|perfectly)|(?:youre|you are) (?:absolutely )?(?:right|correct)",
    rf"(?:i am|im) {_VERY}(?:sure|certain|(?:fine|ok|okay|good|happy|down) with (?:it|that|this){_FOR_ME})|i sure do",
    rf"(?:i|id) {_WANT} (?:to do )?(?:it|that|this)(?: very much)?|permission granted|you have my permission",
)
_GO_AHEAD = _any_of(
    rf"{_LET}(?:go for it|carry on|fire away|do (?:{_WHAT}|so)|make it (?:so|happen)|ship it)|please do",
    r"do the needful|off you go",
    rf"(?:to )?{_LET}(?:go (?:right )?ahead|go on|go|proceed|continue)(?: further)?"
    rf"(?: with (?:{_WHAT}|booking))?",
    rf"(?:i (?:can |do )?|{_LET})(?:confirm|confirmed|confirming|approve|agree|accept)"
    rf"(?:(?: of| with| to)? (?:{_WHAT}|{_THIS}))?",
)
_RESTATEMENT = _any_of(
    rf"{_LET}(?:(?:book|reserve|buy|purchase|make|place|complete|start|play|add|try|get(?: me)?) {_WHAT}(?: for me)?"
    r"|book|reserve|buy|play|set it up)",
    rf"(?:is|would be) {_RIGHT}{_FOR_ME}|{_IS} (?:better|all|everything)(?: i (?:want|need|needed))?",
    rf"i {_VERY}(?:do|would|am|can|want to|need (?:it|that))|you (?:sure|certainly) do",
    rf"(?:{_SEEMS} )?(?:much )?better|(?:to )?(?:that|this)(?: one)?",
    r"(?:i am|im) ready|(?:it|that) (?:sure )?(?:is|does)",
)
"""What may go with an agreement, and is none by itself."""
_POLITENESS = _any_of(
    r"(?:(?:many )?thanks|thank (?:you|u))(?: a (?:lot|bunch|ton)| (?:so|very) much)?"
    r"(?: for (?:this|that|(?:your?|the)(?: kind)? help))?",
    r"please|pls|plz|kindly|thx|ty|ta|cheers|um|well|and|now|then|finally|got it|all set|(?:i )?cant wait",
    r"no (?:problems?|changes|issues)(?: here)?|(?:i am|im) (?:so |really )?(?:excited|looking forward to it)",
    r"(?:right|straight) away|as (?:is|it is|drafted|written)|dear|sir|maam|mate|man|my friend|gofer",
    r"[,.!;–—🙏🙂😊-]",
)
_FALSE_FRIENDS = _any_of(
    r"\b(?:please|pls|plz|and|now|then) correct\b|(?:^|[^\w ] )correct (?:please|pls|plz|it\b|th(?:at|is|e)\b(?! is))",
    r"\byeah? (?:, )?right\W*$|\byeah? right\b|^right\W*$",
    r"^(?:thanks|thank you) (?:\W )?(?:thats |its )?(?:all good|fine|ok|okay)\W*$",
    r"(?<!that )(?<!this )\b(?:is|are|was) (?:it|that|this|they|everything|all)\b(?<!info is all)(?<!it is all)",
)
"""Phrases of agreement that together make an order to correct, a sarcasm, a polite refusal or a question."""
_AMBIGUOUS_VERBS = ("cancel", "forget")
"""Said at a request to cancel or to forget something, these may as well be meant for the request."""
_SENDING = (
    rf"send(?: {_WHAT})?(?: (?:off|out|over|through|away|along))?|(?:good|ok|okay|fine) to send"
    rf"|fire {_WHAT} off|get {_WHAT} sent|(?:out|away) it goes"
)
_REMOVING = rf"(?:delete|remove|erase)(?: {_WHAT})?|take {_WHAT} (?:off|out)"
_DISCARDING = rf"(?:bin|ditch|trash|chuck|wipe|clear)(?: {_WHAT})?|get rid(?: of {_WHAT})?"
_SAVING = rf"(?:save|book|schedule|add)(?: {_WHAT})?|(?:book|put) {_WHAT} in"
_SAME_DEED = {
    **dict.fromkeys(("send", "reply", "forward", "post"), _SENDING),
    **dict.fromkeys(("delete", "remove", "cancel", "forget", "erase", "withdraw", "throw"), _REMOVING),
    "put": _SAVING,
    "change": rf"(?:save|update)(?: {_WHAT})?",
    "call": r"dial|(?:make|place) the call",
    "mark": rf"(?:tick|check|cross) {_WHAT} off",
}
"""Other words for what a request would do, by the first word of its card."""


@dataclass(frozen=True)
class Card:
    """What the request on show would do. An agreement may say that again."""

    verb: str = ""
    things: int = 1
    people: int = 0
    """How many addresses it shows."""
    occurrence: frozenset[str] = frozenset()
    """The words for its day, if it is about one occurrence of a series."""

    @property
    def orders(self) -> str:
        """Orders to do just that."""
        own = "(?!)" if not self.verb or self.verb in _AMBIGUOUS_VERBS else re.escape(self.verb)
        orders = [rf"{own}(?: {_WHAT})?(?: (?:off|out|over|on|through|away|already|for me))?|hit {own}"]
        orders += [_SAME_DEED.get(self.verb, "(?!)"), *([_SENDING] if self._tells_guests else [])]
        return f"{_LET}(?:{'|'.join(orders)})"

    @property
    def echoes(self) -> str:
        """What says it again after a plain yes, and by itself could mean something else."""
        them = "(?:them|him|her)" if self.people <= 1 else "them"
        days = "".join(f"|{re.escape(word)}s?" for word in sorted(self.occurrence))
        one = rf"(?:(?:that|this|the) (?:one|once|day|date|time){days})"
        echoes = {
            _DISCARDING: _SAME_DEED.get(self.verb) == _REMOVING,
            rf"(?:invite|tell|notify) {them}|let {them} know|send {them} (?:the|an) invite": self._tells_guests,
            "cancel(?: it| them)?": self.verb == "cancel",
            rf"(?:call|ring) {them}": self.verb == "call",
            r"all(?: of)?(?: (?:it|them|em))?|the (?:whole )?lot": self.things > 1,
            r"both(?: of them)?": self.things == 2,
            rf"(?:just|only) {one}|{one} only": bool(self.occurrence),
        }
        echo = "|".join(phrase for phrase, holds in echoes.items() if holds) or "(?!)"
        return rf"{_PLAIN_YES} (?:[,.] )?(?:please )?(?:{echo})|(?:{echo}) (?:, )?{_PLAIN_YES}"

    @property
    def _tells_guests(self) -> bool:
        return bool(self.people) and self.verb in ("put", "change", "cancel")


_TOKEN = re.compile(r"\w+|\.{2,}|\S")
_UNSPOKEN = dict.fromkeys([*map(ord, "'’\ufe0f"), *range(0x1F3FB, 0x1F400)])
"""Apostrophes, and what only chooses an emoji's look."""
_OFTEN_MISTYPED = ("correct", "perfect", "proceed", "confirm", "please", "details", "thats")

_ADDITION = re.compile(r"\b(?:oh )?(?:and(?: then| also)?|also|plus)\b")
_DEPENDENCE = re.compile(
    r"\b(?:it|that|this(?! (?:morning|afternoon|evening|week|weekend|month))|them|first|before|after|afterwards|then"
    r"|until|till|once|when|if|unless|but|instead|rather|only|wait|later|not?|dont|send|sending|sent|draft"
    r"|the (?:mail|email|message|text))\b"
)
_RETRACTING = frozenset({"meant", "mean", "said", "sorry", "not", "no", "wait", "oops", "wrong", "mistake", "typo"})
_RECIPIENT = re.compile(r"\b(?:her|him|she|he|they)\b")


def agrees(reply: str, card: Card | str = "") -> bool:
    """Whether the reply is agreement, and nothing else. A card of which only the verb is known may be given as that."""
    words = [_as_meant(word) for word in _words(reply)[: MOST_WORDS + 1]]
    if len(words) > MOST_WORDS or _FALSE_FRIENDS.search(" ".join(words)):
        return False
    card = Card(card) if isinstance(card, str) else card
    own_order = _any_of(card.orders, card.echoes)
    # Each way to read the opening words: how many, whether they agree, and whether the last phrase ends in a verb
    # or its object, whose meaning an adjective would change ("make it" and "make it nice").
    readings = {(0, False, False)}
    for start in range(len(words)):
        before = [(agreed, is_open) for length, agreed, is_open in readings if length == start]
        for end in range(start + 1, min(start + LONGEST_PHRASE, len(words)) + 1) if before else ():
            phrase = " ".join(words[start:end])
            for agreed, is_open in before:
                if _POLITENESS.fullmatch(phrase):
                    readings.add((end, agreed, False))
                if _AGREEMENT.fullmatch(phrase) and (not is_open or re.fullmatch(_YES, phrase)):
                    readings.add((end, True, False))
                if (_GO_AHEAD.fullmatch(phrase) or own_order.fullmatch(phrase)) and not is_open:
                    readings.add((end, True, phrase != "go ahead"))
                if _RESTATEMENT.fullmatch(phrase) and not is_open:
                    readings.add((end, agreed, True))
    return any(length == len(words) and agreed for length, agreed, _ in readings)


def is_addition(opening: str, rest: str, *, reaches_others: bool) -> bool:
    """Whether a request that follows an agreement leaves the agreement standing.

    It must not point back at what was agreed to, or put it in an order. With no "and" or "also" before it, an "ok" may
    merely open the sentence, and a message to someone may be meant in the place of the one on show.
    """
    request = " ".join(word for word in _words(rest) if word.isalnum())
    linked = _ADDITION.match(request)
    if _DEPENDENCE.search(request, linked.end() if linked else 0):
        return False
    is_plain = re.search(rf"(?<!\S)(?:{_YES}|go ahead|(?:do|send) it)(?!\S)", " ".join(_words(opening)))
    return bool(linked or (is_plain and not reaches_others and not _RECIPIENT.search(request)))


def adds_to_a_yes(reply: str) -> bool:
    """Whether it is an agreement, then "and" or "also", and then more."""
    link = _ADDITION.search(reply.lower())
    return bool(link and agrees(reply[: link.start()]))


def is_retraction(reply: str) -> bool:
    """Whether it has a word that takes something back, so that it corrects a mistake rather than changes a plan."""
    return not _RETRACTING.isdisjoint(_words(reply))


def _words(text: str) -> list[str]:
    return _TOKEN.findall(text.lower().translate(_UNSPOKEN))


def _as_meant(word: str) -> str:
    """One slip of the finger is forgiven, past the first letter of a long word."""
    alike = (known for known in _OFTEN_MISTYPED if len(word) > 4 and word[0] == known[0])
    return next((known for known in alike if OSA.distance(word, known) <= 1), word)
