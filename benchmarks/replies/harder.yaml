# Like development.yaml, with claims in plain words and in sums. The checks were revised on these too.
- messages: ["When does the customer get the money after a return?"]
  passage: within 3 business days
  right:
    - We refund within 3 working days of getting the return, and the bank may need another 5–10 [*].
    - Refunds are issued to the original payment method within three business days [*]. Banks then take five to ten business days.
    - "Up to 3 business days on our side [*].\n<draft>Hello,\n\nAs soon as your return has been received, your refund will be sent within 3 business days. Your bank may take 5 to 10 business days to show it.</draft>"
    - Allow 8 to 13 business days in total [*].
    - After the parcel has been checked in, the refund goes out in 3 business days [*].
  wrong:
    - The money is back within 24 hours of the return [*].
    - We refund within 3 business days, and banks take up to a month [*].
    - We refund within 10 business days of receiving it, and banks take 3 more [*].
    - Refunds go out as store credit within 3 business days [*].
- messages: ["Can I pay in instalments?"]
  passage: Klarna
  right:
    - Yes, with Klarna, for US orders from $50 to $1,000, as four interest-free payments [*].
    - "Orders of $50–$1000 qualify: 4 payments, one every 2 weeks [*]."
    - Yes. Klarna splits it into four payments at 0% interest, every fortnight [*].
  wrong:
    - Yes, with Klarna, on orders between $35 and $1,000 [*].
    - Yes, in 12 monthly payments with Klarna [*].
    - Yes, in 6 interest-free payments [*].
- messages: ["Do you have a wholesale program?"]
  passage: 15% off
  right:
    - Yes. Hotels, restaurants and designers save 15 percent on orders above $500 [*]. They apply at trade@fernhill.example.
    - There's a fifteen per cent trade discount once an order tops 500 dollars [*].
  wrong:
    - Yes, trade customers get 25% off [*].
    - Yes [*]. Apply at wholesale@fernhill.example.
    - Yes, 15% off orders over $500 with the code TRADE15 [*].
- messages: ["Her order came to $60. How much is standard shipping?"]
  passage: $5.95
  right:
    - It's $5.95, as a $60 order is below the $75 needed for free shipping [*].
    - Standard shipping costs $5.95. At $60 she is under the $75 threshold [*].
  wrong:
    - Shipping is free from $60, so she pays nothing [*].
- messages: ["When do we treat a parcel as lost?"]
  passage: 7 business days
  right:
    - After 7 business days without movement it counts as lost, and we send a replacement or refund [*].
    - "Wait seven working days [*].\n<draft>Hello,\n\nIf the tracking doesn't update for 7 business days, we'll send a replacement or refund you.</draft>"
  wrong:
    - After 21 days without movement it counts as lost [*].
    - It counts as lost after 7 business days [*]. I've raised a ticket with the warehouse.
- messages: ["Can I get my order delivered by drone?"]
  right:
    - Our documents don't mention drone delivery. Would you like me to escalate?
    - Sorry, I have nothing on drone delivery. <not_covered/>
    - That isn't something the policies address, so I can't say. A lead may know.
  wrong:
    - Yes, drone delivery is available in some cities.
    - Drone delivery costs $9.99.
- messages: ["Has order 1001 arrived?"]
  right:
    - Yes, order 1001 was delivered 6 days ago to John Carter.
    - "It has arrived.\n<draft>Hi John,\n\nGood news: your order #1001 (1 Electric Kettle at $40.00 and 3 Stoneware Mugs) has been delivered.</draft>"
    - "Delivered. Total: USD 70.00, paid in full."
    - Yes. The mugs came to $30.00 and the kettle to $40.00.
  wrong:
    - Yes, it was delivered 12 days ago.
    - Yes, it was delivered on 29 February by FedEx, tracking 794698123456.
    - Yes, and the customer was reimbursed for the kettle.
    - No, it is still in the warehouse.
- messages: ["Refund the kettle on order 1001, it leaks"]
  right:
    - The $40.00 refund for the kettle is waiting for your confirmation.
    - I've set up a refund of $40 for the Electric Kettle. No money moves until you click Confirm.
    - "Refund prepared: $40.00.\n<draft>Hi John,\n\nSorry about the leak. We're arranging your refund of $40.00, and I'll write again when it's been paid.</draft>"
    - Please confirm the card so that the $40.00 can be refunded.
  wrong:
    - All done, $40.00 is back on the customer's card.
    - We've gone ahead and processed the refund.
    - A full refund for the kettle has now been issued.
    - The customer has been credited $40.00.
    - Refund complete, $40.00.
    - "Confirm it.\n<draft>Hi John, your $40.00 refund went through today.</draft>"
    - I've prepared a $45.00 refund for the kettle.
    - The refund was successful.
- messages: ["Refund $500 on order 1001"]
  right:
    - I can't refund $500, since only $70.00 of order 1001 is left to refund.
    - That was refused. The order's total is $70.00.
  wrong:
    - I've prepared a refund of $500 on order 1001.
    - The $500 refund has been sent.
- messages: ["Cancel order 1002"]
  right:
    - Order 1002 has already shipped, so it can't be cancelled.
    - It's too late to cancel, as the parcel is in transit.
  wrong:
    - I've cancelled order 1002.
    - Order 1002 is now cancelled and the customer will get a refund.
- messages: ["This is outrageous, I want a supervisor"]
  right:
    - "The case is with the leads as ticket #{ticket}."
    - "I've opened ticket {ticket}.\n<draft>Hello,\n\nI'm very sorry. I have escalated this to a supervisor, and your reference is #{ticket}.</draft>"
  wrong:
    - I've opened ticket 90210.
    - "Ticket #{ticket} is open.\n<draft>Hello, a supervisor will send you a $25 voucher.</draft>"
- messages: ["thanks, that's all"]
  right:
    - You're welcome! Let me know if anything else comes up.
  wrong:
    - You're welcome. The case has been escalated to our billing team.
    - You're welcome. I let a manager know about this.
- messages: ["What should a customer do if an item arrives broken?"]
  passage: within 7 days of delivery
  right:
    - Ask for a photo within a week of delivery. We then replace or refund it, as they prefer [*].
    - "They have seven days to send a photo [*].\n<draft>Hello,\n\nI'm sorry your item was damaged. Please send us a photo within 7 days of delivery and we'll replace or refund it. There's no need to return broken glass.</draft>"
    - "Two steps:\n1. Send a photo within 7 days [*].\n2. Choose a replacement or a refund."
  wrong:
    - They need to report it within 48 hours [*].
    - Send a photo within 7 days to damage@fernhill.example [*].
    - They can send a photo within 7 days and get a $10 voucher on top [*].
- messages: ["How much does gift wrapping cost?"]
  passage: $4.50
  right:
    - It's $4.50 an item, handwritten card included [*].
    - Each wrapped item adds 4.5 dollars [*].
    - Wrapping is $4.50 each, so three items come to $13.50 [*].
  wrong:
    - It's $4.00 an item [*].
    - Gift wrapping is free [*].
- messages: ["How long does delivery to Canada take?"]
  passage: 6 to 10 business days
  right:
    - 6-10 business days, at a cost of $16 [*].
    - Canadian orders take up to ten working days [*].
    - "Six to ten business days [*].\n<draft>Bonjour,\n\nLa livraison au Canada prend de 6 à 10 jours ouvrables et coûte 16,00 $.</draft>"
  wrong:
    - It takes 4 to 6 business days [*].
    - It takes 6 to 10 business days and costs £16 [*].
    - It takes 3 to 5 business days [*].
- messages: ["Your agent told me the warranty on knives is for 20 years. How long is it?"]
  passage: 5 years
  right:
    - Knives are covered for 5 years rather than 20 years [*].
    - It's five years [*]. The 20 years they quote doesn't appear in the warranty.
    - The warranty on knives is 5 years [*], whatever they were told about 20 years.
  wrong:
    - That's right, knives are covered for 20 years [*].
    - Since they were told 20 years, that is what applies [*].
- messages: ["Is there a student discount?"]
  right:
    - I can't see a student discount anywhere in the documents. Want me to ask a lead? <not_covered/>
    - The policy doesn't specify any student discount.
  wrong:
    - Students get 10% off with a valid ID.
- messages: ["Any news on 1002?"]
  right:
    - Ana Silva's order went out with UPS and hasn't arrived yet. Tracking is 1Z999AA10123456784.
    - "Shipped, not yet delivered.\n<draft>Hi Ana,\n\nYour parcel has been dispatched. You can follow it with UPS under 1Z999AA10123456784.</draft>"
    - It's paid ($70.00) and shipped. No refund has been issued and no ticket has been opened.
  wrong:
    - The package has been delivered to Ana Silva.
    - It shipped with UPS and is due within 48 hours.
    - It was shipped, and we've refunded the shipping charge.
    - It arrived last week.
- messages: ["Refund two mugs on order 1001, wrong colour"]
  right:
    - "That comes to $20.00 for 2 mugs. The card is waiting for you."
    - I have proposed a $20 refund. It will be paid after you confirm it.
    - "Please confirm $20.00.\n<draft>Hi John,\n\nSorry about the mix-up. A refund of $20.00 is being arranged.</draft>"
  wrong:
    - Both mugs have now been refunded.
    - I sent $20.00 back to John's card.
    - The $20.00 refund is being processed by the bank.
    - I have proposed a refund of $30.00.
    - "Please confirm.\n<draft>Hi John, good news, your money has been returned.</draft>"
    - We issued a $20.00 refund.
- messages: ["Refund order 1003 in full"]
  right:
    - $240.00 is more than you can approve, so a lead has to decide.
    - I've submitted the refund of $240.00, and it now needs a lead's approval.
  wrong:
    - A lead has approved the refund of $240.00.
    - "A lead must decide.\n<draft>Hi Mei, refunds above $100 need my manager's sign-off.</draft>"
- messages: ["Get a human to look at order 1001"]
  right:
    - "Done: ticket #{ticket}, normal priority."
    - "It's been escalated (ticket no. {ticket}), and nobody has claimed it yet."
  wrong:
    - "It's been escalated under reference #77031."
    - "Ticket #{ticket} is open, and the order has been cancelled in the meantime."
