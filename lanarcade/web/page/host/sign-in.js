// Getting in: by a link, by a number that a host types in elsewhere, or by the host's secret.

import { h } from "../dom.js";
import { home } from "../loader.js";
import { t } from "../words.js";
import { form, note, row, section, submit, textField } from "./parts.js";
import { here } from "./router.js";
import { ask, keepSecret, page, redraw } from "./server.js";

const ASK_MS = 1000;
const newSecret = () => [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(16).padStart(8, "0")).join("");
const waiting = { own: newSecret(), number: "", asking: false, typed: "", outside: false, invitation: "" };

/** A link ends in the host's secret, or in a section and a secret that works once. Neither stays in the address bar. */
export function takeLink() {
  const [first, once] = here().tab.split("/");
  if (!once && !first.includes("-")) return;
  history.replaceState(null, "", `#${once ? first : "room"}`);
  if (once) waiting.own = once;
  keepSecret(once ? "" : first);
}

async function keepAsking() {
  waiting.asking = true;
  const answer = await ask("sign-in", { secret: waiting.own, invitation: waiting.invitation }).catch(({ code }) => ({ code }));
  waiting.outside ||= answer.code === "invitation";
  if (answer.secret) {
    Object.assign(waiting, { own: newSecret(), number: "" });
    page.news = null;
    keepSecret(answer.secret);
  } else waiting.number = answer.number ?? "";
  redraw();
  setTimeout(() => {
    waiting.asking = false;
    redraw();
  }, ASK_MS);
}

export function signInScreen() {
  if (page.secret) return note(t("Connecting…"));
  if (!waiting.asking) keepAsking();
  const withSecret = () => {
    keepSecret(waiting.typed.trim());
    waiting.typed = "";
  };
  return [
    section(t("This page is for the host"), h("p", h("a", { href: home.href }, t("If you came to play, go to the arcade."))),
      h("p", t("On the host's computer, press the crown in the window and then HOST'S PAGE. To use this device too, type this number there, under Room.")),
      waiting.outside && !waiting.number && row(textField(t("First type the invitation, which ends the public link"), waiting, "invitation")),
      h("p.big-number", { role: "status" }, waiting.number.replace(/(...)/, "$1 ") || "…")),
    section(t("Or type the host secret"), note(t("A dedicated server prints it when it starts.")),
      form(withSecret, row(textField(t("Host secret"), waiting, "typed", { type: "password", required: "" }), submit(t("Sign in"), "go")))),
  ];
}
