import { parseWorkOrder } from "../../sdk/ts/workorder/index.js";
import { work } from "./agent.js";
import { withMockModel } from "./mock.js";
import { View } from "./view.js";

const request = '{"contactEmail": "ada@example.com", "requestedOutcome": "Mend the broken links", "siteUrl": "https://shop.example.com/"}';

/** Takes a work order, and has the mock turn it into a deliverable. */
export async function demonstrate(print: (line: string) => void): Promise<void> {
  const deliverable = await withMockModel((model) => work(model, parseWorkOrder(request), new View(print)));
  print(`deliverable: ${JSON.stringify(deliverable)}`);
}
