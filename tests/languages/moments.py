"""Each beat of the drawing, bluffing and painting games, at crowded tables, for the tests of both screens."""

from random import Random

from benchmarks.balance import play
from lanarcade.decks.lists import built_in
from lanarcade.engine.dealing import Card
from lanarcade.engine.game import Entrant, Setup, make_options
from lanarcade.engine.words import versions
from lanarcade.games.built_in import GAMES
from lanarcade.languages import made_up
from lanarcade.protocol.messages import Update
from lanarcade.protocol.person import Person
from tests.con_artist import table as bluffing
from tests.languages.made_up import TAG
from tests.rules import test_forgery as forging

ROSTER = tuple(Person(str(seat), f"P{seat}", "fox", seat) for seat in range(16))  # No name has a vowel.


def _longest(texts, count):
    return [
        versions(text, {TAG: made_up(text)}) for text in sorted(set(texts), key=lambda one: (-len(one), one))[:count]
    ]


def _seen(game, *seats):
    """What each of these seats, and a spectator, is sent late in the beat."""
    for seat in (*seats, None):
        view = game.view(seat)
        prompt = None if seat is None else view.prompt(seat)
        roster = ROSTER[: len(view.scores)]
        yield Update(0, (), view, seat, (1, 6), game.outcome, prompt=prompt, roster=roster)


def forgery():
    word, *alike = _longest((card.text for card in built_in("words")), 12)
    [category] = _longest((card.category for card in built_in("words")), 1)
    cards = (Card(word, category, tuple(alike)),) * 2
    table = forging.Table(10, rounds=1, cards=cards, terms={"takes_turns": True})
    yield from _seen(table.game, table.forger, table.honest[0])
    yield from _seen(table.game, table.reach("drawing").artist, table.view.up_next)
    table.reach("voting")
    yield from _seen(table.game, table.forger)
    table.catch()
    for beat in ("waiting", "replay", "votes", "unmasked", "naming"):
        table.reach(beat)
        yield from _seen(table.game, table.forger)
    table.reply(table.forger, table.prompt(table.forger).choices.index(alike[0]))
    table.reach("sold")
    yield from _seen(table.game, table.forger)
    table.expire()
    yield from _seen(table.game)
    for beat in ("unmasked", "wiped"):
        table = forging.Table(3, cards=cards)
        table.reach("voting")
        table.game.wipe("picture:1", table.now) if beat == "wiped" else table.reach(beat)
        yield from _seen(table.game, 0)


def con_artist():
    cards = tuple(map(Card, _longest((card.text for card in built_in("prompts")), 48)))
    for players, tags in (12, ("de", "es")), (4, ("en",)):
        table = bluffing.Table(players, cards=cards, tags=tags, rounds=1, terms={"takes_turns": players == 4})
        yield from _seen(table.game, 0)
        table.all_say(range(players), *["brr"] * players)
        if len(tags) > 1:
            table.say(0, "Español")
            yield from _seen(table.game, 0, 1)
            table.all_say(range(1, players), *["Español"] * (players - 1))
        subject, friends = table.subject, table.friends
        yield from _seen(table.game, subject, friends[0])
        table.say(subject, f"P{friends[0]}")
        yield from _seen(table.game, subject) if players == 12 else ()
        table.all_say(friends, *(f"psst {seat}" for seat in friends))
        table.wipe(f"PSST {friends[-1]}")
        yield from _seen(table.game, subject, friends[0])
        table.say(subject, f"PSST {friends[0]}")
        table.all_say(friends, "BRR", *[f"PSST {friends[0]}"] * (players - 2))
        while not table.game.outcome:
            if players == 12 or table.game.tv.state[0] == "waiting":
                yield from _seen(table.game, friends[1])
            table.step()
    yield from _seen(table.game)


def _painting(name, players, **options):
    rules, rng, seen = GAMES[name], Random(1), {}
    setup = Setup(tuple(Entrant(name=person.name) for person in ROSTER[:players]), 1)
    game = rules(make_options(rules, {"seats": players} | options, {}), setup, 0)
    seen[None] = list(_seen(game, 0))
    for _ in play(game, [rules.bots[0].make(rng, 1) for _ in range(players)], rng):
        view = game.view(None)
        beat = getattr(view, "beat", "")
        if (key := (beat, beat == "counting" and view.round, bool(game.outcome))) not in seen:
            seen[key] = list(_seen(game, *() if game.outcome else (players - 1,)))
    return [update for updates in seen.values() for update in updates]


def turf():
    yield from _painting("turf", 16, seconds=6, rounds=2, twist="bombs")
    for twist in ("walls", "fog"):
        yield from _painting("turf", 3, seconds=3, rounds=1, twist=twist)[2:4]


def deny_conquer():
    return _painting("deny-conquer", 6, size=4, twist="bombs")


MOMENTS = {"forgery": forgery, "con-artist": con_artist, "turf": turf, "deny-conquer": deny_conquer}
