// Who is here and who is absent, and what a host can do about each.

import { h } from "../dom.js";
import { t, tc, withLabel, withParts } from "../words.js";
import { liveDesk } from "./desk.js";
import { newPaging, paged } from "./paging.js";
import { button, cells, checkbox, labelled, note, row, section, select, table } from "./parts.js";
import { ask, command, room } from "./server.js";
import { newPick, whoForm } from "./who.js";

const statuses = () => ({ unnamed: t("No name yet"), absent: t("Absent"), away: t("Link lost"), idle: t("Not answering"), here: t("Here"), watching: t("Watching") });
const view = { paging: newPaging(), status: "", open: null, code: null, pick: null };

const nameOf = ({ student, nickname }) => student?.name ?? nickname;

const tookPart = (player) => room.who?.players.some((one) => one.player === player);

/** For someone in the latest event, it is a correction of that event. */
function identify(request) {
  return tookPart(request.player) ? liveDesk().correct(request) : command(request);
}

function sayWho({ player }) {
  const listed = room.attendees.filter(({ student }) => student?.key).map(({ student }) => [student.key, student]);
  const save = async (request) => {
    await identify(request);
    view.pick = null;
  };
  return h(".panel", whoForm(player, tookPart(player) ? room.who.students : Object.fromEntries(listed), view.pick, save, () => (view.pick = null)),
    tookPart(player) && note(t("What this device did in {title} will count for them.", { title: room.event.title })));
}

function actions(one) {
  const { player, student, muted = false } = one;
  const showCode = async () => (view.code = (await ask("code", { player })).code);
  const rename = () => {
    const typed = window.prompt(t("A new nickname. They will not be able to change it back."), one.nickname);
    return typed && command({ type: "rename_player", player, name: typed });
  };
  const release = async () => {
    if (!window.confirm(t("Is this device not {name}? It will be asked for a name again, and its moves will count for whoever it names.", { name: student.name }))) return;
    await identify({ type: "identify", player, student: "", name: "" });
  };
  const eject = (ban, question) => () => window.confirm(question) && command({ type: "eject", player, ban });
  return h("tr.opened", { key: `${player} actions` }, h("td", { colspan: 3 },
    view.code && h("p", { role: "status" }, withParts(t("On the new device, type this in place of a name: {code}"), { code: h("b.big-number", { translate: "no" }, view.code) })),
    view.pick ? sayWho(one) : row(student && [button(t("Code for a new device"), showCode), button(t("Wrong student"), release)],
      button(t("Say who this is"), () => (view.pick = newPick())), button(t("Rename"), rename),
      !one.host && [button(muted ? t("Unmute") : t("Mute"), () => command({ type: "mute", player, muted: !muted })),
        button(tc("send a player out", "Remove"), eject("no", t("Remove {name}? They may come back.", { name: nameOf(one) })), { kind: "danger" }),
        button(tc("verb on a button", "Ban"), eject("id", t("Ban {name}?", { name: nameOf(one) })), { kind: "danger" })])));
}

function person(one) {
  const { player, student, nickname, status } = one;
  const opened = player && view.open === player;
  const toggle = () => Object.assign(view, { open: opened ? null : player, code: null, pick: null });
  const aside = [student?.student_id, student && nickname !== student.name && nickname].filter(Boolean).join(" · ");
  return [
    h("tr", { key: player ?? JSON.stringify(student) }, cells([h("bdi", nameOf(one)), aside && h("small", aside)], h("span.status", { class: status }, statuses()[status]),
      player && button(opened ? t("Less") : t("More"), toggle, { label: t("More about {name}", { name: nameOf(one) }), "aria-expanded": `${opened}`, kind: "quiet" }))),
    opened && actions(one),
  ];
}

export function peopleTab() {
  const counts = Object.entries(statuses()).map(([status, words]) => [status, words, room.attendees.filter((one) => one.status === status).length]);
  const { shown, search, pages } = paged(room.attendees.filter((one) => ["", one.status].includes(view.status)), view.paging, t("Find a name"),
    (one) => [one.student?.name, one.student?.student_id, one.nickname].join(" "));
  return section(t("Who is here"),
    h("p.count", counts.filter(([, , count]) => count).map(([, label, value]) => withLabel(label, value)).join(" · ") || t("Nobody has joined yet.")),
    room.attendees.length > 0 && [
      row(search,
        labelled(tc("label of a filter", "Show"), select(view.status, [["", t("Everyone")], ...Object.entries(statuses())], (status) => (view.status = status)))),
      table(t("People"), [t("Name"), t("Status"), t("Action")], shown.flatMap(person), "people"),
      pages,
    ],
    checkbox(t("Pupils may share a device"), room.sharing, (allowed) => command({ type: "share_devices", allowed })),
    note(t("Otherwise a quiz takes one pupil from each device, so that nobody can look ahead under another name.")));
}
