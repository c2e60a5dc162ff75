// Who is here and who is absent, and what a host can do about each.

import { h } from "../dom.js";
import { button, cells, input, labelled, note, row, section, select, table } from "./parts.js";
import { ask, command, room } from "./server.js";

const STATUSES = { unnamed: "No name yet", absent: "Absent", away: "Link lost", idle: "Not answering", here: "Here", watching: "Watching" };
const MOST_ROWS = 200;
const view = { search: "", status: "", open: null, code: null };

const nameOf = ({ student, nickname }) => student?.name ?? nickname;

function actions(one) {
  const { player, student, muted = false } = one;
  const showCode = async () => (view.code = (await ask("code", { player })).code);
  const rename = () => {
    const typed = window.prompt("A new nickname. They will not be able to change it back.", one.nickname);
    return typed && command({ type: "rename_player", player, name: typed });
  };
  const release = async () => {
    if (!window.confirm(`Is this device not ${student.name}? It will be asked for a name again, and its moves will count for whoever it names.`)) return;
    await command({ type: "identify", player });
  };
  const eject = (ban, question) => () => window.confirm(question) && command({ type: "eject", player, ban });
  return h("tr.opened", { key: `${player} actions` }, h("td", { colspan: 3 },
    view.code && h("p", { role: "status" }, "On the new device, type this in place of a name: ", h("b.big-number", view.code)),
    row(student && [button("Code for a new device", showCode), button("Wrong student", release)], button("Rename", rename),
      !one.host && [button(muted ? "Unmute" : "Mute", () => command({ type: "mute", player, muted: !muted })),
        button("Remove", eject("no", `Remove ${nameOf(one)}? They may come back.`), { kind: "danger" }),
        button("Ban", eject("id", `Ban ${nameOf(one)}?`), { kind: "danger" })])));
}

function person(one) {
  const { player, student, nickname, status } = one;
  const opened = player && view.open === player;
  const toggle = () => Object.assign(view, { open: opened ? null : player, code: null });
  const aside = [student?.student_id, student && nickname !== student.name && nickname].filter(Boolean).join(" · ");
  return [
    h("tr", { key: player ?? JSON.stringify(student) }, cells([h("bdi", nameOf(one)), aside && h("small", aside)], h("span.status", { class: status }, STATUSES[status]),
      player && button(opened ? "Less" : "More", toggle, { label: `More about ${nameOf(one)}`, "aria-expanded": `${opened}`, kind: "quiet" }))),
    opened && actions(one),
  ];
}

export function peopleTab() {
  const counts = Object.entries(STATUSES).map(([status, words]) => [status, words, room.attendees.filter((one) => one.status === status).length]);
  const wanted = view.search.toLowerCase();
  const found = room.attendees.filter((one) => ["", one.status].includes(view.status) &&
    [one.student?.name, one.student?.student_id, one.nickname].join(" ").toLowerCase().includes(wanted));
  return section("Who is here",
    h("p.count", counts.filter(([, , count]) => count).map(([, words, count]) => `${words}: ${count}`).join(" · ") || "Nobody has joined yet."),
    room.attendees.length > 0 && [
      row(labelled("Find a name", input("input", view.search, (typed) => (view.search = typed), { type: "search" })),
        labelled("Show", select(view.status, [["", "Everyone"], ...Object.entries(STATUSES)], (status) => (view.status = status)))),
      table("People", ["Name", "Status", "Actions"], found.slice(0, MOST_ROWS).flatMap(person), "people"),
      found.length > MOST_ROWS && note(`And ${found.length - MOST_ROWS} more. Find a name to see them.`),
    ]);
}
