"""What an owner sets is what `/rules` says and the log records."""

from bot.engine.rules import OPTIONS

CHANGES = {
    "hole_card": ("none", "comes after you play"),
    "double_on": ("9-11", "hard 9-11"),
    "decks": (2, "2 decks"),
    "boxes_per_player": (2, "up to 2 boxes"),
    "max_bet": ("5k", "Bet 1 to 5,000"),
    "dealer_hits_soft_17": (True, "hits soft 17"),
    "blackjack_pays": ("6:5", "pays 6:5"),
    "insurance": ("none", "No insurance"),
    "surrender": ("early", "even against a blackjack"),
    "split": ("rank", "not a pair"),
    "max_hands": (2, "to 2 hands"),
    "double_after_split": (False, "not after a split"),
    "split_aces": ("free", None),
}


async def with_moves(person):
    shown = await person.run("rules")
    first = shown.text
    await person.press(shown, "Moves")
    return first + shown.text


async def test_the_rules_open_with_the_limits_and_fit_a_phone(ada):
    shown = await ada.run("rules")
    first = shown.text
    assert first.splitlines()[1].startswith("**Bet 1 to 10,000")
    assert len(first.split()) <= 90
    await ada.press(shown, "Moves", "Back", "Side bets", "Back", "Tables", "Back")
    assert shown.text == first


async def test_every_option_that_an_owner_sets_reaches_the_rules(ada, owner):
    assert {*CHANGES, "min_bet", "side_bets"} == set(OPTIONS)
    before = await with_moves(ada)
    await owner.run("casino rules", **{name: value for name, (value, _) in CHANGES.items()})
    after = await with_moves(ada)
    assert "Split aces get one card" in before
    assert "Split aces" not in after
    for phrase in filter(None, (phrase for _, phrase in CHANGES.values())):
        assert phrase not in before
        assert phrase in after


async def test_the_rules_give_pay_tables_only_where_side_bets_are_on(ada, owner):
    shown = await ada.run("rules")
    await ada.press(shown, "Side bets")
    text = shown.text
    assert "perfect pair 25:1, coloured pair 12:1, mixed pair 6:1. House edge: 6.11%" in text
    assert "flush 5:1. House edge: 4.62%" in text
    await owner.run("casino rules", side_bets=False)
    assert "Side bets" not in (await ada.run("rules")).buttons


async def test_changes_to_a_channel_are_logged(casino, owner):
    channel = f"<#{casino.channel.id}>"
    await owner.run("casino channel-book", book="crockfords", clear=True)
    await owner.run("casino channel-book")
    await owner.run("casino channels", add=casino.channel, clear=True)
    log = (await owner.run("casino log")).text
    assert f"in {channel}: not set → crockfords" in log
    assert f"in {channel}: crockfords → not set" in log
    assert f"cleared Allowed channels\n**Olive** added {channel} to Allowed channels" in log
