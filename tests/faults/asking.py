"""Whether each stored move and pick is one that its player asked for."""

from collections import defaultdict

from bot.engine import Move
from bot.rounds.record import Note
from bot.tables import Key
from tests.faults.stamps import guild_of, stamp_on

_TYPED = {"insure": Move.INSURE}


class Asking:
    def __init__(self, versions, user_of):
        self._versions, self._user_of = versions, user_of
        self._presses = defaultdict(list)
        self._picks = set()

    def pressed(self, user, message, custom_id):
        if not custom_id.startswith("table:"):
            return
        _, _, table, drawn, action, *value = custom_id.split(":")
        key = Key(guild_of(message.channel), int(table))
        if action == "pick":
            box, move = value[0].split(",")
            self._picks.add((key, user.id, int(drawn), int(box), move))
        elif move := Move(*value) if action == "move" else _TYPED.get(action):
            _, (_, moves) = stamp_on(message.data) or (None, (None, 0))  # it has just moved
            self._presses[key, user.id, move].append(self._versions.get((key, (int(drawn), moves))))

    def unasked(self, key, old, new):
        """Of what happened between two states of one round."""
        for made in new.moves[len(old.moves) :]:
            box, move, _ = made.play
            is_forced = made.note & (Note.TIMED_OUT | Note.CLOSED) or move is Move.DECLINE
            was_picked = old.seat(old.round.boxes[box].player).chosen.get(box) is move
            if not (is_forced or was_picked or self._was_asked(key, old, box, move)):
                yield made.play
        for player, seat in new.seats.items():
            for box, move in seat.chosen.items() - old.seat(player).chosen.items():
                if not self._was_asked(key, old, box, move):
                    yield "the pick", box, move

    def _was_asked(self, key, table, box, move):
        player = table.round.boxes[box].player
        user, question = self._user_of(player), _question(table, player)
        if (key, user, table.dealt, box, move.value) in self._picks:
            return True
        drawn_for = reversed(self._presses[key, user, move])
        return any(_question(drawn, player) == question for drawn in drawn_for)


def _question(table, player):
    if not (round := table and table.in_play):
        return None
    if table.mode.is_crowd:
        return table.last_bet, round.step.number
    return table.last_bet, [play for play in round.plays if round.boxes[play.box].player == player]
