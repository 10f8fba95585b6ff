"""Whether each stored move and pick is one that its player asked for."""

from collections import defaultdict

from bot.chat.taps import DOUBLE_TAP_SECONDS
from bot.engine import Move
from bot.rounds.record import Note
from bot.tables import Key
from cogs.duel.mode import is_duel
from tests.faults.stamps import guild_of, stamp_on

_TYPED = {"insure": Move.INSURE}


class Asking:
    def __init__(self, versions, user_of):
        self._versions, self._user_of = versions, user_of
        self._presses = defaultdict(list)
        self._picks = set()
        self._last_tap, self._spent = {}, set()
        self.doubled = []
        """Moves that only a double tap asked for."""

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
            seen = self._versions.get((key, (int(drawn), moves)))
            burst = self._burst(user, message) if action == "move" else object()
            self._presses[key, user.id, move].append((seen, burst))

    def _burst(self, user, message):
        """What stands for the taps that came within half a second of the first."""
        now = user.world.now()
        at, burst = self._last_tap.get((user, message), (0, None))
        if now - at >= DOUBLE_TAP_SECONDS - 0.002:  # ids count whole milliseconds
            _, burst = self._last_tap[user, message] = now, object()
        return burst

    def unasked(self, key, old, new):
        """Of what happened between two states of one round."""
        for made in new.moves[len(old.moves) :]:
            box, move, _ = made.play
            is_forced = made.note & (Note.TIMED_OUT | Note.CLOSED) or move is Move.DECLINE
            player = old.round.boxes[box].player
            is_houses = is_duel(old) and player == old.state.house
            was_picked = old.seat(player).chosen.get(box) is move
            if not (is_forced or is_houses or was_picked or self._was_asked(key, old, box, move)):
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
        presses = self._presses[key, user, move]
        bursts = [burst for seen, burst in presses if _question(seen, player) == question]
        if unspent := [burst for burst in bursts if burst not in self._spent]:
            self._spent.add(unspent[0])
        elif bursts:
            self.doubled.append((key, box, move))
        return bool(bursts)


def _question(table, player):
    if not (round := table and table.in_play):
        return None
    if table.mode.is_crowd:
        return table.last_bet, round.step.number
    return table.last_bet, [play for play in round.plays if round.boxes[play.box].player == player]
