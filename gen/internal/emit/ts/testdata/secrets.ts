// A secret is in no redacted copy, and in no error.

import { same, thrown } from "./expect.js";
import * as account from "./account/index.js";
import { AccountSchema, ValidationError, extract, feedback, newAccount, parseAccount, redactAccount, validateAccount } from "./account/index.js";

const hidden = "[REDACTED]";
const secret = "hunter2";
const value = {
  name: "Ann",
  password: secret,
  token: secret,
  motto: "onward",
  keys: [{ id: "a", text: secret }],
  vault: { a: secret },
  login: { pin: secret },
};
same(redactAccount(value), {
  name: "Ann",
  password: hidden,
  token: hidden,
  motto: "onward",
  keys: [{ id: "a", text: hidden }],
  vault: hidden,
  login: { pin: hidden },
});
same(value.password, secret);
same(account.redactKey({ id: "a", text: 1 }), { id: "a", text: hidden });
same("redactWord" in account, false);

// An absent secret stays absent, and no value makes it throw.
same(redactAccount({ password: undefined }), {});
same(redactAccount({ keys: new Set([{ text: secret }]) }), { keys: "[not JSON]" });
same(JSON.stringify(redactAccount(JSON.parse(`{"__proto__": 1}`))), `{"__proto__":1}`);
const cycle: Record<string, unknown> = { password: secret };
cycle["self"] = cycle;
same(redactAccount(cycle), "[nested too deeply]");

const violations = validateAccount(value);
same(violations.map((v) => v.pointer), ["/password", "/password", "/token", "/keys/0/text", "/vault/a", "/login/pin"]);
const errors = [
  thrown(ValidationError, () => parseAccount(JSON.stringify(value))),
  thrown(ValidationError, () => extract(`Here: ${JSON.stringify(value)}`, AccountSchema)),
  thrown(ValidationError, () => newAccount().withPassword(secret).build()),
];
const shown = [violations, account.validateKey(value.keys[0]), AccountSchema["~standard"].validate(value), errors, errors.map(String), errors.map(feedback)];
same(/hunter2|got |did you mean/.exec(JSON.stringify(shown)), null);
