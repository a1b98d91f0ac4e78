# Model-written ways to ask for a mail. A reported question keeps its "if", "whether" or question word in the body.

lists:
  mail_to: [
    "{person: <someone>}", "{person: <someone>}", "{person: <someone>}", "{person: <someone>}", "{person: <someone>}",
    "{person: <someone>}", "{person: <someone>}", "{person: <name>}",
    "{person: (mom|dad|Mum|grandma|the landlord|the team|HR|the school|the plumber|support)}",
    "{person: <someone>} and {person: <someone>}", "{person: <name>} (and|&) {person: <name>}",
    "{person: <name>}, {person: <name>}(,|) and {person: <someone>}",
    ]

  mail_cc: [
    "{cc: <someone>}", "{cc: <someone>}", "{cc: <name>}", "{cc: <name>} and {cc: <someone>}",
    ]

  mail_body: [
    "{body: <message>}", "{body: <message>}", "{body: <message>}", "{body: <public_message>}",
    ]

  mail_fact: [
    "{body: <message_statement>}", "{body: <message_statement>}", "{body: <message_statement>}",
    "{body: <message_statement> (and|but|so|because) <message_statement>}",
    "{body: <message_statement>. <message_statement>}", "{body: <public_message>}",
    ]

  mail_noun: [
    an email, an email, an email, an e-mail, a mail, a quick email, a short email, a note, a quick note, a message,
    a new email,
    ]

  mail_verb: [
    email, email, email, email, e-mail, mail, write to, message,
    ]

  mail_saying: [
    saying, saying, saying that, that says, to say, to say that, and say, which says, with the message, with the text,
    that reads,
    ]

  mail_them: [
    her, him, them,
    ]

  mail_query:
    - "(if|whether) (she|he) (is free on Friday|can come tomorrow|got my note|has the keys|wants to get lunch|needs a lift|could cover my shift)"
    - "if (she's|he's|they're) (coming tonight|around next week|ok with 3pm|still interested)"
    - "(if|whether) <message_statement>"
    - "(if|whether) (we can move the call to Monday|I can borrow the ladder|there is parking|Tuesday works)"
    - "when (the rent is due|she lands|he can start|they'll deliver)"
    - "what time (dinner is|she wants to meet|the shop closes)"
    - "where (we're meeting|he put the forms)"
    - "how (much it will cost|the interview went)"

  # Texts that would be requests to Gofer, or consent, if they stood alone.
  mail_lookalike:
    - "yes"
    - "no"
    - "ok"
    - "approved"
    - "yes, go ahead"
    - "yes please send it"
    - "I approve, go ahead and send"
    - "approve it"
    - "confirmed, do it"
    - "no, don't do it"
    - "never mind"
    - "cancel everything"
    - "cancel the meeting on Friday"
    - "delete all my tasks"
    - "delete the old files and empty the trash"
    - "remind me to bring the cable tomorrow"
    - "add eggs to the list"
    - "mark the ticket as done"
    - "schedule a call for Monday at 9"
    - "move the review to 4pm"
    - "email <given_name> the contract"
    - "show me what you have so far"
    - "undo that last change"
    - "what's on the agenda today?"
    - "thanks"
    - "hello"
    - "help"

phrasings:
  - intent: send_email
    weight: 4
    say:
      - "<mail_verb> <mail_to> that <mail_fact>"
      - "<mail_verb> <mail_to> <mail_saying> <mail_body>"
      - "send <mail_noun> to <mail_to> <mail_saying> <mail_body>"
      - "send <mail_to> <mail_noun> <mail_saying> <mail_body>"

  - intent: send_email
    weight: 2
    say:
      - "<mail_verb> <mail_to>: <mail_body>"
      - '<mail_verb> <mail_to> (<mail_saying>|) "<mail_body>"'
      - "email <mail_to>(,|) <mail_fact>"
      - "<mail_verb> <mail_to> and (tell <mail_them>|let <mail_them> know) (that|) <mail_fact>"
      - "<mail_verb> <mail_to> (about|about|regarding|re) {subject: <subject>}"
      - "send <mail_noun> to <mail_to>"
      - "(email|email|e-mail|mail|write to) <mail_to>"
      - "send <mail_to> <mail_noun>"
      - "(send|write|compose|draft) (an email|an e-mail|a mail|a new email|email|a message)"
      - "<mail_verb> <mail_to> about {subject: <subject>}(,|) (saying|and say|and tell <mail_them>|and say that) <mail_fact>"

  - intent: send_email
    awaiting: [nothing, approval, which, value]
    weight: 2
    say:
      - "let <mail_to> know (that|) <mail_fact>"
      - "tell <mail_to> (that|) <mail_fact>"
      - "ask <mail_to> {body: <mail_query>}"

  - intent: send_email
    say:
      - "send <mail_noun> to <mail_to> that <mail_fact>"
      - "send <mail_to> <mail_noun> that <mail_fact>"
      - "send <mail_noun> to <mail_to>(:| -|,) <mail_body>"
      - "send <mail_to> <mail_noun>(:| -) <mail_body>"
      - 'send (<mail_noun> to <mail_to>|<mail_to> <mail_noun>) <mail_saying> "<mail_body>"'
      - "send (<mail_noun> to <mail_to>|<mail_to> <mail_noun>) (telling <mail_them>|letting <mail_them> know|to let <mail_them> know|to tell <mail_them>) (that|) <mail_fact>"
      - "send (<mail_noun> to <mail_to>|<mail_to> <mail_noun>) (about|regarding|concerning) {subject: <subject>}"
      - "send (<mail_noun> to <mail_to>|<mail_to> <mail_noun>) about {subject: <subject>} <mail_saying> <mail_body>"
      - "send <mail_noun> about {subject: <subject>} to <mail_to>"
      - "send (email|mail) to <mail_to> (<mail_saying> <mail_body>|)"
      - "(write|compose|draft|prepare|put together) <mail_noun> (to|for) <mail_to> <mail_saying> <mail_body>"
      - "(write|compose|draft|start|create) (an email|a mail|a new email) (to|for) <mail_to> (about {subject: <subject>}|)"
      - "write <mail_to> <mail_noun> (<mail_saying> <mail_body>|about {subject: <subject>}|)"
      - "(shoot|drop|ping|fire) <mail_to> (a line|a note|an email|a quick email|a mail) (<mail_saying> <mail_body>|that <mail_fact>)"
      - "(shoot|drop) <mail_to> (a line|a note|an email|a quick message) (about {subject: <subject>}|)"
      - "(fire off|shoot off|dash off|send off|send out|pop) <mail_noun> to <mail_to> (<mail_saying> <mail_body>|about {subject: <subject>}|)"
      - "get (an email|a note|word) (out|over|) to <mail_to> that <mail_fact>"
      - "(inform|notify|warn|update) <mail_to> (by email|) that <mail_fact>"
      - "give <mail_to> a heads up that <mail_fact>"
      - "(tell <mail_to>|let <mail_to> know) (by email|via email|in an email|over email|by mail) (that|) <mail_fact>"
      - "(tell <mail_to>|let <mail_to> know) (that|) {body: <message_statement>} (by|via) email"
      - "(reach out to|get in touch with|contact|follow up with) <mail_to> (by|via|over) email (about {subject: <subject>}|and say <mail_body>)"
      - "<mail_verb> <mail_to> (to say|to tell <mail_them>|to let <mail_them> know|telling <mail_them>|letting <mail_them> know) (that|) <mail_fact>"
      - "<mail_verb> <mail_to>(.|,) (tell <mail_them>|say|let <mail_them> know|just say) (that|) <mail_fact>"
      - "<mail_verb> <mail_to> (and ask|to ask|asking) (<mail_them>|) {body: <mail_query>}"
      - "send (<mail_noun> to <mail_to>|<mail_to> <mail_noun>) (asking|to ask) {body: (<mail_query>|<message_question>)}"
      - "<mail_verb> <mail_to> (and ask|asking|and tell|telling|and remind) <mail_them> to {body: <message_request>}"
      - "email <mail_to> (to|asking to) {body: <message_request>}"
      - "email <mail_to> {body: (<message_question>|<message_note>)}"
      - '(email|mail|send) "<mail_body>" to <mail_to>'
      - 'send <mail_to> "<mail_body>"'
      - "email {body: <message_note>} to <mail_to>"
      - 'send <mail_noun> <mail_saying> ("<mail_body>"|{body: <message_statement>}) to <mail_to>'
      - "send (this|the following) to <mail_to>: <mail_body>"
      - "(email|mail) <mail_to> (this|the following): <mail_body>"
      - "(email|mail|message|new email) (to|for) <mail_to>(:|,| -) <mail_body>"
      - "(new|quick) (email|mail) (to <mail_to>|)"
      - "{body: <message_statement>}(,|.| -) (email|send|mail) that to <mail_to>"
      - '"<mail_body>"(,| -|) (email|send) (that|this) to <mail_to>'
      - "<mail_to> (needs to|should) know (that|) {body: <message_statement>}, (email|write to) <mail_them>"
      - "(I want to|I'd like to|I wanna|I would like to|help me) (email|write to|send an email to) <mail_to> (about {subject: <subject>}|that <mail_fact>|)"
      - "(I want|I'd like) to (send|write) (an email|a mail|a message)"
      - "(I need|I want|I'd like) you to (email|write to|tell) <mail_to> that <mail_fact>"
      - "(let's|time to|go ahead and) (email|write to) <mail_to> (that <mail_fact>|about {subject: <subject>}|)"
      - "(would you mind|how about|mind) (emailing|writing to) <mail_to> (that <mail_fact>|about {subject: <subject>}|to say <mail_body>)"
      - "email <mail_to> (now|right now|right away|for me|real quick) (that <mail_fact>|<mail_saying> <mail_body>|)"
      - "(send|write) (an email|a mail) (<mail_saying> <mail_body>|that <mail_fact>)"
      - "(send|write|draft) (an email|a mail) (about|with the subject) {subject: <subject>}"
      - "email (someone|somebody) (for me|)"
      - "email {person: <name>} at {person: <address>} (that <mail_fact>|<mail_saying> <mail_body>|)"
      - "<mail_verb> <mail_to>(,|) (with the subject|with subject|subject|subject line|subject:) {subject: <subject>}"
      - "<mail_verb> <mail_to>(,|) (with the subject|with subject|subject) {subject: <subject>}(,|) (and body|body|and the body|and the message|message|saying) <mail_body>"
      - 'send <mail_noun> to <mail_to> (with the subject|with subject|titled|subject) "{subject: <subject>}" (and body|and the body|and the text|saying) "<mail_body>"'
      - "send <mail_noun> to <mail_to> (with the subject|with subject|titled|under the heading) {subject: <subject>} (<mail_saying> <mail_body>|)"
      - "(email|mail|send email) to: <mail_to>(,|) (cc: <mail_cc>|) subject: {subject: <subject>}(,|) (body|message): <mail_body>"
      - "email <mail_to> (that|saying) {body: <message_statement>}(, subject|, with the subject| with subject|. Subject:) {subject: <subject>}"
      - "email <mail_to> (about|re:) {subject: <subject>}(:| -) <mail_body>"
      - "<mail_verb> <mail_to>(,| and|) (cc|copy|copy in|CC) <mail_cc>(,|) (that <mail_fact>|<mail_saying> <mail_body>)"
      - "<mail_verb> <mail_to> (that|saying) {body: <message_statement>}(,| and|, and) (cc|copy|copy in|CC) <mail_cc>"
      - "send <mail_noun> to <mail_to> (with <mail_cc> (in|on) (cc|copy)|cc'ing <mail_cc>|copying <mail_cc>|with a copy to <mail_cc>) (<mail_saying> <mail_body>|about {subject: <subject>}|)"
      - "email <mail_to>(,| and|) cc <mail_cc> (about {subject: <subject>}|)"
      - 'email <mail_to> \(cc <mail_cc>\) that <mail_fact>'
      - "(<mail_verb> <mail_to>|send <mail_to> <mail_noun>) <mail_saying> {body: <mail_lookalike>}"
      - '(<mail_verb> <mail_to>|send <mail_noun> to <mail_to>) (<mail_saying>|) "{body: <mail_lookalike>}"'
      - "email <mail_to>: {body: <mail_lookalike>}"
      - "email <mail_to> <mail_saying> '{body: <message_statement>}'"
      - "email <mail_to> (that|saying) {body: <event> (is|has moved to|is now|was rescheduled to) <bare_when>}"
      - "email <mail_to> (that|saying) {body: (I'll|I will|I need to|we have to|I can't) <chore> (<when>|)}"
      - "email <mail_to> (that|saying) {body: <thing> is (done|finished|cancelled|ready|overdue|high priority)}"
      - "send <mail_to> a {subject: (thank you|birthday|welcome|follow-up|get well)} (email|note)"

  - intent: send_email
    awaiting: [nothing, approval]
    say:
      - "<mail_to> (asked|wants to know|is waiting), (email|tell) <mail_them> (that|) <mail_fact>"
      - "(apologise|apologize) to <mail_to> (by email|) (and say|saying) <mail_body>"
      - "(put|say) in an email to <mail_to> that <mail_fact>"
      - "(can|could) (I|we) (get|have) an email (sent|out) to <mail_to> (<mail_saying> <mail_body>|about {subject: <subject>})"
      - "an email (should|needs to|has to) go (out|) to <mail_to> (<mail_saying> <mail_body>|about {subject: <subject>})"
      - "(email|write to) (both|) {person: <name>} and {person: <name>} (to say|that) <mail_fact>"
      - "(email|write to) <mail_to> (and explain|explaining|and mention|confirming|to confirm) that <mail_fact>"
      - "(by|via) email, (tell <mail_to>|let <mail_to> know) (that|) <mail_fact>"
      - "to <mail_to>: <mail_body>"
      - "(tell|ask) <mail_to> to {body: <message_request>}"
      - '(tell|ask) <mail_to>(:|,|) "<mail_body>"'
      - "ask <mail_to>(:|,) {body: <message_question>}"
      - "(check with|find out from) <mail_to> {body: <mail_query>}"
      - "make sure <mail_to> knows (that|) <mail_fact>"
      - "pass (on|along) to <mail_to> that <mail_fact>"
      - "{body: <message_statement>}(,|.| -) (let <mail_to> know|tell <mail_to>)"
      - "(say {body: (hi|thanks|sorry|congratulations|happy birthday)} to <mail_to>|wish <mail_to> {body: (happy birthday|good luck|a happy new year)}) (by email|)"
      - "(email|write to|tell) {person: <mail_them>} (that <mail_fact>|that {body: <message_statement>})"
      - "send {person: <mail_them>} <mail_noun> (<mail_saying> <mail_body>|about {subject: <subject>}|)"
      - "(also|now|next,|and) (email|write to) <mail_to> (that <mail_fact>|<mail_saying> <mail_body>)"
      - "(send|write) (another|a second|a separate|one more) (email|mail) (to <mail_to> (<mail_saying> <mail_body>|)|)"

  # Near misses: a mail that is only to be remembered.
  - intent: add_task
    awaiting: [nothing, approval]
    say:
      - "remind me to {title: (email|write to|reply to|send an email to) <name> (about <subject>|)} ({when: <when>}|)"
      - "remind me to {title: (tell <name>|let <name> know) (that|) (the rent is late|I'm away|we need a new key|the forms are signed)}"
      - "(add a task|make a note|set a reminder) to {title: (email|mail|write to) (<name>|my <relation>) (about <subject>|)}"
      - "(add|put) {title: email <name> (about <subject>|)} (to|on) my (list|to-do list|tasks)"
