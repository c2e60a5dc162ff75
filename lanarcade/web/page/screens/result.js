// A match's result. It stays until its reader dismisses it, even if its table has closed.

import { sprite } from "../art.js";
import { h } from "../dom.js";
import { button, caption, headline, portrait } from "../look.js";
import { mirror } from "../mirror.js";
import { play } from "../sound.js";
import { dismissResult, isFollowing } from "../visit.js";
import { eventNews } from "./event.js";
import { confetti, podium } from "./podium.js";
import { backButton, room } from "./room.js";
import { changes, leave, sendReady, sitDown } from "./table.js";
import { listed, t, tn } from "../words.js";

function honours(scene) {
  const { seat, tally, verdict: { headline: words, text, cheer, banked, finishers } } = scene.match;
  const top = headline(words, { class: !cheer && !banked && "lost", role: "alert" });
  if (banked) {
    const coins = cheer && sprite("coin-pile");
    const seats = seat === null ? finishers.map((one) => one.seat) : [seat];
    const faces = seats.map((one) => portrait(scene.person(one), cheer ? "happy" : "robbed"));
    return [top, h(".takings", faces.length === 1 ? [coins, faces, coins] : faces), caption(text)];
  }
  const ranked = finishers.map((one) => ({ ...one, person: scene.person(one.seat) }));
  const { steps, others } = podium(ranked, tally.players ?? scene.view.scores.length);
  // Translators: The blank is such as "14th of 500".
  return [top, steps, others, scene.placing && caption(t("You came {placing}.", { placing: scene.placing }))];
}

const andDismiss = (act) => () => {
  act();
  dismissResult();
};

/** What has happened at the table since the match, and the buttons that follow from it. */
function atTheTable({ info }) {
  const { table, me } = mirror;
  // Translators: Goes back to the table at which the players sit.
  const toTable = button("blue", dismissResult, {}, t("TABLE"));
  const changed = table.game !== info.game ? t("The game has changed.") : changes().length > 0 && t("The options have changed.");
  if (changed) return [changed, button("blue.big", dismissResult, {}, t("SEE THE TABLE"))];
  const eager = table.members.filter((member) => member.ready && !member.bot).map((member) => member.name);
  const gone = table.unlisted ? [] : info.roster.filter((one) => !table.members.some(({ player }) => player === one.player)).map((one) => one.name);
  const news = eager.length ? tn("✓ {names} ready", "✓ {names} ready", eager.length, { names: listed(eager, 2) })
    : gone.length ? tn("{names} is no longer at the table.", "{names} are no longer at the table.", gone.length, { names: listed(gone, 2) }) : "";
  if (me) return [news, [toTable, button("green.big", andDismiss(() => sendReady(true)), {}, t("REMATCH"))]];
  return [news, [toTable, table.open && button("green.big", andDismiss(sitDown), {}, t("SIT DOWN"))]];
}

function awayFromTheTable() {
  const words = !isFollowing() || mirror.lesson ? t("CARRY ON") : mirror.event.phase === "over" ? t("TO THE PODIUM") : t("STANDINGS");
  // A watcher who is not following the event would otherwise be left at a table that has nothing more to show.
  return ["", button("green.big", mirror.table && !isFollowing() ? leave : dismissResult, { keys: "Escape" }, words)];
}

export function resultScreen(scene, title) {
  const { cheer: won, banked } = scene.match.verdict;
  if (!scene.cheered) play(won ? "win" : "defeat");
  scene.cheered = true;
  const stillThere = mirror.table && !mirror.table.event;
  const [news, buttons] = stillThere ? atTheTable(scene.match) : awayFromTheTable();
  return room({ backdrop: "rays", layout: "results", title, back: stillThere && backButton(t("LEAVE"), leave) },
    won && !banked && confetti(),
    h(".column.honours", honours(scene)),
    h(".column.story", scene.recap(), caption((isFollowing() && eventNews()) || news), h(".row", buttons)));
}
