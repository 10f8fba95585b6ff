"""What an owner sets is what `/rules` says and the log records."""

from bot.engine.rules import OPTIONS

CHANGES = {
    "decks": (2, "2 decks"),
    "boxes_per_player": (2, "up to 2 boxes"),
    "max_bet": ("5k", "Bet 1 to 5,000"),
    "dealer_hits_soft_17": (True, "hits soft 17"),
    "blackjack_pays": ("6:5", "pays 6:5"),
    "insurance": ("none", "No insurance"),
    "surrender": ("early", "even before the dealer's check"),
    "split": ("rank", "never K and Q"),
    "max_hands": (2, "to 2 hands"),
    "double_after_split": (False, "not after a split"),
    "split_aces": ("free", "play on like any hand"),
}


async def test_every_option_that_an_owner_sets_reaches_the_rules(ada, owner):
    assert {*CHANGES, "min_bet", "side_bets"} == set(OPTIONS)
    before = (await ada.run("rules")).text
    await owner.run("casino rules", **{name: value for name, (value, _) in CHANGES.items()})
    after = (await ada.run("rules")).text
    for _, phrase in CHANGES.values():
        assert phrase not in before
        assert phrase in after


async def test_the_rules_give_pay_tables_only_where_side_bets_are_on(ada, owner):
    text = (await ada.run("rules")).text
    assert "perfect pair 25:1, coloured pair 12:1, mixed pair 6:1. House edge: 6.11%" in text
    assert "flush 5:1. House edge: 4.62%" in text
    await owner.run("casino rules", side_bets=False)
    assert "Side bets" not in (await ada.run("rules")).text


async def test_changes_to_a_channel_are_logged(casino, owner):
    channel = f"<#{casino.channel.id}>"
    await owner.run("casino channel-book", book="crockfords", clear=True)
    await owner.run("casino channel-book")
    await owner.run("casino channels", add=casino.channel, clear=True)
    log = (await owner.run("casino log")).text
    assert f"book in {channel} to crockfords\n**Olive** cleared the other channels' books" in log
    assert f"book in {channel} to follow the server" in log
    assert f"list of allowed channels\n**Olive** added {channel} to the allowed channels" in log
