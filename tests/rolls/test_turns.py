"""No one loses or repeats a turn, whatever is moved, added, removed or undone. Seeded games of random changes."""

from collections import Counter
from copy import deepcopy
from random import Random

import pytest

from rolls.scenes.turns import Turns

SEEDS = range(150)
ANCHOR = "hero"  # always there, standing and seen, as a player's character is


class Game:
    """Keeps its own record of the turns that stand, and of who was there to take them."""

    def __init__(self, seed):
        self.random, self.joined = Random(seed), 0
        self.turns = Turns([ANCHOR], out=set(), turn=ANCHOR, done={ANCHOR: 0})
        self.taken = []  # (uid, the round that the turn belongs to)
        self.since = {ANCHOR: 1}  # the round from which each has been in the fight and standing without a break
        for _ in range(self.random.randint(1, 6)):
            self.join()

    def someone(self):
        return self.random.choice([uid for uid in self.turns.order if uid != ANCHOR] or [None])

    def join(self):
        gone = sorted(self.turns.done.keys() - set(self.turns.order))
        uid = self.random.choice([*gone, f"npc{self.joined}"])
        self.joined += 1
        self.turns.join(uid)
        self.since[uid] = self.turns.round + (uid in gone)
        if self.random.random() < 0.3:
            self.turns.hidden.append(uid)

    def leave(self):
        if uid := self.someone():
            self.turns.order.remove(uid)
            self.turns.hidden = [other for other in self.turns.hidden if other != uid]
            self.turns.out.discard(uid)

    def move(self):
        order = self.turns.order
        order.insert(self.random.randrange(len(order)), order.pop(self.random.randrange(len(order))))

    def shuffle(self):
        self.random.shuffle(self.turns.order)

    def fall_or_rise(self):
        if uid := self.someone():
            self.turns.out ^= {uid}
            self.since[uid] = self.turns.round + 1

    def hide_or_show(self):
        if (uid := self.someone()) in self.turns.hidden:
            self.turns.show(uid)
        elif uid:
            self.turns.hidden.append(uid)

    def finish(self, uid):
        self.taken.append((uid, self.turns.done[uid] + 1))
        self.turns.finish(uid)

    def gm_next(self):
        self.finish(self.turns.acting)

    def player_next(self):
        self.finish(self.turns.turn)

    def back(self):
        steps = len(self.turns.steps)
        self.turns.step_back()
        del self.taken[len(self.taken) - (steps - len(self.turns.steps)) :]

    def play(self, moves):
        changes = [self.join, self.leave, self.move, self.shuffle, self.fall_or_rise, self.hide_or_show, self.back]
        for _ in range(moves):
            self.random.choice([*changes, *[self.gm_next] * 5, *[self.player_next] * 2])()
            self.turns.settle()
            assert self.turns.turn in self.turns.order
            assert self.turns.turn not in self.turns.hidden


@pytest.mark.parametrize("seeds", [SEEDS[start::3] for start in range(3)])
def test_everyone_has_one_turn_in_each_round(seeds):
    for seed in seeds:
        game = Game(seed)
        game.play(150)
        last = game.turns.round
        while game.turns.round <= last + 1 or game.turns.waiting:
            game.gm_next()
        counts = Counter(game.taken)
        assert set(counts.values()) == {1}, seed
        for uid in set(game.turns.order) - game.turns.out:
            assert all(counts[uid, number] for number in range(game.since[uid], last + 2)), (seed, uid)


def test_stepping_back_undoes_a_turn_exactly():
    for seed in SEEDS:
        game = Game(seed)
        game.play(40)
        before = deepcopy(game.turns)
        game.gm_next()
        game.back()
        if before.acting not in before.out:
            assert (game.turns.round, game.turns.turn, game.turns.done) == (before.round, before.turn, before.done), (
                seed
            )


def test_the_tables_turns_are_the_same_with_hidden_fighters_as_without():
    for seed in SEEDS:
        random, seen, hidden = Random(seed), ["a", "b", "c"], ["x", "y"]
        order = random.sample(seen + hidden, 5)
        tables = [
            Turns(list(order), hidden, done=dict.fromkeys(order, 0)),
            Turns([uid for uid in order if uid in seen], done=dict.fromkeys(seen, 0)),
        ]
        for turns in tables:
            turns.settle()
        for _ in range(30):
            if tables[0].waiting and random.random() < 0.5:
                tables[0].finish(tables[0].acting)
            else:
                for turns in tables:
                    turns.finish(turns.turn)
            assert len({(turns.round, turns.turn) for turns in tables}) == 1, seed
