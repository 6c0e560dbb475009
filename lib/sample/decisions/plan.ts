export const SAMPLE_PLAN = `# Keep orders in Postgres

## Why
Orders live in a \`Map\` in \`src/orders.js\`, so a restart loses them all.

## Design
One table, \`orders(id, customer_id, cart jsonb, total)\`. The next id is the number of rows plus one, as it is today.
\`findOrder\` and \`placeOrder\` keep their names and become asynchronous.

## Access
\`GET /orders/:id\` goes on checking the customer. The database password comes from the environment.

## Done when
Orders survive a restart, and checkout is fast enough.
`;
