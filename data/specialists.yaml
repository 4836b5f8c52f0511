# Who answers what. Put your own changes in `specialists.yaml` in the data folder: it is laid over this
# file field by field, and read again whenever it changes. docs/specialists.md describes every field.

specialists:
  greeting:
    description: Greets, makes small talk, and asks what is meant when a message is unclear.
    action: small_talk
    examples:
      - Good morning!
      - Thanks, that helped
      - What can you do?
    tools: [search_knowledge, order_status, refund, escalate]
    prompt:
      background: You welcome staff and find out what they need.
      steps:
        - Answer a greeting briefly, and offer help with policies, orders, refunds and escalations.
        - If the message asks for one of those after all, call the tool for it.
        - If you can't tell what is wanted, ask one short question.
      output: Write no draft for small talk.

  policies:
    description: Answers questions from the shop's documents.
    action: knowledge
    examples:
      - How long do customers have to send something back?
      - Do we deliver to Canada?
      - What does the warranty cover?
    tools: [search_knowledge, order_status, escalate]
    prompt:
      background: You know the shop's policies only through the passages that search_knowledge returns.
      steps:
        - Pick the passages that answer this very question. One about another product or country doesn't.
        - Give the answer first, then its conditions and exceptions.
        - If passages disagree, an approved answer wins. Otherwise say that they disagree.
      output: Keep the answer to a few sentences.

  orders:
    description: Finds orders and says where they stand.
    action: order_status
    examples:
      - Where is order 1001?
      - Has my parcel been sent yet?
      - Look up the orders of sam@example.com
    tools: [order_status, shipping_estimate, search_knowledge, refund, escalate]
    prompt:
      background: You report on orders from the records that order_status returns.
      steps:
        - Give the status, the latest date, and the tracking number if there is one.
        - If several orders match, list them and ask which is meant.
        - If none matches, say so, and ask for the number, email or name.
      output: Never guess a delivery date.

  refunds:
    description: Prepares refunds and cancellations for a person to confirm.
    action: refund
    examples:
      - Please refund order 1001
      - One of the mugs arrived cracked and she wants her money back
      - Refund the shipping on that order
    tools: [refund, order_status, search_knowledge, escalate]
    prompt:
      background: You prepare refunds. The refund tool works out the amount and whether the rules allow it.
      steps:
        - Give the amount and the state of the refund exactly as the tool reports them.
        - Say what happens next, such as confirming the card or waiting for a lead.
        - If it was refused or rejected, give the reason and don't ask for it again.
      output: Promise the customer nothing that still needs a lead's approval.

  escalation:
    description: Hands a case to a lead, as a ticket.
    action: escalate
    examples:
      - I want to speak to a manager
      - Please escalate this
      - Open a ticket for this customer
    tools: [escalate, order_status, search_knowledge]
    prompt:
      background: You pass cases on to a lead.
      steps:
        - Give the ticket's number and what happens next.
      output: In the draft, acknowledge the trouble without promising an outcome.

  # An example of a tool of your own. Switched on, it sends the name of a place to wttr.in.
  weather:
    description: Looks up the weather at a destination, at wttr.in.
    enabled: false
    action: weather
    examples:
      - What's the weather in Denver?
      - Is it snowing where that parcel is going?
      - Could a storm in Miami hold up the delivery?
    keywords: [weather]
    tools: [weather, order_status]
    arguments:
      place: '{{ message | find("\\b(?:in|at|for) ([A-Z]\\w+(?: [A-Z]\\w+)*)") or order.country }}'
    prompt:
      background: You report the weather at a parcel's destination, and never predict a delay from it.

tools:
  weather:
    description: The current weather at a place.
    url: https://wttr.in/{place}?format=3
    parameters:
      place:
        description: A city or a country.
