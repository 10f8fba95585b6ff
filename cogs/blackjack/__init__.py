"""Playing blackjack: solo hands, and a channel's table of six boxes or a crowd."""
