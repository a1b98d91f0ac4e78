"""Parses facts and questions for memory. A fact has a subject, an aspect and a value."""

import re
from contextlib import suppress
from datetime import date, timedelta
from typing import Literal

from gofer.dates.formatting import MONTHS, spell_date
from gofer.dates.when import Present, Unreadable
from gofer.dialogue.entities import MemoryQuery, Statement
from gofer.matching import STOP_WORDS, plain_words, reworded
from gofer.memory import terms
from gofer.memory.terms import content_words, stem, stems
from gofer.nlu.grammars import deeds, syntax
from gofer.nlu.grammars.dates.past import read_past
from gofer.nlu.grammars.dates.phrase import read, read_length

LONGEST = 300
"""The longest text that is parsed as one fact."""

ASKING = frozenset(
    stems("""remember recall remind know tell told say said mention forget forgot idea memory memories fact keep leave
    put hide store find get go take use have name call kind sort type long much many usually normally currently current
    new ever exactly thing things stuff time day place located everything hey ok okay thanks cant need last now still
    already quick pls u got due whered whod whatd doesnt didnt note""")
)
"""A question needs none of these in its answer."""
ATTRIBUTES = frozenset(
    stems("""code number password passcode pin combination name size type colour favourite address birthday anniversary
    id reference plate spot order preference email phone age rent salary seat username login""")
)
"""A thing has one of each, so any newer value replaces the older."""
SEVERAL = frozenset(
    stems("""sister brother sibling friend colleague coworker cousin aunt uncle son daughter child kid neighbour niece
    nephew grandmother grandfather grandma grandpa parent client customer student teammate classmate roommate flatmate
    housemate employee mate hobby""")
)
"""One can have several of each."""
RELATIVES = frozenset(
    stems("""mother father wife husband partner girlfriend boyfriend sister brother son daughter aunt uncle niece nephew
    cousin grandmother grandfather grandma grandpa boss friend colleague neighbour""")
)
"""These are near one another in meaning, and never stand for one another."""
FIGURES = frozenset(stems("code number password passcode pin combination size cost price money temperature"))
VEHICLES = frozenset(stems("car van truck ute motorbike"))
"""What "I parked" may be about."""

PLACE = (
    r"(?:in|into|on|at|under|underneath|behind|inside|next to|near|by|beside|above|below|outside|opposite|with|between"
    r"|beneath|round|around|across|upstairs|downstairs|out front|out back)\b"
)
TIME = re.compile(
    r"(?i)\b(?:(?:mon|tues|wednes|thurs|fri|satur|sun)days?|january|february|march|april|may|june|july|august|september"
    r"|october|november|december|jan|feb|aug|sept?|oct|nov|dec|today|tomorrow|noon|midnight|weekends?|mornings?|evenings?"
    r"|(?:19|20)\d\d|\d+[:/]\d+|\d+ ?[ap]m|at \d\d?|the \d+(?:st|nd|rd|th)$)\b"
)
_LENGTH = r"[\w .-]*?(?:\b|\d)(?:minutes?|mins?|hours?|hrs?)\b(?: and a half| \d+ min\w*)?"
_MOVES = (
    r"(?:(?:has |have )?(?:gone|went|goes|going|come|came|is|are|put (?:\w+ ){0,3}?) ?(?:up|down)"
    r"|changed|switched|swapped|moved|raised|increased|rose|risen|dropped|lowered|reduced|upped)\b(?=.* to\b)"
)
_CHANGED = re.compile(
    rf"(?i)\b(?:now|nowadays|these days|any ?more|no longer|instead|changed(?! (?:the|my|our)\b)|again|new|{_MOVES})\b"
)
_ADDS = re.compile(r"(?i)\b(?:too|also|as well|another)\b")
_PADDING = re.compile(
    r"(?i)\b(?:from now on|now|nowadays|these days|any ?more|instead|usually|normally|generally|typically|always"
    r"|actually|currently|really|just|by default|(?<=my )new|(?<=the )new|(?<='s )new|^new|again$)\b,? ?"
)
_NEGATION = re.compile(
    r"(?i)\b(?:(?:do|does) not|(?:do|does)n'?t|no longer|not|never|(?:have |has )?(?:(?:given|gave) up|gone off|stopped"
    r"|quit)(?: being)?) |(?<=is)n'?t\b|(?<=are)n'?t\b"
)
_BE = r"(?:is|are|r|am|was|were|has changed to|changed to|should be|will be)"
_LAST = rf"(?:lasts?|takes?|runs?|{_BE})(?: for| about)?"
_I = r"(?:(?:I|we) )?(?:have |am |are )?"
_KEEP = r"(?:keep|put|left|hid|hidden|stored?|moved|stashed|stuck|hung|locked|chained|parked)"
_THING = r"(?P<subject>(?:my|the|our|\w+'s) .+?)"
_LIVE_IN = r"(?:lives? in|(?:am|is|are) (?:living|based) in|(?:have |has )?moved to)"
_WHO = r"(?!(?:I|we)\b)\S+(?: \S+)?"
_SHAPES = [
    (aspect, re.compile(pattern, re.I))
    for aspect, pattern in [
        ("length", rf"(?:my|the) (?:usual |default )?(?P<subject>.+?) (?:length|duration) {_BE} (?P<value>{_LENGTH})"),
        ("length", rf"I (?:like|prefer|want|keep) (?P<subject>.+?) to (?:be |last )?(?P<value>{_LENGTH})(?: long)?"),
        ("length", rf"I (?:like|prefer|want) (?P<value>{_LENGTH}) (?P<subject>\w+s)"),
        ("length", rf"(?P<subject>.+?) (?:should )?{_LAST} (?P<value>{_LENGTH})(?: long| each| unless .+)?"),
        ("place", rf"{_I}{_KEEP} {_THING}(?: back| up| over)? (?P<value>(?:{PLACE}|to\b) ?[^\d ].*)"),
        ("place", rf"{_I}parked (?:(?P<subject>(?:my|the|our) \w+) )?(?P<value>.+)"),
        ("place", r"(?P<subject>.+?)(?:'s| is| are)? parked (?P<value>.+)"),
        ("loan", rf"{_I}(?:lent|loaned|gave|returned) {_THING}(?: back)? (?P<value>to .+)"),
        ("loan", rf"{_I}(?:lent|loaned) (?P<value>{_WHO}) {_THING}"),
        ("loan", rf"{_I}(?:got|borrowed) (?P<subject>.+?) (?P<value>(?:back )?(?:from|off) .+|back)"),
        ("loan", rf"(?P<value>{_WHO}(?: has|'s)? (?:borrowed|returned|(?:gave|given|brought) back)) {_THING}"),
        ("loan", rf"(?P<value>{_WHO}(?: has|'s)? (?:gave|given|brought)) {_THING} back"),
        ("loan", rf"(?P<value>{_WHO}(?: has| have| has got|'s got)) (?P<subject>(?:my|our|the) .+?)"),
        ("home", rf"(?P<subject>.+?) {_LIVE_IN} (?P<value>(?!the |my |\d).+|.+ (?:street|road|st|rd|avenue|lane))"),
        ("place", rf"(?!I |we )(?P<subject>.+?) (?:lives?|went|(?:has )?moved) (?P<value>(?:{PLACE}|to) the .+)"),
        ("job", r"(?P<subject>.+?) works? (?:at|for) (?P<value>.+)"),
        ("", rf"(?P<subject>.+?) {_BE} (?P<value>.+)"),
        ("taste", r"(?P<subject>.+?) (?:likes?|loves?|enjoys?|hates?|dislikes?|can't stand) (?P<value>.+)"),
        ("choice", r"(?P<subject>.+?) prefers? (?P<value>.+)"),
        ("", r"(?P<subject>.+?) (?P<verb>(?:open|close|start|end|expire|cost|weigh|drive)s?) (?P<value>.+)"),
        ("", rf"(?P<subject>(?:(?:my|the|our) )?(?!(?:I|we)\b)(?:\w+ )?\w+?(?:'s)?)(?: back)? (?P<value>{PLACE} .+)"),
    ]
]
_LEAD = re.compile(
    rf"(?i)(?:(?:my|the|our) )?(?:I\b|we\b|[^\W\d][\w'-]*(?: (?!{_BE}\b|{PLACE}|"
    r"(?:\w+n't|can|cant|\w+(?:[^s']s|ed)|an?|the|my|for|to)\b)"
    r"[^\W\d][\w'-]*)*)"
)
"""The words before the verb."""
_FIGURE = re.compile(r"[$€£]?\b\w*\d\w*(?:(?:[.,:/-]| (?=\d))\w*\d\w*)*")
"""A number, a dose or a code, also in groups: "12.5mg", "A7", "555 0142"."""
_AMOUNT = re.compile(r"\d+(?:[.,]\d+)*")
_PHRASE = re.compile(
    r"(?i)(\b(?:do|does|did|will) )?(?:\b(?:my|our|the) |\b\w+['’]s (?!(?:my|our|the|got) ))([\w '’-]{1,80}?)"
    r"(?=\b(?:is|are|was|for|of|to|at|in|on|from|with|about|i|we|and|or|if)\b|[^\w '’-]|$)"
)
"""The words that name a thing: "my locker code"."""
_KIND = re.compile(r"(?i)\b(?:what|which) (?:(?:kind|sort|type) of )?(\w+)")
_OWNER = re.compile(r"\b(\w+)['’]s\b")
_NAME = re.compile(r"(?<=\w )[A-Z][a-z]+\b(?!-)|\d+")
_ONLY_ITS_KEEPER = re.compile(r"(?i)\bwhere \w+ (?:i|we) \w+ (?=(?:the|his|her|their) )")
"""In "where did I put his pass", the pass need not be the user's."""
_FIRST_PERSON = re.compile(r"(?i)\b(?:i|i'?m|i'?ve|my|we|our)\b")
_THIRD_PERSON = re.compile(r"(?i)\b(?:s?he|him|his|her)\b")
_WH_CLAUSE = re.compile(r"(?i)\b(?:what|which|who|whose|when|where|why|how)s?\b[^,;.!?]*")
_WHERE = re.compile(r"(?i)\bwhere")
_WHEN = re.compile(r"(?i)\bwhen|\bwhat time")
_KINDS_OF_ANSWER = {
    _WHERE: re.compile(
        rf"(?i)\b(?:{PLACE}(?! {TIME.pattern[4:]})|(?:from|to|address|spot|parked|level|floor|bay|row|room|seat"
        r"|borrowed|lent|ha(?:s|ve) (?:my|our))\b)"
    ),
    _WHEN: re.compile(rf"{TIME.pattern}|\d|\b(?:every|after|before|night|week|month|\w+ly)\b"),
}
ABOUT_THE_PAST = re.compile(r"(?i)\b(?:did|was|were|last|ago|yesterday|have I|have you)\b")
_HABIT = re.compile(r"(?i)^(?:to|when|whenever|if|before)\b|\b(?:always|never|usually|should|prefers?|by default)\b")

_WEEKDAY = r"(?:mon|tues|wednes|thurs|fri|satur|sun)day"
_PART = r"morning|afternoon|evening|night"
_RELATIVE = re.compile(
    rf"(?i)(?P<bound>\b(?:from|since|until|till|by|of|for|before|after|is|was|to|as on) )?\b(?P<phrase>(?:(?:the )?day "
    rf"(?:before|after) )?(?:today|yesterday|tomorrow)(?: (?:{_PART}))?|tonight|last night|this (?:{_PART})"
    rf"|(?:last|next|this) {_WEEKDAY}|(?P<weekday>on {_WEEKDAY})|(?:\d+|an?|two|three|four|five) (?:day|week)s? ago"
    r"|(?P<period>(?:last|next|this) (?:week|month|year)))\b(?!['’-]| of\b)"
)
_PINNED = re.compile(
    rf" ?\b(?:on (?:the (?:{_PART}) of )?)?(?P<day>\d\d?) (?P<month>{'|'.join(MONTHS)}) (?P<year>\d{{4}})\b"
)

_SECOND_PERSON_FORMS = {
    "i am": "you are", "i was": "you were", "i'm": "you're", "im": "you're", "i've": "you've", "ive": "you've",
    "i'll": "you'll", "i'd": "you'd", "i": "you", "me": "you", "my": "your", "mine": "yours", "myself": "yourself",
    "we": "you", "we're": "you're", "our": "your", "ours": "yours",
}  # fmt: skip
_FIRST_PERSON_FORM = re.compile(rf"(?i)(?<!\S)(?a:{'|'.join(_SECOND_PERSON_FORMS)})(?=[.,;:!?]?(?:\s|$))")

_ORDER = re.compile(
    r"(?is).*(?:\b(?:remember|forget|noted?|mind|know|tell you|fyi|btw)\b(?: that\b| down\b)?|[,:;.!?]\s)"
)
"""All that comes before a statement, and asks for it to be kept."""
_KEEP_THIS = re.compile(r"(?is).*\b(?:remember|note)\b(?: that\b| down\b)?[\s:,–—-]*(?=[^:]*$)")
"""An order after which all is to be kept."""
_OPENING = re.compile(r"(?i)(?:\b(?:i|we|i'?m|i'?ve|my|our|the|not|never|no longer|do|does|am)\s+)+$")
_DENIAL = re.compile(r"(?i)\b(?:not|never|no longer|cannot|(?:do|does|did|ca|wo|is|are|was|have|has)n['’]?t)\b")
_REST = re.compile(r"(?i)(?:[^,;.!?\n]|[,.](?=\S)|,(?= (?:not|but|except)\b))*")
_CHAT = re.compile(
    r"(?i)(?:(?<!\s)\s+)?\b(?:(?:so |and |just so |please |can you )*(?:remember|note|you know"
    r"|keep (?:that|this|it)(?: in mind)?|do ?n['’]?o?t (?:let me )?forget)|btw|by the way|fyi|please|pls|ok|okay"
    r"|tho|though|lol|thanks|for (?:future reference|the record))\b"
)


def parse(content: str) -> Statement:
    text = " ".join(content.replace("’", "'").split()).rstrip(".!")
    changed = bool(_CHANGED.search(text))
    text = _main_sentence(text)
    pinned = _PINNED.search(text)
    text = re.sub(r"(?i)\bI'?ve\b", "I have", re.sub(r"(?i)\bI'?m\b", "I am", text))
    text = _PADDING.sub(lambda found: ", " if found.start() and "," in found[0] else "", text).strip(" ,")
    first, denials = _NEGATION.subn("", text.partition(", ")[0].strip())
    text = first if denials else text  # what follows a denial is another claim
    is_deed = not denials and deeds.is_report(text)
    undated = _PINNED.sub("", text).strip()
    subject, aspect, value = _shape(undated)
    if pinned and aspect not in ("place", "loan") and not is_deed:  # the date is the value
        subject, aspect, value = _shape(undated := text)
    mine = re.fullmatch(r"(?i)(?:my|our) ([\w -]+)", subject)
    bare_value = re.sub(rf"(?i)^(?:{PLACE} )?(?:(?:the|an?|my|our) )?", "", value) if subject else ""
    about, plain = set(stems(subject)), re.sub(rf"(?i)\b{_MOVES}", " is ", undated)
    lead = subject if aspect in ("place", "loan") else found[0] if (found := _LEAD.match(plain)) else ""
    head = "".join(content_words(re.split(rf"(?i) (?:of\b|for\b|to\b|{PLACE})", subject)[0])[-1:])
    is_a_past_figure = aspect == "is" and _AMOUNT.search(value) and ABOUT_THE_PAST.search(undated)
    return Statement(
        subject,
        aspect,
        value,
        denied=bool(denials),
        changed=changed,
        topic=terms.topic(subject, aspect) if subject else terms.topic(value, ""),
        role=mine[1].lower() if mine and aspect == "is" else None,
        owners=frozenset(_owners(subject or lead)),
        value_kind=_value_kind(value),
        bare_value=bare_value,
        has_time=bool(TIME.search(bare_value)),
        habitual=aspect == "length" or bool(_HABIT.search(content)),
        adds=bool(_ADDS.search(text)),
        is_attribute=bool(about & ATTRIBUTES),
        is_one_of_several=bool(about & SEVERAL),
        is_deed=is_deed,
        day=_day(pinned),
        lead=[] if deeds.opens_with_a_deed(lead) else content_words(lead),
        words=[word for word in dict.fromkeys(content_words(plain)) if not word[0].isdigit()],
        amounts=_AMOUNT.findall(plain),
        is_timed=bool(TIME.search(plain)),
        head=head,
        is_vehicle=stem(head) in VEHICLES,
        is_unnamed=subject == "my car" and "car" not in stems(text),
        measured=pinned[0].strip() if pinned and is_a_past_figure else "",
    )


def parse_question(question: str) -> MemoryQuery:
    asked, mark, aside = question.partition("? ")
    if not aside.endswith("?") and syntax.wh_words(asked) and set(stems(asked)) - ASKING:  # "...? They are asking"
        question = asked + mark
    names = _NAME.findall(question) + _OWNER.findall(question)
    exact = RELATIVES.union(*map(stems, names)) - {"kid", "children"}
    phrases = [(auxiliary, content_words(phrase)) for auxiliary, phrase in _PHRASE.findall(question)]
    # After an auxiliary, the last word is the verb: "does my lease end".
    named = [words[:-1] if auxiliary and len(words) > 1 else words for auxiliary, words in phrases]
    clauses = [clause for clause in _WH_CLAUSE.findall(question) if set(stems(clause)) - ASKING]
    required = [answer for asks, answer in _KINDS_OF_ANSWER.items() if asks.search(question)]
    words = content_words(question)
    return MemoryQuery(
        words=words,
        subjects=[word for word in dict.fromkeys(words) if stem(word) not in ASKING],
        exact=exact,
        naming=exact.union(stem(word) for phrase in named for word in phrase),
        phrases=named,
        asking="".join(clauses[-1:]),
        kinds=frozenset(content_words(" ".join(_KIND.findall(question)))),
        figures=frozenset(word for word in words if stem(word) in FIGURES),
        asks_where=bool(_WHERE.search(question)),
        asks_when=bool(_WHEN.search(question)),
        asks_who="who" in syntax.wh_words(question),
        is_roundabout=not syntax.is_question(question.rstrip("? ")) and len(question.split()) > 5,
        is_vague=bool({"thing", "things", "stuff"} & set(words)),
        first_person=bool(_FIRST_PERSON.search(_ONLY_ITS_KEEPER.sub("", question))),
        third_person=bool(_THIRD_PERSON.search(question)),
        about_the_past=bool(ABOUT_THE_PAST.search(question)),
        accepts=lambda content: all(answer.search(content) for answer in required),
    )


def with_dates(content: str, present: Present) -> str:
    """The text with "today", "last Monday" and the like as dates, which stay true."""
    is_past = deeds.is_report(content) or bool(re.search(r"(?i)\b(?:was|were)\b", content))

    def spelt(found: re.Match[str]) -> str:
        phrase, bound = found["phrase"], found["bound"] or ""
        if (found["weekday"] and not is_past) or re.search(
            r"(?i)\b(?:the|every|my) $", content[: found.start("phrase")]
        ):
            return found[0]
        try:
            when = (
                read_past(phrase, present) if is_past or found["period"] else read(phrase, present, looking_back=True)
            )
        except Unreadable:
            return found[0]
        if not (day := when.date):
            return found[0]
        if found["weekday"] and day == present.today - timedelta(weeks=1):
            return found[0]  # today's own name may be today or a week ago
        if found["period"]:
            periods = {"week": f"the week of {spell_date(day)}", "month": f"{MONTHS[day.month - 1]} {day.year}"}
            return f"{bound or 'in '}{periods.get(phrase.split()[-1].lower(), day.year)}"
        part = re.search(rf"(?i){_PART}", phrase)
        return f"{bound or 'on '}{f'the {part[0].lower()} of ' if part else ''}{spell_date(day)}"

    return _RELATIVE.sub(spelt, content)


def copies(content: str) -> list[str]:
    """The texts by which a fact is known elsewhere: as stored, as a reply words it, and as it may have been typed."""
    typed = max(_PINNED.sub("\n", content).split("\n"), key=len).strip(" ,")
    typed = typed if typed.count(" ") > 1 else content
    return [content, in_second_person(content), typed, *syntax.with_pronouns(typed)]


def in_second_person(content: str) -> str:
    turned = _FIRST_PERSON_FORM.sub(lambda word: _SECOND_PERSON_FORMS[word[0].lower()], content.replace("’", "'"))
    return re.sub(r"^(?:The|A|An|To)\b", lambda word: word[0].lower(), turned.rstrip("."))


def spoken(content: str) -> str | None:
    """The fact as it is said to the user. None if it has a "you" in it, as it would then be unclear who is who."""
    if re.search(r"(?i)\byour?\b", content):
        return None
    turned = in_second_person(content)
    lacks_doer = deeds.opens_with_a_deed(content) and not re.match(r"(?i)you\b", turned)
    return f"you {turned[:1].lower()}{turned[1:]}" if lacks_doer else turned


def whole(text: str, start: int, end: int) -> tuple[int, int]:
    """Widens some words of a statement to all of it: its subject, its "not", and the rest of its clause."""
    rest = found[0] if (found := _REST.match(text, end)) and text[end - 1] not in '"”' else ""
    end += len(without_chat(rest).rstrip())
    if (found := _KEEP_THIS.match(text[:start])) and _opens_a_statement(text[found.end() : start]):
        return found.end(), end
    first = found.end() if (found := _ORDER.match(text[:start])) else 0
    before = text[first:start]
    if any(map(deeds.is_past, before.split()[1:])) and parse(text[first:end]).changed:  # "the club changed the"
        return start - len(before.lstrip()), end
    if _DENIAL.search(before) or (not parse(text[start:end]).subject and parse(text[first:end]).denied):
        return start - len(before.lstrip()), end
    return (first + found.start() if (found := _OPENING.search(before)) else start), end


def without_orders(text: str, start: int, end: int) -> tuple[int, int]:
    """All of a text around these words, except what asks for it to be kept."""
    first = found.end() if (found := _KEEP_THIS.match(text[:start])) else 0
    return first, end + len(without_chat(text[end:]).rstrip(" ,;-"))


def without_chat(words: str) -> str:
    """Without the courtesies and the orders to remember that end them. What tells something more stays."""
    end = len(words)
    for found in reversed(list(_CHAT.finditer(words))):
        if content_words(words[found.end() : end]):
            break
        end = found.start()
    return words[:end]


def said_of_it(words: str) -> str:
    """The "under the mat" of "it's under the mat now". Empty if the words have another subject."""
    found = re.match(r"(?i)(?:[^,.]*[,.] |\w+ )?(?:it|that|they)(?:['’]?s|['’]?re| is| are) ", words)
    return _PADDING.sub("", syntax.first_phrase(words[found.end() :])).strip(" ,.!") if found else ""


def revised(fact: str, new: str, old: str = "", about: str = "") -> str | None:
    """The fact with a new value in the place of `old`, or of its like. None if it is not clear what that replaces.

    Among several figures, it is the first after the words `about`.
    """
    if old:
        return reworded(fact, old, new)
    told, figures = parse(fact), list(_FIGURE.finditer(fact))
    if _FIGURE.fullmatch(new):
        names = [found.end() for found in re.finditer(r"\w+", fact) if plain_words(found[0]) == plain_words(about)[-1:]]
        figures = [one for one in figures if one.start() >= names[0]][:1] if names else figures
        figures = [one for one in figures if one[0] not in told.subject] or figures
        return fact[: figures[0].start()] + new + fact[figures[0].end() :] if len(figures) == 1 else None
    if not (told.subject and told.value in fact and told.value.strip() and new.strip()) or about:
        return None
    is_a_place, shares_a_word = _aspect("", new) == "place", not set(stems(new)).isdisjoint(stems(told.value))
    is_same_kind = _value_kind(new) == told.value_kind and (shares_a_word or told.value_kind != "number")
    is_alike = told.aspect == "place" if is_a_place else is_same_kind and (shares_a_word or told.aspect != "place")
    return with_value(fact, told, new) if is_alike else None


def with_value(fact: str, told: Statement, words: str) -> str:
    """The name of a thing corrects no number. After "gate code is 1234", "the garage" says which code it is."""
    names_a_thing = not any(map(str.isdigit, words))
    if told.value.isdigit() and names_a_thing and " " in told.subject and told.subject in fact:
        head = told.subject.split()[-1]
        return f"{words.removesuffix(f' {head}')} {head}{fact.partition(told.subject)[2]}"
    lead = told.value.split()[0]
    has_a_lead = words.split()[0] in STOP_WORDS or re.match(PLACE, words)
    keeps_lead = lead in STOP_WORDS and " " in told.value and not has_a_lead
    return (f"{lead} {words}" if keeps_lead else words).join(fact.rsplit(told.value, 1))  # "on level 3", "level 5"


def _main_sentence(text: str) -> str:
    """The second of two, if the first only leads up to it: "Got a new lock. The code is 55"."""
    parts = syntax.sentences(text)
    return parts[1] if len(parts) == 2 and stems(_shape(parts[1])[0]) and not _shape(parts[0])[0] else text


def _opens_a_statement(words: str) -> bool:
    return bool(content_words(words)) and bool(syntax.is_definite(words) or content_words(words.split()[0]))


class MemoryParser:
    """The `TextParser` that a `Context` carries."""

    statement = staticmethod(parse)
    question = staticmethod(parse_question)
    length = staticmethod(read_length)
    spoken = staticmethod(spoken)
    copies = staticmethod(copies)


def _shape(text: str) -> tuple[str, str, str]:
    for known, shape in _SHAPES if len(text) <= LONGEST else ():
        if found := shape.fullmatch(text):
            subject, value = found["subject"] or "my car", found["value"]
            if not known and deeds.opens_with_a_deed(subject):
                break
            if not known and _is_mine(value) and not _is_mine(subject):  # "Ann is my dentist"
                subject, value = value, subject
            verb = "".join(stems(found.groupdict().get("verb", "")))
            aspect = known or verb or _aspect(subject, value)
            if shape is not _SHAPES[-1][1] or aspect == "place":
                return subject, aspect, value
    return "", "", text


def _day(pinned: re.Match[str] | None) -> date | None:
    with suppress(ValueError):
        return date(int(pinned["year"]), MONTHS.index(pinned["month"]) + 1, int(pinned["day"])) if pinned else None
    return None


def _aspect(subject: str, value: str) -> str:
    is_place = re.match(rf"(?i)(?:(?:kept|parked|stored|hidden|located|back|still|over|up|\w+ed up) )?{PLACE}", value)
    if set(stems(subject)) & ATTRIBUTES and not (is_place and stems(subject)[-1] == stem("phone")):
        return "is"
    if is_place:
        return "time" if TIME.search(value) else "place"
    if re.match(r"[a-z]+ (?:to|of|about|in|at|with|on|for) ", value):  # "allergic to", "afraid of"
        return "towards"
    return "is"


def _is_mine(phrase: str) -> bool:
    return phrase.lower().startswith(("my ", "our "))


def _value_kind(value: str) -> Literal["name", "number", "kind", "words"]:
    if re.match(r"(?i)(?:dr|doctor|mr|mrs|ms|called|named)\b", value) or value[:1].isupper():
        return "name"
    return "number" if re.search(r"\d", value) else "kind" if re.match(r"an? [A-Z]", value) else "words"


def _owners(subject: str) -> set[str]:
    """The people in "my wife's shoe size" and in "Ann"."""
    named = re.findall(r"\b(\w+)'s \w", subject) + ([subject] if subject.istitle() else [])
    return {term for name in named for term in stems(name)} | (set(stems(subject)) & RELATIVES)
