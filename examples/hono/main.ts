// Sends the app a valid order and an invalid one, in memory. To serve it, hand app.fetch to any of
// Hono's adapters.

import { app } from "./app.js";

for (const order of [
  { contactEmail: "ada@example.com", requestedOutcome: "Fix the checkout page" },
  { contactEmail: "ada", requestedOutcome: "Fix it", allowedActions: ["edit", "merge"] },
]) {
  const response = await app.request("/orders", { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(order) });
  console.log(response.status, JSON.stringify(await response.json(), null, 2));
}
