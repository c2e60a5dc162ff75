"""A match of Con Artist on a made-up clock, and the steps of one over sockets."""

from lanarcade.engine.dealing import Card
from lanarcade.engine.game import Entrant, Setup, make_options
from lanarcade.engine.inputs import Input, apply
from lanarcade.engine.model import Reply
from lanarcade.engine.wiping import key_of
from lanarcade.games.built_in import GAMES

RULES = GAMES["con-artist"]
CARDS = tuple(Card(f"Question {number}") for number in range(48))


def prompt_at(client, beat):
    return client.until(lambda mirror: mirror.match.view.scene["beat"] == beat and mirror.match.prompt)


def at(client, beat):
    return client.until(lambda mirror: mirror.match.view.scene.get("beat") == beat and mirror.match.view.scene)


def say(client, beat, value):
    at(client, beat)
    prompt = prompt_at(client, beat)
    client.play(Reply(prompt.id, prompt.choices.index(value) if prompt.choices else value))


def new_game(players=4, seed=1, terms=None, cards=CARDS, tags=("en",), **options):
    entrants = tuple(Entrant(name=f"P{seat}", language=tags[seat % len(tags)]) for seat in range(players))
    setup = Setup(entrants, seed, cards=cards, terms=terms or {})
    return RULES(make_options(RULES, {"seats": players, **options}, {}), setup, 0)


class Table:
    def __init__(self, *arguments, **options):
        self.game, self.now = new_game(*arguments, **options), 0.0
        self.seen = []  # Each scene so far.
        self.step()

    @property
    def scene(self):
        return self.game.view(None).scene

    @property
    def subject(self):
        return self.scene["subject"]

    @property
    def friends(self):
        return [seat for seat in self.game.present if seat != self.subject]

    def prompt(self, seat):
        return self.game.view(seat).prompt(seat)

    def give(self, kind, seat=0, detail=None):
        apply(self.game, Input(kind, self.now, seat, detail))
        if self.game.deadline <= self.now and not self.game.outcome:
            self.step()

    def say(self, seat, value):
        """A choice is given by its words."""
        prompt = self.prompt(seat)
        self.give("move", seat, Reply(prompt.id, prompt.choices.index(value) if prompt.choices else value))

    def all_say(self, seats, *values):
        for seat, value in zip(seats, values, strict=True):
            self.say(seat, value)

    def tell_truths(self):
        for seat in self.game.present:
            self.say(seat, "the real thing")

    def wipe(self, words):
        assert key_of(words) in [one.key for one in self.game.exhibits()]
        self.give("wipe", detail=key_of(words))

    def step(self):
        self.now = self.game.deadline
        self.game.expire(self.now)
        self.seen.append(self.scene)

    def run_to(self, beat=None):
        while not self.game.outcome and self.scene["beat"] != beat:
            self.step()

    def play_out(self, idle=()):
        """Everyone writes something of their own, and picks at random. Returns the subjects in turn."""
        while not self.game.outcome:
            awaited = [seat for seat in self.game.awaited if seat not in idle]
            if not awaited:
                self.step()
                continue
            prompt = self.prompt(seat := awaited[0])
            places = prompt.open_choices
            self.say(seat, prompt.choices[places[seat % len(places)]] if places else f"Words {seat} {prompt.id}")
        return [scene["subject"] for scene in self.seen[:-1] if scene["beat"] == "faking"]
