// Starts the host's page, and decides what is on show.

import { h, patch } from "../dom.js";
import { languageSelect } from "../language-select.js";
import { classesTab, loadClasses } from "./classes.js";
import { onNewLanguage, t, tc } from "../words.js";
import { lessonsTab, loadLessons } from "./lessons.js";
import { ignoreDoubleClick } from "./parts.js";
import { peopleTab } from "./people.js";
import { projector, projectorKey } from "./projector.js";
import { loadPacks, quizzesTab } from "./quizzes.js";
import { loadRecords, recordsTab } from "./records.js";
import { roomTab } from "./room.js";
import { rosterTab } from "./roster.js";
import { follow, forgetPlace, here, href } from "./router.js";
import { attempt, keepLooking, page, redraw, room } from "./server.js";
import { signInScreen, takeLink } from "./sign-in.js";

// Each has its title, what draws it, and what it loads on each arrival at one of its places. Both are given the place.
const tabs = () => ({
  room: [t("Room"), roomTab, loadLessons],
  people: [t("People"), () => [peopleTab(), rosterTab()]],
  classes: [t("Classes"), classesTab, loadClasses],
  lessons: [t("Lessons"), lessonsTab, loadLessons],
  quizzes: [t("Quizzes"), quizzesTab, loadPacks],
  records: [tc("saved results", "Records"), recordsTab, loadRecords],
});
const root = document.getElementById("page");

const tabName = () => (Object.hasOwn(tabs(), here().tab) ? here().tab : "room");

function newsLine() {
  const { text, bad, at } = room.linkDown ? { text: t("The server is not answering. Trying again…"), bad: true } : page.news ?? {};
  const dismiss = h("button", { "aria-label": t("Dismiss"), onclick: () => ((page.news = null), redraw()) }, "×");
  return h(".news", { "aria-live": "polite" }, text && h("p", { key: at, class: bad && "bad", role: bad ? "alert" : null }, h("span", text), !room.linkDown && dismiss));
}

const banner = (title, words) => h("p.trouble", { role: "alert" }, h("b", title), " ", words);
const troubleBanner = () => (room.trouble ? banner(t("Trouble with saving."), room.trouble)
  : room.public.down && banner(t("Guests from outside have lost their link."), t("Unless they have just left, check the tunnel or the proxy.")));

/** News of what led here, such as a save, stays on show. */
function load(place) {
  const { news } = page;
  return attempt(() => {
    page.news = news;
    return tabs()[tabName()][2]?.(place);
  })();
}

function draw() {
  document.title = `${t("The host's page")} · LAN Arcade`;
  const signedIn = page.secret && room.loaded;
  if (signedIn && here().tab === "projector") return patch(root, [projector(), troubleBanner(), newsLine()]);
  const tab = signedIn && tabName();
  if (tab) follow(load);
  else forgetPlace();
  const links = Object.entries(tabs()).map(([key, [title]]) => h("a", { href: href(key), "aria-current": key === tab ? "page" : null }, title));
  return patch(root, [
    h("header", h("h1", t("LAN Arcade host")), tab && h("nav", { "aria-label": t("Sections") }, links), languageSelect()),
    signedIn && troubleBanner(),
    h("main", { key: tab }, tab ? tabs()[tab][1](here()) : signInScreen()),
    newsLine(),
  ]);
}

page.draw = draw;
onNewLanguage(() => {
  page.news = null;
  forgetPlace(); // What the server has said of this place is asked for again. Drafts are kept, as they are on Back.
  redraw();
});
addEventListener("hashchange", () => {
  takeLink();
  page.news = null;
  redraw();
});
addEventListener("click", ignoreDoubleClick, { capture: true });
addEventListener("keydown", (event) => here().tab === "projector" && projectorKey(event));
// A file that is dropped beside its target must not replace the page.
for (const kind of ["dragover", "drop"]) addEventListener(kind, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
takeLink();
redraw();
keepLooking();
