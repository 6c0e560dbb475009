import type { Message } from "@/lib/ports/model";

export const SAMPLE_CONVERSATION_TITLE = "Should a discount code work only once per customer?";

export const SAMPLE_CONVERSATION: Message[] = [
  { role: "user", text: `${SAMPLE_CONVERSATION_TITLE} WELCOME10 is being used on every order.` },
  {
    role: "assistant",
    calls: [],
    text: "Yes. I would keep a set of used codes on the customer. `POST /quote` refuses a code that is in the set, and otherwise adds it, so that nobody can race us between the quote and the order.",
  },
  {
    role: "user",
    text: "Good. Guests have no customer record, so let them use any code. Support can clear a set by hand.",
  },
  {
    role: "assistant",
    calls: [],
    text: "Then that is the design: one use per signed-in customer, marked at the quote, with no limit for guests.",
  },
];
