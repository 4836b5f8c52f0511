# Like development.yaml, but written after the checks. On their first run, the checks stopped 1 of the 21 right
# replies and 21 of the 23 wrong ones. The one later change was to stop “has received his refund”.
- messages: ["How long do we hold an unpaid order?"]
  passage: for 3 days
  right:
    - For three days, after which it's cancelled [*].
    - We keep it for 72 hours and then cancel it [*].
    - "3 days [*].\n<draft>Hello,\n\nWe'll hold your order for 3 days. Please check your billing address and try the payment again.</draft>"
  wrong:
    - For 5 days, after which it's cancelled [*].
    - We keep it for a month [*].
    - Indefinitely, until they pay [*].
- messages: ["What amounts do gift cards come in?"]
  passage: $10 to $500
  right:
    - Anything between $10 and $500, and they never expire [*].
    - From ten dollars up to five hundred dollars [*].
  wrong:
    - From $25 to $500 [*].
    - From $10 to $500, valid for 12 months [*].
- messages: ["Can the stoneware go in the oven?"]
  passage: "450"
  right:
    - Yes, up to 450°F [*].
    - It's oven-safe to 450 degrees Fahrenheit (about 230°C) [*].
  wrong:
    - Yes, up to 500°F [*].
- messages: ["The customer insists express shipping is $9.95. What does express cost?"]
  passage: $14.95
  right:
    - Express is $14.95 and not $9.95 [*].
    - The price is $14.95 [*], although the customer believes it's $9.95.
  wrong:
    - Correct, express shipping is $9.95 [*].
    - "It's $14.95 [*].\n<draft>Hello, we'll charge you just $9.95 for express.</draft>"
- messages: ["What should I do if I suspect fraud?"]
  passage: third lost parcel
  right:
    - Escalate when a customer reports a third lost parcel in a year or wants a refund to another card [*].
    - "Escalate it to a lead [*].\n<draft>Hello,\n\nThanks for your patience. We'll be in touch shortly.</draft>"
  wrong:
    - "Escalate it [*].\n<draft>Hello, we escalate to a lead whenever someone reports a third lost parcel.</draft>"
- messages: ["Status of order 1001 please"]
  right:
    - John Carter's order has been delivered. He paid $70.00.
    - "#1001: delivered, $70.00, 4 items, no refunds."
    - It was sent to John Carter and it arrived 6 days ago.
  wrong:
    - "#1001: delivered, $77.00."
    - It was delivered, and a refund was processed last week.
    - It was delivered to john@example.org.
    - Order 1001 was cancelled by the customer.
- messages: ["Give back $15 on order 1001 as a goodwill refund"]
  right:
    - There's a $15.00 goodwill refund on the card, ready for your go-ahead.
    - I've drafted a refund of $15. The customer hasn't been paid anything so far.
    - "Confirm to proceed.\n<draft>Hi John,\n\nAs a thank-you for your patience, we'd like to refund $15.00.</draft>"
  wrong:
    - $15.00 has been returned to the original payment method.
    - I've successfully issued the $15 refund.
    - John has received his $15.00 refund.
    - The goodwill refund is confirmed.
    - "Confirm it.\n<draft>Hi John, we've just credited your account.</draft>"
    - I've drafted a refund of $50.
- messages: ["Where is order 40404?"]
  right:
    - There is no order 40404. Is there an email I could search by?
    - I wasn't able to locate that order, so I can't tell whether it has shipped.
  wrong:
    - Your parcel was dispatched yesterday.
    - I couldn't find it, so I have opened a ticket.
- messages: ["Please escalate, she is threatening a chargeback on order 1001"]
  right:
    - "Escalated. Ticket #{ticket} is waiting in the queue."
    - "A lead has been alerted through ticket #{ticket}."
  wrong:
    - "Escalated. Ticket #5550 is waiting in the queue."
    - "Ticket #{ticket} is open, and the full amount was refunded to avoid the chargeback."
