"""Steal or Share, Heist, the Vault and the other duels, drawn in the made-up language on a small phone."""

import json
import os
from pathlib import Path

from lanarcade.languages import MADE_UP
from tests.languages.duels import NAMES, TABLES, match_info, moments
from tests.languages.made_up import TAG
from tests.web.layout import REAL_PHONES, faults_at
from tests.web.phone import Phone, new_handset

# From now on the page hears only what the test tells it.
SIT_DOWN = """async ({ visit, send }) => {
    const [{ mirror }, { loadScenes }] = await Promise.all([pageModule("/mirror.js"), pageModule("/games.js")]);
    await loadScenes();
    send({ type: "create", game: "three" });
    while (!mirror.table) await new Promise(requestAnimationFrame);
    const [deliver, table] = [visit.link.deliver.bind(visit.link), mirror.table];
    visit.link.deliver = () => {};
    window.show = async (match, update) => {
        deliver({ ...table, game: match.game, match });
        deliver(update);
        if (update.outcome) mirror.match.scene.busyUntil = 0;
        await new Promise(requestAnimationFrame);
    };
}"""


def test_every_moment_is_translated_and_fits(browser, server):
    with new_handset(browser, locale=TAG) as handset:
        # The browser writes the month of the Gauntlet's day, and has no made-up name for it.
        phone, found = Phone(handset, server.port, typed=(*NAMES, "Mar")).enter(NAMES[0]), set()
        phone.module("/visit.js", SIT_DOWN)
        for size in REAL_PHONES:
            phone.page.set_viewport_size(size)
            seen = set()
            for number, (name, viewer) in enumerate([*((name, 0) for name in TABLES), ("bets", 4), ("rps", 3)], 1):
                table = TABLES[name]
                for step, update in enumerate(moments(table, viewer, seen, number)):
                    messages = json.loads(MADE_UP.encode([match_info(table, number), update]))
                    phone.page.evaluate("(messages) => show(...messages)", messages)
                    faults = faults_at(phone.page, size) + phone.cut_short()
                    faults += phone.english() if size == REAL_PHONES[0] else []
                    found.update(f"{name} at {size['width']}: {fault}" for fault in faults)
                    if folder := os.environ.get("LANARCADE_SCREENS"):
                        phone.page.screenshot(path=Path(folder, f"{size['width']}-{name}-{viewer}-{step:02}.png"))
                assert phone.page.locator("main.results").count() == 1
        assert not found, "\n".join(sorted(found))
        assert phone.errors == []
